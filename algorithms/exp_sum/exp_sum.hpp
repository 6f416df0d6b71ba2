#pragma once

#include <optional>

#include "algorithms/core/cost.hpp"
#include "algorithms/core/double_game.hpp"
#include "algorithms/core/engine.hpp"
#include "algorithms/core/mean_coefficients.hpp"
#include "algorithms/core/solution.hpp"

/// Certified values for squared, Brier, share and log loss with any positive weights, by expanding
/// 1/W^2 or ln W as a sum of exponentials. docs/theory/error-analysis.md derives the certificates.
namespace shapcert::algorithms {

struct ExpSumNodes;

/// Both are empty when rounding in doubles could pass `epsilon`. The coefficients are those of the
/// game's size and k, and may be shared between games.
std::optional<Enclosures> exp_sum_in_doubles(const DoubleGame& game,
                                             const MeanCoefficients& coefficients, double epsilon);
std::optional<Cost> exp_sum_in_doubles_cost(const DoubleGame& game,
                                            const MeanCoefficients& coefficients, double epsilon);

/// The same in Arb balls, but not for log loss: for any range of numbers and any epsilon.
Solution exp_sum_in_balls(const games::Game& game, const games::ValueKind& value,
                          const Rational& epsilon);
Cost exp_sum_in_balls_cost(const games::Game& game, const games::ValueKind& value,
                           const Rational& epsilon);
ExpSumNodes nodes_in_balls(const games::Game& game, const games::ValueKind& value,
                           const Rational& epsilon);

Engine exp_sum_engine();

}  // namespace shapcert::algorithms
