#pragma once

#include "algorithms/core/additive_game.hpp"
#include "properties/claims/support/support.hpp"

/// A value is linear in the windows' utilities. Two formulas with the same coefficient for every
/// window agree on all weights, targets and losses of that size at once.
namespace shapcert::claims {

/// By window, as a bit set: its coefficient in one point's Shapley value, times N!.
using Coefficients = std::vector<long>;

/// c_N(s) N! for each s, from the oracle.
std::vector<long> oracle_size_weights(std::size_t n);

/// From the definition, over the coalitions that `includes` accepts.
Coefficients defined_coefficients(Size size, std::size_t i,
                                  const std::function<bool(Coalition)>& includes);

void require_same_coefficients(const Coefficients& got, const Coefficients& expected,
                               std::size_t i);

/// A game whose state is the window itself, and in which window T is worth B^T. B is so large
/// that each coefficient can be read off a value, so an engine's own code is checked freely.
/// `divisor` is what else the coefficients' denominators may hold.
algorithms::AdditiveGame free_game(Size size, const games::ValueKind& value,
                                   const Integer& divisor = 1);
Values free_game_truth(const algorithms::AdditiveGame& game, const games::ValueKind& value);

}  // namespace shapcert::claims
