#pragma once

#include "algorithms/core/cost.hpp"
#include "games/game.hpp"

namespace shapcert::reference {

/// U(all) of a game with any levels, within 2^-bits and exact where it is rational. It asks the
/// oracles for single windows, and shares no code with the engines. Throws LimitError if the
/// windows of a level are past `most_steps`, which only absolute and hard loss can be.
Rational whole_utility(const games::Game& game, std::size_t bits,
                       double most_steps = algorithms::default_budget.steps);

/// Whether the work for a level grows with the number of its windows, and not only of its points.
bool lists_tied_windows(const games::Rules& rules);

}  // namespace shapcert::reference
