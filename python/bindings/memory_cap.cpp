#include <fmt/format.h>
#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>

#include "base/errors.hpp"
#include "python/bindings/bindings.hpp"

namespace shapcert::python {
namespace {

/// What `ulimit -v` and `ulimit -d` still allow, in bytes.
double room_under_caps() {
  double all_pages = 0;
  double data_pages = 0;
  double other = 0;
  std::ifstream("/proc/self/statm") >> all_pages >> other >> other >> other >> other >> data_pages;
  const auto room = [](auto resource, double pages) -> double {
    rlimit cap{};
    if (getrlimit(resource, &cap) != 0 || cap.rlim_cur == RLIM_INFINITY) return INFINITY;
    return static_cast<double>(cap.rlim_cur) - pages * static_cast<double>(sysconf(_SC_PAGESIZE));
  };
  return std::min(room(RLIMIT_AS, all_pages), room(RLIMIT_DATA, data_pages));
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
  mallopt(M_ARENA_MAX, 1);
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
