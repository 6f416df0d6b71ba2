#pragma once

#include <optional>
#include <vector>

#include "data/tables/columns/column.hpp"

/// Columns of numbers.
namespace shapcert::tables {

struct Numbers {
  std::vector<double> rounded;  ///< NaN for a missing cell, which is written as 0.
  Written written = {};

  /// Empties `written` if the doubles are exact.
  void forget_needless_digits();
};

/// The column's doubles, with NaN for a missing cell; nothing for a column of text.
/// Throws InputError for a column of numbers with a cell that is neither. With `exact`, a written
/// number outside the range of doubles is let through as infinite.
std::optional<std::vector<double>> read_doubles(const Column& column, bool exact = false);

/// Whether each float has at most 15 digits, or 6 in single precision, and so is the only decimal
/// of that length that rounds to it. With `or_printed`, a frame's floats pass at any length.
bool has_short_floats(const Column& column, bool or_printed);

/// The doubles with the digits behind them. With `decimal`, floats are their shortest decimals.
/// With `always`, the digits are there even if the doubles are exact.
Numbers with_digits(const Column& column, std::vector<double> doubles, bool decimal,
                    bool always = false);
/// The exact numbers of these cells, in the same way.
Values exact_numbers(const Column& column, const std::vector<std::size_t>& cells, bool decimal);

}  // namespace shapcert::tables
