#pragma once

#include <optional>
#include <vector>

#include "algorithms/core/engine.hpp"
#include "valuation/queries/query_games.hpp"
#include "valuation/sums/totals.hpp"

namespace shapcert::valuation {

/// How every query of a valuation is valued. It follows from the data and the settings alone, so
/// all threads, batches and resumed runs agree on it.
struct Strategy {
  Aggregate aggregate;
  bool pays;             ///< Whether the values are payouts, which must add up exactly.
  Rational epsilon = 0;  ///< Of a printed value; 0 for exact ones.
  Arithmetic arithmetic = {};
  Need need = {};
  Rational far_error = 0;            ///< Of each value of a game, from the rows beyond `need`.
  algorithms::Request request = {};  ///< For one game.
  /// Tried first. A game that it declines goes to solve/ in fractions.
  std::optional<algorithms::DoubleEngine> double_engine = {};
  bool samples = false;  ///< Whether errors hold only with the settings' confidence.
  /// By rank, how far a value moves at most if no utility moves by more than 1, in a game of all
  /// needed rows. Empty unless the rounding of weights moves utilities.
  std::vector<double> masses = {};
};

/// What the totals of all queries are divided by, for each target.
Rational divisor_of(const QueryGames& games, Aggregate aggregate);

/// Throws InputError for settings that no strategy meets.
Strategy choose_strategy(const QueryGames& games);

/// The most that the rounding of these players' weights moves a utility, unless votes are counted.
Rational utility_error(const QueryGames& games, const Strategy& strategy, const Players& players);
/// Adds to the totals how far the rounding of these players' weights can move their game, if that
/// makes up this `part` of a query's.
void cover_weights(const QueryGames& games, const Strategy& strategy, const Players& players,
                   const Rational& part, Totals& totals);

}  // namespace shapcert::valuation
