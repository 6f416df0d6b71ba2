#include "data/tables/cell.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <iomanip>
#include <limits>
#include <sstream>

#include "base/text.hpp"
#include "data/tables/unicode.hpp"

namespace shapcert::tables {
namespace {

constexpr std::string_view no_break_space = "\xC2\xA0";
constexpr std::string_view minus_sign = "\xE2\x88\x92";
constexpr std::size_t longest_mark = 8;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

/// The number as from_chars and parse_number read it. Empty if the marks are misplaced.
std::string plain_spelling(std::string_view cell, NumberStyle style) {
  std::string plain(cell);
  if (plain.starts_with(minus_sign)) plain.replace(0, minus_sign.size(), "-");
  if (plain.starts_with('+') && !plain.starts_with("+-")) plain.erase(0, 1);
  const char other = style.decimal_mark == '.' ? ',' : '.';
  if (const auto last = plain.rfind(other); last != std::string::npos) {
    const std::string whole = plain.substr(0, plain.find(style.decimal_mark));
    if (!style.grouped || last >= whole.size() || !could_be_thousands(whole, other)) return {};
    std::erase(plain, other);
  }
  std::replace(plain.begin(), plain.end(), ',', '.');
  return plain;
}

std::optional<double> plain_double(std::string_view text) {
  double x = 0;
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), x);
  if (parsed.ec == std::errc::invalid_argument || parsed.ptr != text.data() + text.size() ||
      std::isnan(x)) {
    return std::nullopt;
  }
  return parsed.ec == std::errc() ? x : std::numeric_limits<double>::infinity();
}

/// For a number as from_chars reads it. Empty for other text, and for too many digits.
std::optional<CellNumber> plain_digits(std::string_view text) {
  CellNumber cell{.negative = text.starts_with('-'), .form = CellNumber::Form::decimal};
  const char* at = text.data() + (cell.negative ? 1 : 0);
  const char* const end = text.data() + text.size();
  bool after_point = false;
  for (; at != end && (is_digit(*at) || *at == '.'); ++at) {
    if (*at == '.') {
      after_point = true;
      continue;
    }
    if (cell.digits >= 1'000'000'000'000'000'000U) return std::nullopt;
    cell.digits = 10 * cell.digits + static_cast<unsigned>(*at - '0');
    cell.exponent -= after_point ? 1 : 0;
  }
  if (at != end) {
    short exponent = 0;
    if ((*at != 'e' && *at != 'E') ||
        std::from_chars(at + (at[1] == '+' ? 2 : 1), end, exponent).ec != std::errc())
      return std::nullopt;
    cell.exponent += exponent;
  }
  if (cell.digits == 0) return CellNumber{};
  for (; cell.digits % 10 == 0; cell.digits /= 10) ++cell.exponent;
  return cell;
}

template <std::size_t count>
bool is_one_of(std::string_view cell, const std::array<std::string_view, count>& marks) {
  return cell.size() <= longest_mark &&
         std::find(marks.begin(), marks.end(), lower_case(cell)) != marks.end();
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && (is_blank(text.front()) || text.starts_with(no_break_space))) {
    text.remove_prefix(is_blank(text.front()) ? 1 : no_break_space.size());
  }
  while (!text.empty() && (is_blank(text.back()) || text.ends_with(no_break_space))) {
    text.remove_suffix(is_blank(text.back()) ? 1 : no_break_space.size());
  }
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return std::all_of(lower.begin(), lower.end(), is_ascii) ? lower : composed_lower_case(lower);
}

std::string name_key(std::string_view name) {
  std::string key = lower_case(trimmed(name));
  if (key.starts_with("# ")) key.erase(0, 2);  // As numpy's savetxt starts a header.
  std::erase_if(key, [](char c) { return is_blank(c) || c == '_'; });
  return key;
}

bool is_missing_label(std::string_view cell) {
  static constexpr std::array<std::string_view, 8> marks{"",     "na",   "n/a",  "nan",
                                                         "null", "#n/a", "<na>", "\\n"};
  return is_one_of(cell, marks);
}

bool is_missing_number(std::string_view cell) {
  static constexpr std::array<std::string_view, 12> marks{
      "nat", "?", "-", "--", ".", "none", "nil", "n.a.", "missing", "-nan", "–", "—"};
  return is_missing_label(cell) || is_one_of(cell, marks);
}

std::optional<double> read_double(std::string_view cell, NumberStyle style) {
  if (style.decimal_mark == '.') {
    if (const auto x = plain_double(cell)) return x;
  }
  if (style.fractions && cell.find('/') != std::string_view::npos)
    return static_cast<double>(to_wide(parse_number(cell)));
  return plain_double(plain_spelling(cell, style));
}

Rational read_exact(std::string_view cell, NumberStyle style) {
  return parse_number(plain_spelling(cell, style));
}

CellNumber read_written(std::string_view cell, NumberStyle style, Written& column) {
  auto found = style.decimal_mark == '.' ? plain_digits(cell) : std::nullopt;
  if (!found) found = plain_digits(plain_spelling(cell, style));
  return found ? *found : column.list(read_exact(cell, style));
}

bool resembles_number(std::string_view cell) {
  static constexpr std::array<std::string_view, 9> ornaments{
      "€", "£", "¥", "₹", "’", "°", "\xE2\x80\xAF", no_break_space, minus_sign};
  std::string rest(cell);
  for (const auto ornament : ornaments) {
    for (auto at = rest.find(ornament); at != std::string::npos; at = rest.find(ornament, at)) {
      rest.replace(at, ornament.size(), ornament.size(), ' ');
    }
  }
  constexpr std::string_view marks = " $%'(),.=\"";
  std::erase_if(rest, [&](char c) { return marks.find(c) != std::string_view::npos; });
  if (rest.ends_with('-')) rest.pop_back();
  return rest.find_first_of("0123456789") <= 1 && read_double(rest, {}).has_value();
}

bool could_be_thousands(std::string_view cell, char mark) {
  if (cell.starts_with('-') || cell.starts_with('+')) cell.remove_prefix(1);
  if (cell.size() < 5 || cell.front() == '0' || cell.front() == mark) return false;
  for (std::size_t i = 0; i < cell.size(); ++i) {
    if ((cell.size() - i) % 4 == 0 ? cell[i] != mark : !is_digit(cell[i])) return false;
  }
  return true;
}

std::string spreadsheet_cell(std::string_view text) {
  std::string cell = printable(text);
  const bool is_number =
      cell.find_first_not_of("0123456789+-.eE") == std::string::npos && read_double(cell, {});
  if (!is_number && trimmed(cell).find_first_of("=+-@") == 0) cell.insert(0, "'");
  if (cell.find_first_of(",;\t\"\n") == std::string::npos) return cell;
  return (std::ostringstream() << std::quoted(cell, '"', '"')).str();
}

}  // namespace shapcert::tables
