#pragma once

#include <functional>

#include "algorithms/core/double_game.hpp"
#include "data/neighbours/neighbours.hpp"
#include "valuation/options/settings.hpp"

namespace shapcert::valuation {

using Players = tables::Players;

/// A caller's own ranks and weights by test row, in place of distances and a kernel. Called from
/// many threads.
using PlayerSource = std::function<Players(std::size_t query)>;

/// What is wanted of each query's players.
struct Need {
  std::size_t rows = SIZE_MAX;                       ///< Farther ones are left out.
  Rational weight_tolerance = signed_power(2, -36);  ///< Of a real weight's relative error.
};

/// Turns each query into its game. The data must outlive it. Thread-safe.
class QueryGames {
 public:
  QueryGames(const tables::Dataset& data, Settings settings, PlayerSource source = {});

  [[nodiscard]] const tables::Dataset& data() const { return *data_; }
  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] const PlayerSource& source() const { return source_; }
  [[nodiscard]] const games::Rules& rules() const { return rules_; }
  [[nodiscard]] const tables::Kernel& kernel() const { return kernel_; }
  /// No two utilities of one game differ by more, so no value is larger. Positive.
  [[nodiscard]] const Rational& scale() const { return scale_; }
  /// With `target_bits`, what the training targets are multiples of.
  [[nodiscard]] const Rational& target_step(std::size_t output) const {
    return outputs_[output].step;
  }
  [[nodiscard]] const Rational& default_target(std::size_t output) const {
    return outputs_[output].default_target;
  }

  /// The test row of each query: all of them, or a sample.
  [[nodiscard]] const std::vector<std::size_t>& test_rows() const { return test_rows_; }
  [[nodiscard]] std::size_t queries() const { return test_rows_.size(); }
  [[nodiscard]] const tables::Neighbours& neighbours() const { return neighbours_; }
  /// Whether the games' weights are roundings of irrational ones.
  [[nodiscard]] bool has_real_weights() const;
  /// Whether a utility jumps where two classes weigh the same.
  [[nodiscard]] bool counts_votes() const;

  using Visit = std::function<void(std::size_t query, Players&)>;
  /// Visits the nearest players of queries first..last-1. It keeps its buffers, so one thread uses
  /// it.
  [[nodiscard]] std::function<void(std::size_t first, std::size_t last, const Visit&)> search(
      const Need& need) const;
  [[nodiscard]] Players players(std::size_t query, const Need& need = {}) const;
  /// The game on the `count` nearest players, for the first target or for another.
  [[nodiscard]] games::Game game(std::size_t query, const Players& players, std::size_t count,
                                 std::size_t output = 0) const;
  /// The game on all these players. Empty when its numbers are out of range.
  [[nodiscard]] std::optional<algorithms::DoubleGame> double_game(std::size_t query,
                                                                  const Players& players,
                                                                  std::size_t output) const;

 private:
  /// What is prepared of one target.
  struct Output {
    Rational default_target = 0;
    Rational step = 0;
    Values rounded = {};
    std::vector<double> centred = {};  ///< Each training target less the first.
  };

  [[nodiscard]] const Values& targets(std::size_t output) const {
    const Values& rounded = outputs_[output].rounded;
    return rounded.empty() ? data_->train.targets[output] : rounded;
  }
  [[nodiscard]] std::vector<double> residuals(const Players& players, const Rational& query_target,
                                              std::size_t output) const;
  void find_neighbours();
  /// Returns the most that a prediction can miss by.
  Rational prepare_targets(std::size_t output);

  const tables::Dataset* data_;
  Settings settings_;
  PlayerSource source_;
  games::Rules rules_;
  tables::Kernel kernel_;
  tables::Neighbours neighbours_;
  std::vector<std::size_t> test_rows_;
  Rational scale_ = 1;
  std::vector<Output> outputs_;
};

}  // namespace shapcert::valuation
