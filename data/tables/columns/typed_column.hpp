#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "data/array.hpp"

namespace shapcert::tables {

/// A column of a frame or an array, read where it lies.
struct TypedColumn {
  /// One a row: the numbers, among which NaN is a gap, or else places in `texts`.
  Array cells;
  std::vector<std::string> texts = {};  ///< Read as the cells of a file are.
  std::optional<Array> gaps = {};       ///< Booleans, for numbers that have no NaN.
  bool is_categorical = false;          ///< Its type says so, whatever the cells look like.
  bool has_fractions = false;           ///< The texts are numbers, such as 1/3.
  bool is_printed = false;  ///< A float is its shortest decimal, however long, as in a frame.

  [[nodiscard]] bool is_binary() const { return texts.empty(); }
  /// Of a binary column. NaN for a gap.
  template <class Number = Wide>
  [[nodiscard]] Number number(std::size_t row) const {
    return is_masked(row) ? Number(NAN) : cells.at<Number>(row, 0);
  }
  /// Whether `gaps` marks the row.
  [[nodiscard]] bool is_masked(std::size_t row) const;
  /// The text of a cell or the bytes of its number, and nothing for a gap in the mask.
  [[nodiscard]] std::string_view stored(std::size_t row) const;
  /// As the cell would stand in a file.
  [[nodiscard]] std::string text(std::size_t row) const;
};

}  // namespace shapcert::tables
