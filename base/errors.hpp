#pragma once

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

namespace shapcert {

/// Stands for an option in the text of an error, as in "raise " + mention("max-steps"). The front
/// end that shows the error spells it.
std::string mention(std::string_view option, std::string_view value = {});

/// How a front end writes an option, with its value if that is not empty.
using Spelling = std::function<std::string(std::string_view option, std::string_view value)>;
/// The command's spelling: --engine auto.
std::string as_flag(std::string_view option, std::string_view value = {});
/// The text with each mention spelled out.
std::string spell(std::string_view text, const Spelling& spelling = as_flag);

/// Why work was not done. what() spells the options that it mentions as flags.
class Refusal : public std::runtime_error {
 public:
  explicit Refusal(const std::string& text);

  /// With its mentions still unspelled, to spell or to put into another error.
  [[nodiscard]] const std::string& text() const { return *text_; }

 private:
  std::shared_ptr<const std::string> text_;  // Shared, since copying an exception must not throw.
};

/// Bad usage or input: exit code 2. The message names the place and the cause.
class InputError : public Refusal {
 public:
  using Refusal::Refusal;
};

/// A stated limit would be passed: exit code 3. The message names the limit and a way out.
class LimitError : public Refusal {
 public:
  using Refusal::Refusal;
};

/// Runs `action`, and puts `place` before the message of either error.
template <class Text, class Action>
auto at_place(const Text& place, const Action& action) {
  try {
    return action();
  } catch (const InputError& error) {
    throw InputError(std::string(place) + ": " + error.text());
  } catch (const LimitError& error) {
    throw LimitError(std::string(place) + ": " + error.text());
  }
}

}  // namespace shapcert
