#include "properties/checker/random.hpp"

#include <rapidcheck.h>

#include <mutex>

namespace shapcert::checker {

Input generate(const std::array<std::uint64_t, 4>& key, const std::function<Input()>& make) {
  // RapidCheck keeps its state in globals. Generating is brief, and the checks run outside.
  static std::mutex rapidcheck;
  const std::lock_guard lock(rapidcheck);
  Input input;
  const auto generator = rc::gen::exec([&] {
    input = make();
    return 0;
  });
  static_cast<void>(generator(rc::Random(key), rc::kNominalSize).value());
  return input;
}

long draw(long least, long most) { return *rc::gen::inRange(least, most + 1); }

}  // namespace shapcert::checker
