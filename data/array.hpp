#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "data/cell_number.hpp"

namespace shapcert::tables {

/// Rows of binary numbers, read where they lie: in a mapped file, or in a caller's memory.
struct Array {
  /// As numpy describes it: '<f4' is kind 'f', 4 bytes, not swapped on this kind of machine.
  struct Type {
    char kind;
    std::size_t bytes;
    bool swapped;

    /// Throws InputError unless it is a Boolean, integer or floating type.
    static Type parse(std::string_view description);
    [[nodiscard]] bool fits_double() const { return bytes < 8 || (kind == 'f' && bytes == 8); }
  };

  const std::byte* data;
  Type type;
  std::size_t columns;
  std::ptrdiff_t row_stride;  ///< In bytes.
  std::ptrdiff_t column_stride;
  std::shared_ptr<const void> owner = {};
  std::vector<std::size_t> picked = {};  ///< The rows in use, if they are not all.

  /// As a Wide, which is exact, or as the nearest double.
  template <class Number = Wide>
  [[nodiscard]] Number at(std::size_t row, std::size_t column) const;
  /// The shortest digits that the array's type reads back as this number.
  [[nodiscard]] std::string text(std::size_t row, std::size_t column) const;
  /// Asks for a row that will soon be loaded.
  void prefetch(std::size_t row) const;
  /// Converts one row to Wide, to double, or to 16-bit integers if its numbers are such.
  template <class Number>
  void load(std::size_t row, Number* numbers) const;
};

}  // namespace shapcert::tables
