#include "base/option_text.hpp"

#include "base/errors.hpp"
#include "base/text.hpp"

namespace shapcert {

Integer parse_whole(std::string_view text) {
  const Rational number = parse_number(text);
  if (number.get_den() != 1) throw InputError(quote(text) + " is not a whole number");
  return number.get_num();
}

std::size_t parse_count(std::string_view text, std::size_t least, std::size_t most) {
  const Integer count = parse_whole(text);
  if (count < least || count > most) {
    throw InputError(fmt::format("{} is not between {} and {}", quote(text), least, most));
  }
  return count.get_ui();
}

Rational parse_positive(std::string_view text) {
  Rational number = parse_number(text);
  if (number <= 0) throw InputError(quote(text) + " is not positive");
  return number;
}

}  // namespace shapcert
