#pragma once

#include "properties/experiments/trial.hpp"

/// The valuators that ours is compared with, in plain doubles, for squared loss. Each gives one
/// value a training row.
namespace shapcert::experiments {

/// A query's game in doubles, by rank.
struct PlainGame {
  explicit PlainGame(const RankedGame& ranked);

  /// Of the first `size` of these ranks.
  [[nodiscard]] double utility(const std::vector<std::size_t>& ranks, std::size_t size) const;

  std::size_t k;
  std::vector<std::uint32_t> rows;
  Sample weights;
  Sample weighted_residuals;
  double empty_utility;
};
std::vector<PlainGame> plain_games(const Trial& trial);

/// Permutation Monte-Carlo, with independent permutations for each query.
class MonteCarlo {
 public:
  /// Both must outlive it.
  MonteCarlo(const std::vector<PlainGame>& queries, Random& random);

  /// Samples until each query has had this many permutations in all, and returns the estimate.
  Sample estimate(std::size_t permutations);
  [[nodiscard]] std::size_t evaluations() const { return evaluations_; }

 private:
  void add_permutation(const PlainGame& game);

  const std::vector<PlainGame>& queries_;
  Random& random_;
  Sample totals_;
  std::vector<std::size_t> window_;
  std::size_t permutations_ = 0;
  std::size_t evaluations_ = 0;
};

/// U(all) - U(all but the row), for more than k rows.
Sample leave_one_out(const std::vector<PlainGame>& queries);

/// Data-OOB (Kwon and Zou, arXiv:2304.07718) with the trial's own model as the weak learner: minus
/// a row's mean squared error over the bootstrap samples that lack it. It uses no queries.
Sample data_oob(const Trial& trial, std::size_t bags, Random& random);

Sample random_values(std::size_t rows, Random& random);

}  // namespace shapcert::experiments
