#include "data/tables/columns/categories.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>
#include <unordered_map>
#include <utility>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "data/tables/unicode.hpp"

namespace shapcert::tables {
namespace {

bool has_leading_zero(std::string_view number) {
  return number.size() > 1 && number[0] == '0' && number[1] >= '0' && number[1] <= '9';
}

/// Whether a word is neither in one case nor capitalised, as McKay and aB3x are.
bool has_inner_capital(std::string_view text) {
  bool in_word = false;
  bool small = false;
  bool capital = false;
  for (const unsigned char c : text) {
    const bool continues = c >= 0x80 || std::isalnum(c) != 0;
    small = continues && (small || (c >= 'a' && c <= 'z'));
    capital = continues && (capital || (in_word && c >= 'A' && c <= 'Z'));
    if (small && capital) return true;
    in_word = continues;
  }
  return false;
}

/// The spellings that count as one category.
struct Spellings {
  std::size_t first;
  std::optional<std::size_t> mixed = {};  ///< One with an inner capital.
};

[[noreturn]] void refuse_pair(const Column& column, std::size_t at, std::size_t other,
                              std::string_view difference, const std::string& option) {
  throw InputError(fmt::format(
      "{}: {} and {} differ only in {}, and may be two codes; spell them alike if they "
      "are one, or use {}",
      column.place(at), quote(column.cell(other)), quote(column.cell(at)), difference, option));
}

/// People vary the case of a name, and programs tell codes apart by it.
void check_case(const Column& column, std::size_t at, Spellings& known) {
  const std::string cell = composed(column.cell(at));
  const std::size_t other = known.mixed.value_or(known.first);
  const bool mixed = has_inner_capital(cell);
  const bool is_code = cell.find_first_of("0123456789") != std::string::npos;
  if ((is_code ? mixed || known.mixed : mixed && known.mixed) &&
      composed(column.cell(other)) != cell)
    refuse_pair(column, at, other, "their capitals", mention("case-sensitive"));
  if (mixed) known.mixed = at;
}

}  // namespace

bool is_all_numbers(const Column& column) {
  for (std::size_t at = 0; at < column.size(); ++at) {
    if (const auto* binary = column.binary(at)) {
      if (binary->cells.type.kind == 'f' && std::isinf(binary->number<double>(column.row(at))))
        return false;
      continue;
    }
    const auto number = read_double(column.stored(at), column.style(at));
    if (!(number ? std::isfinite(*number) : is_missing_number(column.stored(at)))) return false;
  }
  return true;
}

Categories read_categories(const Column& column, CategoryOptions options) {
  std::map<std::pair<Rational, std::string>, Spellings> found;
  Categories result;
  const auto first_cell_like = [&](std::size_t at) {
    const std::string cell = column.cell(at);
    if (cell.empty() || (options.numeric ? is_missing_number(cell)
                                         : options.marks_are_missing && is_missing_label(cell)))
      return column.size();
    std::pair<Rational, std::string> key;
    if (options.numeric) {
      key.first = read_exact(cell, column.style(at));
    } else {
      key.second = options.case_sensitive ? composed(cell) : lower_case(cell);
    }
    Spellings& known = found.try_emplace(std::move(key), Spellings{at}).first->second;
    if (known.first == at) {
      if (has_inner_capital(cell)) known.mixed = at;
      return at;
    }
    const std::string first = column.cell(known.first);
    if (!options.numeric) {
      check_case(column, at, known);
      if (composed(first) != composed(cell)) result.merged = quote(first) + " and " + quote(cell);
    } else if (first != cell && (has_leading_zero(first) || has_leading_zero(cell))) {
      refuse_pair(column, at, known.first, "their zeros", mention("text", quote(column.name())));
    }
    return known.first;
  };
  // Each spelling is looked at once. The two tables may differ in their decimal marks and types.
  std::unordered_map<std::string_view, std::size_t> spellings;
  result.codes.resize(column.size());
  for (std::size_t at = 0; at < column.size(); ++at) {
    if (at == column.training_rows()) spellings.clear();
    const auto [known, is_new] = spellings.try_emplace(column.stored(at));
    if (is_new) known->second = first_cell_like(at);
    result.codes[at] = static_cast<int>(known->second);
  }
  std::vector<int> code_of(column.size() + 1, missing_code);
  for (const auto& [key, known] : found) {
    code_of[known.first] = static_cast<int>(result.names.size());
    result.names.push_back(composed(column.cell(known.first)));
    result.firsts.push_back(known.first);
  }
  for (int& code : result.codes) code = code_of[code];
  return result;
}

}  // namespace shapcert::tables
