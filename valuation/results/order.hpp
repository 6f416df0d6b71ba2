#pragma once

#include <cstdint>
#include <span>

#include "algorithms/core/solution.hpp"

namespace shapcert::valuation {

/// The training rows by value, and how much of that order the certificates settle.
struct Order {
  std::vector<std::size_t> rising;  ///< Equal values are in row order.
  std::vector<double> scaled;       ///< By row: its value over 2^binary_exponent(scale), rounded.
  std::size_t certified_ranks = 0;  ///< Rows whose interval meets no other row's.
  std::size_t certified_signs = 0;  ///< Rows whose interval does not hold 0.
  std::size_t certified_negative = 0;
};

/// `scale` bounds the values, which may lie outside the range of a double.
Order order_of(const algorithms::Solution& values, const Rational& scale);

/// Well above what a shuffle of the rows can change in a value, through the order of roundings.
Rational rounding_noise(const algorithms::Solution& values, const Rational& scale);

/// The rows by value, and by their keys where only that noise tells them apart.
std::vector<std::size_t> rising_by_keys(const algorithms::Solution& values, const Rational& scale,
                                        std::span<const std::uint64_t> keys);

}  // namespace shapcert::valuation
