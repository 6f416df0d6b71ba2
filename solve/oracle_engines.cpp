#include "solve/oracle_engines.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "algorithms/core/states.hpp"
#include "base/errors.hpp"
#include "base/text.hpp"
#include "oracles/oracles.hpp"

namespace shapcert::reference {
namespace {

using algorithms::Cost;
using algorithms::Request;
using games::Game;

/// Few points can still make huge fractions, when many windows have different weights.
Cost oracle_cost(const Game& game, const Rational& error) {
  const auto n = static_cast<double>(game.size());
  const double coalitions = std::exp2(n);
  double utility_bits = 0;
  double value_bits = 0;
  algorithms::for_each_part(game, error, [&](const algorithms::Part& part) {
    utility_bits = std::max(utility_bits, part.game.utility_bits);
    value_bits = std::max(value_bits, part.game.common_bits);
  });
  const double classes = game.has_classes() ? static_cast<double>(game.classes) : 0;
  const double large_sums = 1 + std::min(coalitions, coalitions * utility_bits / (1 + value_bits));
  Cost cost = algorithms::fractions_cost(n, value_bits);
  double orders = coalitions;  // Of all coalitions together: a level of b points has under e b!.
  for (const auto& level : games::tied_levels(game.levels))
    orders *=
        std::numbers::e * std::tgamma(static_cast<double>(level.size + 1)) / std::exp2(level.size);
  cost.steps += orders * (n + classes) * algorithms::gcd_steps(utility_bits) +
                n * large_sums * algorithms::gcd_steps(value_bits);
  cost.bytes += coalitions * 2 * algorithms::integer_bytes(utility_bits);
  return cost;
}

algorithms::Engine as_engine(std::string_view name, std::size_t limit,
                             Values (*oracle)(const Game&, const games::ValueKind&,
                                              std::size_t bits),
                             algorithms::Turn turn) {
  const auto plan = [=](const Game& game, const Request& request) -> algorithms::Plan {
    if (game.size() > limit) {
      throw LimitError(fmt::format("the {} oracle is limited to {} points and this game has {}; {}",
                                   name, limit, game.size(), "use " + mention("engine", "auto")));
    }
    const Rational error = game.is_logarithmic() ? algorithms::grid_error(request) : 0;
    const std::size_t bits = error == 0 ? 0 : std::max(0L, 1 - binary_exponent(error));
    const Cost cost = oracle_cost(game, error);
    algorithms::enforce(cost, request.budget, fmt::format("the {} oracle", name),
                        fmt::format("use {} with {}, or shorter numbers", mention("engine", "auto"),
                                    mention("epsilon")));
    return {cost, [&game, value = request.value, oracle, error, bits] {
              return algorithms::Solution::within(oracle(game, value, bits), error);
            }};
  };
  return {name, "every game and value", algorithms::can_be_computed, plan, turn};
}

}  // namespace

algorithms::Engine subsets_engine() {
  return as_engine("subsets", oracles::subsets_limit, oracles::subsets_within,
                   algorithms::Turn::last_resort);
}

algorithms::Engine permutations_engine() {
  return as_engine("permutations", oracles::permutations_limit, oracles::permutations_within,
                   algorithms::Turn::never);
}

}  // namespace shapcert::reference
