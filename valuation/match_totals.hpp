#pragma once

#include <span>

#include "valuation/sums/totals.hpp"

namespace shapcert::valuation {

/// Jia's recursion for many queries in which all rows play, straight into narrow totals. Each value
/// is cut to whole units before it is added, so no sum depends on the order of the queries.
class MatchTotals {
 public:
  /// The data must outlive it.
  MatchTotals(const tables::Dataset& data, std::size_t k, bool keeps_squares);

  /// `rows` are the query's players, nearest first. `by_rank` gets their values, unless it is null.
  void add(std::span<const std::uint32_t> rows, games::Label query_label,
           std::vector<double>* by_rank, Totals& totals);
  /// Puts into `totals` what add() has held back.
  void flush(Totals& totals);

 private:
  static constexpr int unit_exponent = -57;
  static constexpr std::size_t slots = 4;

  template <class Visit>
  void recurse(std::span<const std::uint32_t> rows, games::Label query_label, const Visit& visit);
  void fold_latest(Spread& spread);

  const std::vector<games::Label>& labels_;
  const std::vector<long>& groups_;
  std::vector<double> steps_;  // 1/max(rank, k), in units.
  long error_of_one_;
  // Of at most 32 queries, which keeps them short enough for the cache.
  std::size_t held_ = 0;
  std::vector<std::int64_t> sums_;
  std::vector<__uint128_t> squares_;
  // With squares, the values of the last few queries. Adding them row by row misses the cache far
  // less than adding each in the order of its ranks.
  std::vector<std::int64_t> latest_;
  std::vector<std::int64_t> by_provider_;  // Then by slot.
};

}  // namespace shapcert::valuation
