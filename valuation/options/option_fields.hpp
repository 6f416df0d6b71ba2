#pragma once

#include <string_view>

#include "base/option_text.hpp"
#include "valuation/options/options.hpp"

/// How the text of an option reaches its field.
namespace shapcert::valuation {

inline Settings Choices::*part_with(auto Settings::* /*member*/) { return &Choices::settings; }
inline tables::ReadOptions Choices::*part_with(auto tables::ReadOptions::* /*member*/) {
  return &Choices::reading;
}
inline tables::EncodeOptions Choices::*part_with(auto tables::EncodeOptions::* /*member*/) {
  return &Choices::encoding;
}

/// Sets `member` to what `parse` makes of the text.
template <class Member, class Parse>
Option::Field field(Member member, Parse parse) {
  const auto part = part_with(member);
  return {[=](Choices& choices, std::string_view text) { choices.*part.*member = parse(text); },
          [=](const Choices& choices) { return choices.*part.*member != Choices().*part.*member; }};
}

/// Adds the text to a list of columns.
Option::Field column_list(std::vector<std::string> tables::EncodeOptions::*member);

inline auto count_between(std::size_t least, std::size_t most) {
  return [=](std::string_view text) { return parse_count(text, least, most); };
}

/// A positive number of `unit`s.
inline auto amount_of(double unit) {
  return [=](std::string_view text) { return unit * to_double(parse_positive(text)); };
}

inline std::string as_given(std::string_view text) { return std::string(text); }
bool parse_switch(std::string_view text);
bool parse_yes_or_no(std::string_view text);
/// A decimal gives the nearest double, and a fraction the next one toward zero.
double parse_real(std::string_view text);
/// Every digit of a number that parse_real takes.
Rational parse_exact_real(std::string_view text);
games::Payoffs parse_payoffs(std::string_view text);
tables::Missing parse_missing(std::string_view text);
char parse_separator(std::string_view text);
char parse_decimal_mark(std::string_view text);

}  // namespace shapcert::valuation
