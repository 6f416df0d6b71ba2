#pragma once

#include <functional>

#include "algorithms/core/double_game.hpp"
#include "data/neighbours/neighbours.hpp"
#include "valuation/options/settings.hpp"
#include "valuation/queries/query_weights.hpp"
#include "valuation/ties/row_keys.hpp"

namespace shapcert::valuation {

using Players = tables::Players;

/// What is wanted of each query's players.
struct Need {
  std::size_t rows = SIZE_MAX;                       ///< Farther ones are left out, unless tied.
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

  /// The test row of each query: all of them, or a sample. They rise, but for suggestions each
  /// class's queries come together.
  [[nodiscard]] const std::vector<std::size_t>& test_rows() const { return test_rows_; }
  [[nodiscard]] std::size_t queries() const { return test_rows_.size(); }
  /// Where a query stands among the others in its table.
  [[nodiscard]] std::size_t place(std::size_t query) const { return places_[query]; }
  [[nodiscard]] const QueryWeights& query_weights() const { return query_weights_; }
  [[nodiscard]] const tables::Classes& classes() const { return classes_; }
  [[nodiscard]] const tables::Neighbours& neighbours() const { return neighbours_; }
  /// Whether the games' weights are roundings of irrational ones.
  [[nodiscard]] bool has_real_weights() const;
  /// Whether rows have distances, which could be equal.
  [[nodiscard]] bool can_tie() const { return rules_.has_k() && !source_; }
  /// Whether a query with ties is valued in the order of its players, and in its reverse.
  [[nodiscard]] bool draws_orders() const {
    return can_tie() && settings_.tied_rows_in_force() == TiedRows::draw;
  }
  /// Empty unless something is drawn that could tell equal training rows apart.
  [[nodiscard]] const RowKeys& row_keys() const { return row_keys_; }
  /// A number for each query that no other has. If anything is drawn, no shuffle changes it.
  [[nodiscard]] std::uint64_t query_key(std::size_t query) const {
    return query_keys_.empty() ? place(query) : query_keys_[test_rows_[query]];
  }

  using Visit = std::function<void(std::size_t query, Players&)>;
  /// Visits the nearest players of queries first..last-1. It keeps its buffers, so one thread uses
  /// it.
  [[nodiscard]] std::function<void(std::size_t first, std::size_t last, const Visit&)> search(
      const Need& need) const;
  [[nodiscard]] Players players(std::size_t query, const Need& need = {}) const;
  /// The game on the `count` nearest players, with their ties as levels, for the first target or
  /// for another.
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
  void choose_queries();
  void list_ties(std::size_t query, Players& players) const;
  /// Returns the most that a prediction can miss by.
  Rational prepare_targets(std::size_t output);

  const tables::Dataset* data_;
  Settings settings_;
  PlayerSource source_;
  games::Rules rules_;
  tables::Kernel kernel_;
  tables::Neighbours neighbours_;
  RowKeys row_keys_;
  std::vector<std::uint64_t> query_keys_;  // By test row.
  std::vector<std::size_t> test_rows_;
  std::vector<std::size_t> places_;
  tables::Classes classes_;
  QueryWeights query_weights_;
  Rational scale_ = 1;
  std::vector<Output> outputs_;
};

}  // namespace shapcert::valuation
