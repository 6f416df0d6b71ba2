#pragma once

#include "algorithms/core/mean_coefficients.hpp"
#include "properties/claims/support/support.hpp"

/// The engines put together from their own parts, with a mistake in one part where the mutant asks
/// for it. engine/sweep and its neighbours also take these paths with no mistake, so a mutant fails
/// for its mistake alone.
namespace shapcert::claims {

/// The values of a game, from those that `solve` gives each of its additive parts.
Values sum_of_parts(const Game& game,
                    const std::function<Values(const algorithms::AdditiveGame&)>& solve);

/// `sweep`, `windows`, `moments` or `classes`, with a slip in the coefficients. Any other engine is
/// `sweep`.
Values exact_from_parts(std::string_view engine, const GameCase& game, Mutant mutant);
/// The engine itself in an honest run, for claims that cannot afford both.
Values exact_or_slipped(std::string_view engine, const GameCase& game, Mutant mutant);

/// The coefficients in doubles, with the same slip.
algorithms::MeanCoefficients means_with_slip(const games::ValueKind& value,
                                             const algorithms::DoubleGame& game, Mutant mutant);
/// `exp-sum` in doubles, with a slip in its coefficients. Empty where the engine
/// would turn to Arb.
std::optional<algorithms::Solution> exp_sum_from_parts(const GameCase& game, Mutant mutant);

/// The nearest point's Shapley value in the threshold game, by its formula.
Rational first_threshold_value(const GameCase& game, Mutant mutant);

/// A semivalue, or the Owen value, as a sum over coalitions with a slip in their weights.
Values by_definition(const GameCase& game, Mutant mutant);

}  // namespace shapcert::claims
