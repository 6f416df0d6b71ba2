#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <span>

#include "data/neighbours/close_rows.hpp"
#include "data/neighbours/grid.hpp"

namespace shapcert::tables {

/// A metric on training rows and queries, which must outlive it. Thread-safe.
class Distances {
 public:
  /// With `standardize`, a metric of differences counts each number in units of its deviation.
  /// Throws NoDistance.
  Distances(const Features& train, const Features& queries, Metric metric, bool standardize);

  /// The median of the non-zero distances between 256 of the training rows, or 1.
  [[nodiscard]] double median() const;

  const MetricTraits traits;
  const Space space;
  const std::unique_ptr<const Measure> measure;

  /// Null if there is none. The first call makes it.
  [[nodiscard]] const Grid* grid() const;

 private:
  mutable std::mutex grid_mutex_;
  mutable std::optional<std::unique_ptr<const Grid>> grid_;
};

/// Ranks the training rows exactly, at nearly the price of doubles. One thread uses it.
class Ranker {
 public:
  explicit Ranker(const Distances& distances);

  /// Takes the matrix product for a block of queries.
  void prepare(std::span<const std::size_t> queries);
  /// At least the `wanted` nearest rows and their ties, for a place in that block. Any others are
  /// in order, but may have gaps. What follows is about this query.
  Ranking rank(std::size_t place, std::size_t wanted = SIZE_MAX);
  /// Fills in the distances. Those that leave out constant columns still give the same differences
  /// of squares, if the metric's key is a square.
  void measure(Ranking& ranking, bool with_constant_columns);
  /// Computes a distance of that kind again, from differences.
  void sharpen(Ranking& ranking, std::size_t rank);

  [[nodiscard]] Fallbacks fallbacks() const { return close_.fallbacks; }

 private:
  struct Run {
    std::span<std::uint32_t> rows;
    std::span<std::uint8_t> tied;
  };

  void find_keys(std::size_t place);
  [[nodiscard]] bool may_precede(double key, double other) const;
  /// Writes the sort keys of the rows that may be among the wanted, and counts them.
  std::size_t list_candidates(std::size_t wanted, std::uint64_t row_bits);
  /// For rows in the order of their sort keys, which lack a relative `cut` of their keys.
  void settle_close_keys(Ranking& ranking, double cut);
  bool are_plainly_tied(std::span<const std::uint32_t> rows);
  /// Orders these as far as their keys and plain ties do, and lists the runs that are left.
  void settle(std::span<std::uint32_t> rows, std::span<std::uint8_t> tied);
  void sort_close_runs();

  const Distances& distances_;
  CloseRows close_;
  std::optional<GridSorter> on_grid_;
  std::vector<Run> close_runs_;
  std::vector<std::size_t> queries_;
  std::unique_ptr<double[]> sums_;
  std::size_t capacity_ = 0;
  std::vector<std::uint64_t> sort_keys_;
  std::vector<int> mismatches_;
  std::size_t query_ = 0;
  std::span<double> keys_;
  Slack slack_;
  Wide common_ = 0;  // What the constant columns add to a key, in the features' own units.
};

}  // namespace shapcert::tables
