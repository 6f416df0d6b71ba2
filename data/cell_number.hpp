#pragma once

#include <cstdint>
#include <vector>

#include "base/number.hpp"
#include "base/wide.hpp"

/// The exact numbers of features, at a tenth of the memory of fractions.
namespace shapcert::tables {

/// The shortest decimal that rounds to a finite x, which is how it is printed.
Rational shortest_decimal(double x);

struct CellNumber {
  /// The digits are multiplied by a power of 2 or of 10, or are a place in a list of fractions.
  enum class Form : std::uint8_t { binary, decimal, listed };
  std::uint64_t digits = 0;
  std::int32_t exponent = 0;
  bool negative = false;
  Form form = Form::binary;
  bool filled = false;  ///< It stands in for a missing cell.

  /// For a finite x.
  static CellNumber of(Wide x);
  /// What a digit is worth, unless the number is listed.
  [[nodiscard]] Rational place() const;
  bool operator==(const CellNumber&) const = default;
};

/// A column's numbers as they were written. It has no cells if the column's doubles are exact.
struct Written {
  std::vector<CellNumber> cells = {};
  Values fractions = {};

  /// A cell for x. Throws LimitError if x is too long.
  CellNumber list(Rational x);
  [[nodiscard]] Rational value_of(const CellNumber& cell) const;
};

}  // namespace shapcert::tables
