#pragma once

#include "algorithms/core/double_game.hpp"
#include "algorithms/core/solution.hpp"
#include "games/game.hpp"

/// Shapley values of unweighted games that have a formula. Where a function takes `grid`, a
/// non-zero one rounds to multiples of 1/grid, which costs at most (N + 1)/grid a value.
namespace shapcert::algorithms {

/// The recursion of Jia et al. (arXiv:1908.08619) for the match game. Its base case divides by
/// max(N, K), which keeps it right for N < K.
Values match_shapley(const games::Game& game, const Integer& grid = 0);

/// The same recursion in doubles, for games of at most so many points.
class MatchInDoubles {
 public:
  MatchInDoubles(std::size_t points, std::size_t k);

  [[nodiscard]] double largest_error() const { return tied_error_; }
  [[nodiscard]] Enclosures operator()(const DoubleGame& game) const;

 private:
  std::vector<double> steps_;  // 1/max(rank, K).
  double error_;
  double tied_error_;
};

/// The threshold game: share loss with equal weights and K >= N.
Values threshold_shapley(const games::Game& game, const Integer& grid = 0);

}  // namespace shapcert::algorithms
