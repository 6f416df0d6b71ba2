#include "valuation/options/option_fields.hpp"

#include <algorithm>
#include <cmath>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "data/tables/cell.hpp"

namespace shapcert::valuation {

Option::Field column_list(std::vector<std::string> tables::EncodeOptions::*member) {
  return {[=](Choices& choices, std::string_view text) {
            (choices.encoding.*member).emplace_back(text);
          },
          [=](const Choices& choices) { return !(choices.encoding.*member).empty(); }};
}

bool parse_switch(std::string_view text) { return choose(text, {"false", "true"}) == 1; }

bool parse_yes_or_no(std::string_view text) { return choose(text, {"yes", "no"}) == 0; }

double parse_real(std::string_view text) {
  const bool is_fraction = text.find('/') != std::string_view::npos;
  const auto number = is_fraction ? to_double(parse_number(text)) : tables::read_double(text, {});
  if (number && std::isfinite(*number)) return *number;
  throw InputError(quote(text) + " is not a decimal number within the range of a double");
}

Rational parse_exact_real(std::string_view text) {
  parse_real(text);
  return tables::read_exact(text, {});
}

games::Payoffs parse_payoffs(std::string_view text) {
  if (std::count(text.begin(), text.end(), ',') != 2) {
    throw InputError("give three numbers, such as 100,-500,0");
  }
  const std::size_t first = text.find(',');
  const std::size_t second = text.rfind(',');
  const auto number = [](std::string_view part) { return parse_number(tables::trimmed(part)); };
  return {number(text.substr(0, first)), number(text.substr(first + 1, second - first - 1)),
          number(text.substr(second + 1))};
}

tables::Missing parse_missing(std::string_view text) {
  return choose(text, {"drop", "mean"}) == 0 ? tables::Missing::drop : tables::Missing::mean;
}

char parse_separator(std::string_view text) {
  if (text == "tab" || text == "\\t") return '\t';
  if (text.size() == 1 && text.find_first_of("\"\r\n") != 0 &&
      static_cast<unsigned char>(text[0]) < 0x80) {
    return text[0];
  }
  throw InputError("give one character other than a quote, or the word tab");
}

char parse_decimal_mark(std::string_view text) {
  return choose(text, {"point", "comma"}) == 0 ? '.' : ',';
}

}  // namespace shapcert::valuation
