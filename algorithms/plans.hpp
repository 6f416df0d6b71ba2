#pragma once

#include "algorithms/engines.hpp"

/// How each engine prices and runs a request that it serves.
namespace shapcert::algorithms {

Plan plan_closed_form(const games::Game& game, const Request& request);
Plan plan_exp_sum(const games::Game& game, const Request& request);
Plan plan_moments(const games::Game& game, const Request& request);
Plan plan_sweep(const games::Game& game, const Request& request);
Plan plan_windows(const games::Game& game, const Request& request);
Plan plan_counting(const games::Game& game, const Request& request);
Plan plan_lattice(const games::Game& game, const Request& request);

}  // namespace shapcert::algorithms
