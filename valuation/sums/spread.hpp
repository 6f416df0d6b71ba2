#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "algorithms/core/solution.hpp"
#include "base/wide.hpp"
#include "data/dataset.hpp"
#include "valuation/queries/query_weights.hpp"

/// How values differ from one query to the next. None of this is certified.
namespace shapcert::valuation {

/// Of the unit in which a row's Moments count, if no value is larger than `scale`.
int spread_unit_exponent(const Rational& scale);
/// A provider's unit is larger by this power of two, among so many training rows.
int provider_shift(std::size_t rows);

/// A sum and a sum of squares, in whole numbers, so that no order of adding changes them.
class alignas(32) Moments {
 public:
  /// For |x| <= 2^62, at most 2^22 times.
  void add(std::int64_t x) { add(x, static_cast<__uint128_t>(__int128_t{x} * x)); }
  void add(__int128_t sum, __uint128_t squares) {
    squares_ += squares;
    rest_ += sum + (__int128_t{squares_ < squares} << carry_place);
  }
  void merge(const Moments& other) { add(other.rest_, other.squares_); }
  /// The sum, and that of the squares.
  [[nodiscard]] std::pair<Integer, Integer> sums() const;

 private:
  static constexpr unsigned carry_place = 96;

  __uint128_t squares_ = 0;
  __int128_t rest_ = 0;  // The sum, and above it what overflowed from the squares.
};

/// What is kept of the single queries. Each part is empty unless it was asked for.
struct Spread {
  std::vector<Moments> rows = {};
  std::vector<Moments> providers = {};
  std::map<std::size_t, std::vector<double>> by_query = {};  ///< Then by training row.
  /// If queries weigh differently, the moments are of each value times its query's part. These are
  /// the sums with that factor twice: by row, and then by provider.
  std::vector<__int128_t> twice_weighted = {};

  /// Throws InputError unless `other` has the same parts.
  void merge(Spread&& other);
};

struct StandardErrors {
  std::vector<Wide> rows = {};
  std::vector<Wide> providers = {};
};

/// Puts the values of one query after another into a Spread. One thread uses it.
class SpreadRecorder {
 public:
  /// No value is larger than `scale`. The data and the weights must outlive it.
  SpreadRecorder(const tables::Dataset& data, const QueryWeights& weights, const Rational& scale,
                 bool keeps_moments, bool keeps_queries);

  [[nodiscard]] Spread empty() const;
  /// The values, by rank, of the query's game for one of its targets.
  void add_game(std::span<const double> values);
  void add_game(const algorithms::Solution& solution);
  /// Records the mean of those games. `place` is the query's among those that are kept.
  void end_query(std::size_t query, std::size_t place, std::span<const std::uint32_t> rows,
                 Spread& spread);
  /// Of the sums over all queries, each by its part, when they are divided by `divisor`.
  [[nodiscard]] StandardErrors standard_errors(const Spread& spread, const Rational& divisor) const;

 private:
  [[nodiscard]] bool is_wanted() const { return keeps_moments_ || keeps_queries_; }
  void add_moments(std::span<const std::uint32_t> rows, double part, Spread& spread);

  const tables::Dataset* data_;
  const QueryWeights* weights_;
  bool keeps_moments_;
  bool keeps_queries_;
  int unit_exponent_;
  int provider_shift_;
  std::vector<double> by_rank_;  // In units.
  std::vector<double> by_provider_;
};

}  // namespace shapcert::valuation
