#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <cmath>

#include "base/errors.hpp"
#include "base/platform.hpp"
#include "python/bindings/bindings.hpp"

namespace shapcert::python {
namespace {

/// What `ulimit -v` and `ulimit -d` still allow, in bytes.
double room_under_caps() {
  const auto room = [](auto resource, double used) -> double {
    rlimit cap{};
    if (getrlimit(resource, &cap) != 0 || cap.rlim_cur == RLIM_INFINITY) return INFINITY;
    return static_cast<double>(cap.rlim_cur) - used;
  };
  const auto used = platform::memory_in_use();
  return std::min(room(RLIMIT_AS, used.all), room(RLIMIT_DATA, used.data));
}

}  // namespace

MemoryCap::MemoryCap(valuation::Settings& settings) {
  // An estimate leaves out the threads' stacks, and the copies that go to Python.
  constexpr double usable_share = 1.0 / 3;
  const double room = std::max(0.0, room_under_caps());
  if (usable_share * room >= settings.budget().bytes) return;
  settings.max_bytes = usable_share * room;
  room_ = room;
  // A thread reserves 128 MB for a heap of its own, and failing that takes a page for each number.
  platform::share_one_heap();
}

void MemoryCap::explain(const std::function<void()>& work) const {
  try {
    work();
  } catch (const LimitError& error) {
    if (!room_) throw;
    throw LimitError(fmt::format(
        "{}. This process has a cap on memory (ulimit) that leaves {:.2g} GB, which lowers {}",
        error.text(), *room_ / 1e9, mention("max-memory")));
  }
}

}  // namespace shapcert::python
