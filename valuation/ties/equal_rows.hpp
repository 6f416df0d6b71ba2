#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "valuation/sums/totals.hpp"

/// Rows that only a draw tells apart get the mean of their values.
namespace shapcert::valuation {

/// Sets of two training rows or more.
using EqualRows = std::vector<std::vector<std::uint32_t>>;

/// The rows of each of RowKeys::kinds. With `groups`, for the Owen value, they must also be of one
/// provider, or of providers that hold the same rows.
EqualRows equal_rows(std::span<const std::uint32_t> kinds, std::span<const long> groups);

/// Parts the sets by each row's weight as a query, if rows have one: a row misses its own game, so
/// that weight tells it from its equals.
EqualRows of_equal_weight(EqualRows sets, const Values& query_weights);

/// With errors that cover the division.
void give_means(const EqualRows& sets, Totals& totals);

/// For numbers by row, if there are any.
template <class Number>
void give_means(const EqualRows& sets, std::vector<Number>& by_row) {
  if (by_row.empty()) return;
  for (const auto& rows : sets) {
    Number total = 0;
    for (const auto row : rows) total += by_row[row];
    for (const auto row : rows) by_row[row] = total / rows.size();
  }
}

}  // namespace shapcert::valuation
