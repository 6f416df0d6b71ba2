#include "data/tables/columns.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <unordered_map>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "data/tables/unicode.hpp"

namespace shapcert::tables {
namespace {

[[noreturn]] void reject_cell(const Column& column, std::size_t at) {
  const auto cell = column.cell(at);
  const bool other_marks = read_double(cell, {'.', true}) || read_double(cell, {',', true});
  throw InputError(fmt::format(
      "{}: {} is not a plain number, in a column of numbers; {}, or use {} if the column "
      "holds categories",
      column.place(at), quote(cell),
      other_marks ? fmt::format("name the decimal mark with {} or {}", mention("decimal", "point"),
                                mention("decimal", "comma"))
                  : "mend or empty the cell",
      mention("text", quote(column.name()))));
}

/// For a cell below 2^53.
bool is_double(CellNumber cell) {
  for (; cell.exponent < 0 && cell.digits % 5 == 0; ++cell.exponent) cell.digits /= 5;
  return cell.form != CellNumber::Form::listed && cell.exponent >= 0 && cell.digits < (1ULL << 53U);
}

}  // namespace

std::size_t Column::size() const {
  return training_rows() + (parts_.size() > 1 ? parts_[1].table->rows() : 0);
}

std::string_view Column::cell(std::size_t at) const {
  return part(at).table->cell(row(at), part(at).column);
}

std::string Column::place(std::size_t at) const {
  return part(at).table->place(row(at), part(at).column);
}

std::optional<std::vector<double>> read_numbers(const Column& column, bool exact) {
  std::vector<double> numbers(column.size(), std::numeric_limits<double>::quiet_NaN());
  std::optional<std::size_t> first_bad;
  long lead = 0;  // Of numbers over words, in the training rows.
  for (std::size_t at = 0; at < numbers.size(); ++at) {
    const auto cell = column.cell(at);
    const auto number = read_double(cell, column.style(at));
    if (!number && is_missing_number(cell)) continue;
    if (at < column.training_rows()) lead += number || resembles_number(cell) ? 1 : -1;
    if (number && (std::isfinite(*number) || (exact && resembles_number(cell)))) {
      numbers[at] = *number;
    } else if (!first_bad) {
      first_bad = at;
    }
  }
  if (lead < 0) return std::nullopt;
  if (!first_bad) return numbers;
  if (!read_double(column.cell(*first_bad), column.style(*first_bad))) {
    reject_cell(column, *first_bad);
  }
  throw InputError(fmt::format("{}: {} is outside the range of a double; mend or empty the cell",
                               column.place(*first_bad), quote(column.cell(*first_bad))));
}

Written read_written(const Column& column, const std::vector<double>& numbers) {
  Written written{std::vector<CellNumber>(numbers.size())};
  bool exact = true;
  for (std::size_t at = 0; at < numbers.size(); ++at) {
    if (std::isnan(numbers[at])) continue;
    try {
      written.cells[at] = read_written(column.cell(at), column.style(at), written);
    } catch (const LimitError& error) {
      throw LimitError(column.place(at) + ": " + error.text());
    }
    exact = exact && std::abs(numbers[at]) < 0x1p53 && is_double(written.cells[at]);
  }
  return exact ? Written{} : written;
}

Categories read_categories(const Column& column, CategoryOptions options) {
  // Each spelling is looked at once. The two files may differ in their decimal marks.
  std::map<std::pair<Rational, std::string>, std::size_t> first_cells;
  std::unordered_map<std::string_view, std::size_t> spellings;
  std::vector<std::size_t> firsts(column.size(), column.size());
  Categories result;
  for (std::size_t at = 0; at < firsts.size(); ++at) {
    const auto cell = column.cell(at);
    if (at == column.training_rows()) spellings.clear();
    const auto [known, is_new] = spellings.try_emplace(cell, column.size());
    const bool marked =
        is_new && (options.numeric ? is_missing_number(cell)
                                   : options.marks_are_missing && is_missing_label(cell));
    if (is_new && !marked && !cell.empty()) {
      std::pair<Rational, std::string> key;
      if (options.numeric) {
        key.first = read_exact(cell, column.style(at));
      } else {
        key.second = options.case_sensitive ? composed(cell) : lower_case(cell);
      }
      known->second = first_cells.try_emplace(std::move(key), at).first->second;
      if (!options.numeric && known->second != at &&
          composed(column.cell(known->second)) != composed(cell)) {
        result.merged = quote(column.cell(known->second)) + " and " + quote(cell);
      }
    }
    firsts[at] = known->second;
  }
  std::vector<int> code_of(column.size() + 1, missing_code);
  for (const auto& entry : first_cells) {
    code_of[entry.second] = static_cast<int>(result.names.size());
    result.names.push_back(composed(column.cell(entry.second)));
  }
  for (const auto first : firsts) result.codes.push_back(code_of[first]);
  return result;
}

}  // namespace shapcert::tables
