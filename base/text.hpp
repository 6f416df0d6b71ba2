#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <vector>

#include "base/number.hpp"

namespace shapcert {

/// Valid UTF-8 without control characters, other than line feeds and tabs.
std::string printable(std::string_view text);
/// A user's text for a message: in quotes, on one line, and cut short if it is long.
std::string quote(std::string_view text);
/// A word for a command that is there to be pasted, quoted if a shell would read more into it.
std::string shell_word(const std::string& word);

/// A number for a message, with the middle of a long one left out.
std::string brief(const Rational& x);
/// Six digits of a number of any size, for people to read.
std::string approximately(const Rational& x);
/// The exact decimal of x, whose denominator must divide a power of ten.
std::string decimal_text(const Rational& x);

/// A keyword as people type it: in ASCII lower case, without the spaces around it.
std::string as_keyword(std::string_view text);

/// The position of `name` among `choices`. Throws an InputError that lists them.
std::size_t choose(std::string_view name, const std::vector<std::string_view>& choices);

}  // namespace shapcert

template <>
struct fmt::formatter<shapcert::Rational> : fmt::formatter<std::string_view> {
  template <class Context>
  auto format(const shapcert::Rational& x, Context& context) const {
    return fmt::formatter<std::string_view>::format(shapcert::brief(x), context);
  }
};

template <>
struct fmt::formatter<shapcert::Integer> : fmt::formatter<shapcert::Rational> {};
