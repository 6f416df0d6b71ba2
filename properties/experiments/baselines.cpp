#include "properties/experiments/baselines.hpp"

#include <algorithm>

namespace shapcert::experiments {

PlainGame::PlainGame(const RankedGame& ranked) : k(ranked.game.k), rows(ranked.rows) {
  const games::Game& game = ranked.game;
  for (std::size_t r = 0; r < game.size(); ++r) {
    weights.push_back(to_double(game.weights[r]));
    weighted_residuals.push_back(weights[r] * to_double(game.targets[r] - game.query_target));
  }
  const double miss = to_double(game.default_target - game.query_target);
  empty_utility = -miss * miss;
}

double PlainGame::utility(const std::vector<std::size_t>& ranks, std::size_t size) const {
  double weight = 0;
  double residual = 0;
  for (std::size_t j = 0; j < size; ++j) {
    weight += weights[ranks[j]];
    residual += weighted_residuals[ranks[j]];
  }
  const double miss = residual / weight;
  return -miss * miss;
}

std::vector<PlainGame> plain_games(const Trial& trial) {
  const auto ranked = ranked_games(trial);
  return {ranked.begin(), ranked.end()};
}

MonteCarlo::MonteCarlo(const std::vector<PlainGame>& queries, Random& random)
    : queries_(queries), random_(random), totals_(queries[0].rows.size()), window_(queries[0].k) {}

Sample MonteCarlo::estimate(std::size_t permutations) {
  for (const auto& game : queries_) {
    for (std::size_t p = permutations_; p < permutations; ++p) add_permutation(game);
  }
  permutations_ = std::max(permutations_, permutations);
  Sample values = totals_;
  for (double& value : values) value /= permutations_ * queries_.size();
  return values;
}

/// Only arrivals that enter the window have a marginal. In a uniform order the next of them is
/// uniform over the ranks that could enter, so the others need not be drawn.
void MonteCarlo::add_permutation(const PlainGame& game) {
  double before = game.empty_utility;
  std::size_t staying = 0;  // The members of the window that the next arrival leaves in it.
  for (std::size_t horizon = totals_.size(); horizon > staying; ++evaluations_) {
    std::size_t rank = random_.below(horizon - staying);
    for (std::size_t j = 0; j < staying; ++j) rank += window_[j] <= rank ? 1 : 0;
    std::size_t farthest = rank;
    for (std::size_t j = 0; j < staying; ++j) {
      const std::size_t member = window_[j];
      window_[j] = std::min(member, farthest);
      farthest = std::max(member, farthest);
    }
    window_[staying] = farthest;
    const double after = game.utility(window_, staying + 1);
    totals_[game.rows[rank]] += after - before;
    before = after;
    if (staying + 1 == game.k) {
      horizon = farthest;
    } else {
      ++staying;
    }
  }
}

Sample leave_one_out(const std::vector<PlainGame>& queries) {
  Sample values(queries[0].rows.size());
  for (const auto& game : queries) {
    std::vector<std::size_t> window(game.k);
    std::iota(window.begin(), window.end(), 0);
    const double with_all = game.utility(window, game.k);
    for (std::size_t rank = 0; rank < game.k; ++rank) {
      window[rank] = game.k;
      values[game.rows[rank]] += (with_all - game.utility(window, game.k)) / queries.size();
      window[rank] = rank;
    }
  }
  return values;
}

Sample data_oob(const Trial& trial, std::size_t bags, Random& random) {
  Trial on_itself = trial;
  on_itself.data.test = trial.data.train;
  const auto games = plain_games(on_itself);
  const std::size_t n = games.size();
  Sample totals(n);
  Sample times_out(n);
  std::vector<std::size_t> window;
  for (std::size_t bag = 0; bag < bags; ++bag) {
    std::vector<std::size_t> copies(n);
    for (std::size_t draw = 0; draw < n; ++draw) ++copies[random.below(n)];
    for (std::size_t row = 0; row < n; ++row) {
      if (copies[row] > 0) continue;
      const PlainGame& game = games[row];
      window.clear();
      for (std::size_t rank = 0; window.size() < game.k; ++rank) {
        window.insert(window.end(), copies[game.rows[rank]], rank);
      }
      totals[row] += game.utility(window, game.k);
      ++times_out[row];
    }
  }
  for (std::size_t row = 0; row < n; ++row) totals[row] /= std::max(times_out[row], 1.0);
  return totals;
}

Sample random_values(std::size_t rows, Random& random) {
  Sample values(rows);
  for (double& value : values) value = random.uniform();
  return values;
}

}  // namespace shapcert::experiments
