#pragma once

#include <stdexcept>
#include <string>

namespace shapcert {

/// Bad usage or input: exit code 2. The message names the place and the cause.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A stated limit would be passed: exit code 3. The message names the limit and a way out.
class LimitError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Runs `action`, and puts `place` before the message of either error.
template <class Text, class Action>
auto at_place(const Text& place, const Action& action) {
  try {
    return action();
  } catch (const InputError& error) {
    throw InputError(std::string(place) + ": " + error.what());
  } catch (const LimitError& error) {
    throw LimitError(std::string(place) + ": " + error.what());
  }
}

}  // namespace shapcert
