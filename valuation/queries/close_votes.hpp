#pragma once

#include <functional>

#include "algorithms/core/double_game.hpp"
#include "data/neighbours/neighbours.hpp"
#include "games/game.hpp"

namespace shapcert::valuation {

enum class Windows {
  all,      ///< The search for close ones takes up to N^(K - 1) steps.
  largest,  ///< Those of all players, and of all but one, in any order of their ties.
};

using Presence = std::function<bool(std::size_t rank)>;

/// Hard loss and the vote game jump where two classes weigh the same, so no bound on the weights
/// bounds their values. This makes the players' weights decide these windows as the true ones do,
/// and says whether it changed any. `game` is that of these players, and the windows are made of
/// the ranks that are `present`. Throws LimitError if the search passes `most_steps`, or if a vote
/// cannot be decided.
bool settle_votes(
    tables::Players& players, const tables::Kernel& kernel, const games::Game& game,
    Windows windows, double most_steps, const Presence& present = [](std::size_t) { return true; });

/// Marks the weights that are truly equal, and makes their doubles so, which lets sampling find
/// ties.
void mark_equal_weights(const tables::Players& players, algorithms::DoubleGame& game);

}  // namespace shapcert::valuation
