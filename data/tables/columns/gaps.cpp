#include "data/tables/columns/gaps.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace shapcert::tables {
namespace {

/// The rows of the gaps that follow the first in its table.
std::string other_rows(const Column& column, const std::vector<std::size_t>& gaps) {
  constexpr std::size_t most = 8;
  const std::size_t split = column.training_rows();
  const bool in_training = gaps[0] < split;
  std::vector<std::size_t> rows;
  for (std::size_t i = 1; i < gaps.size() && (gaps[i] < split) == in_training; ++i) {
    rows.push_back(column.row(gaps[i]) + (column.table(gaps[i]).is_file() ? 1 : 0));
  }
  if (rows.empty()) return "";
  const std::string more =
      rows.size() > most ? fmt::format(" and {} more", rows.size() - most) : "";
  rows.resize(std::min(rows.size(), most));
  return fmt::format(", as in row{} {}{}", rows.size() == 1 ? "" : "s", fmt::join(rows, ", "),
                     more);
}

/// Fills the gaps of one column of `features` with the mean of these rows of `train`.
void fill_numbers(Features& features, std::size_t column, const Features& train,
                  const std::vector<std::size_t>& training) {
  const auto gaps = gaps_in(features.numbers[column]);
  if (gaps.empty()) return;
  FractionSum total;
  std::size_t count = 0;
  for (const auto at : training) {
    if (is_gap(train.numbers[column][at])) continue;
    total.add(train.exact(at, column));
    ++count;
  }
  features.assign(gaps, column, total.total() / std::max<std::size_t>(count, 1));
}

void fill_categories(std::vector<int>& column, const std::vector<std::size_t>& training) {
  std::vector<std::size_t> counts(std::max(0, *std::max_element(column.begin(), column.end())) + 1);
  for (const auto at : training) {
    if (!is_gap(column[at])) ++counts[column[at]];
  }
  const auto commonest = std::max_element(counts.begin(), counts.end()) - counts.begin();
  std::replace(column.begin(), column.end(), missing_code, static_cast<int>(commonest));
}

}  // namespace

void check_gaps(const Column& column, const std::vector<std::size_t>& gaps, Missing missing,
                bool fillable) {
  const std::size_t rows = column.training_rows();
  const bool has_name = column.table(0).is_file() || column.table(0).has_header();
  if (gaps.size() >= rows && gaps[rows - 1] < rows) {
    throw InputError(
        fmt::format("{}: the value is missing, as in every row{}", column.place(0),
                    fillable && has_name ? "; use " + mention("drop", quote(column.name())) : ""));
  }
  if (missing != Missing::refuse) return;
  const auto cell = column.cell(gaps[0]);
  // NA is also Namibia.
  const bool could_be_class = !fillable && !cell.empty() && !is_all_numbers(column);
  throw InputError(fmt::format(
      "{}: the value is missing{}{}; use {}{}", column.place(gaps[0]),
      cell.empty() ? "" : " (" + quote(cell) + ")", other_rows(column, gaps),
      mention("missing", "drop"),
      fillable         ? " or " + mention("missing", "mean")
      : could_be_class ? ", or " + mention("text", quote(column.name())) + " if that is a class"
                       : ""));
}

void fill_gaps(Features& features, const std::vector<std::size_t>& training) {
  for (std::size_t c = 0; c < features.numbers.size(); ++c)
    fill_numbers(features, c, features, training);
  for (auto& column : features.categories) fill_categories(column, training);
}

void fill_gaps(Features& train, Features& queries) {
  std::vector<std::size_t> training(train.rows);
  std::iota(training.begin(), training.end(), 0);
  for (std::size_t c = 0; c < train.numbers.size(); ++c) {
    fill_numbers(queries, c, train, training);
    fill_numbers(train, c, train, training);
  }
  for (std::size_t c = 0; c < train.categories.size(); ++c) {
    auto& both = train.categories[c];
    both.insert(both.end(), queries.categories[c].begin(), queries.categories[c].end());
    fill_categories(both, training);
    queries.categories[c].assign(both.begin() + static_cast<long>(train.rows), both.end());
    both.resize(train.rows);
  }
}

}  // namespace shapcert::tables
