#pragma once

#include "algorithms/core/cost.hpp"
#include "games/game.hpp"

namespace shapcert::algorithms {

/// U(all) - U(all but i), for any game. Only the K nearest points and their ties change it, each by
/// letting in the next. Only log loss needs an error.
Values leave_one_out(const games::Game& game, const Rational& error = 0);
Cost leave_one_out_cost(const games::Game& game, const Rational& error = 0);

}  // namespace shapcert::algorithms
