#pragma once

#include <span>

#include "valuation/sums/totals.hpp"

namespace shapcert::valuation {

/// A quicker way into narrow totals, for games that have nearly all rows and one error for all
/// values. It holds a few queries back in 64-bit sums, which fit the cache far better. Each value
/// is cut to whole units first, so no sum depends on the order of the queries.
class DenseSums {
 public:
  /// No value is larger than `scale`, but for rounding. The data must outlive it.
  DenseSums(const tables::Dataset& data, const Rational& scale, bool keeps_moments);

  /// One query's values. `rows` has the training row of each.
  void add(std::span<const std::uint32_t> rows, const algorithms::Enclosures& found,
           Totals& totals);
  /// Puts into `totals` what add() has held back.
  void flush(Totals& totals);

 private:
  static constexpr std::size_t most_held = 32;
  static constexpr std::size_t slots = 4;
  /// The unit is so many bits above the spread's, which keeps the squares of the held in 128 bits.
  static constexpr int coarser = 5;

  void fold_latest(Spread& spread);

  const std::vector<long>& groups_;
  int unit_exponent_;
  std::size_t held_ = 0;
  std::int64_t error_ = 0;
  std::vector<std::int64_t> sums_;
  std::vector<__uint128_t> squares_;
  // With squares, the values of the last few queries. Adding them row by row misses the cache far
  // less than adding each in the order of its ranks.
  std::vector<std::int64_t> latest_;
  std::vector<std::int64_t> by_provider_;  // Then by slot.
};

}  // namespace shapcert::valuation
