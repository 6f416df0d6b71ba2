#include "algorithms/exact/additive_plan.hpp"

#include <algorithm>

#include "algorithms/core/states.hpp"

namespace shapcert::algorithms {
namespace {

using games::Game;

/// A part's game and the grid of its coefficients, for an error of at most `error` (0 for none).
/// Half goes to the utilities, and half to the coefficients.
std::pair<AdditiveGame, Integer> within_error(const AdditiveGame& game, const Rational& error) {
  if (error == 0) return {game, 0};
  AdditiveGame rounded = with_utilities_on_grid(game, grid_for(error / 2));
  Integer grid = coefficient_grid(game.n, game.k, rounded.utility_bound, error / 2);
  return {std::move(rounded), std::move(grid)};
}

Plan plan_parts(const Game& game, const games::ValueKind& value, const Rational& error,
                AdditiveEngine engine) {
  const Rational each = game.is_logarithmic() ? Rational(error / 2) : error;
  Cost cost;
  for_each_part(game, each, [&](const Part& part) {
    const auto [state, grid] = within_error(part.game, each);
    Cost work = engine.cost(state, grid == 0 ? common_coefficient_bits(value, state.n, state.ties)
                                             : static_cast<double>(bit_length(grid)));
    const Cost coefficients = coefficient_cost(value, state.n, state.k, grid != 0);
    cost += {work.steps + coefficients.steps, work.bytes + coefficients.bytes};
  });
  return {cost, [&game, value, error, each, engine] {
            Values values(game.size());
            for_each_part(game, each, [&](const Part& part) {
              const auto [state, grid] = within_error(part.game, each);
              Values shares =
                  engine.run(state, window_coefficients(value, state.n, state.k, grid, state.ties));
              for (std::size_t j = 0; j < shares.size(); ++j) {
                Rational& total = values[part.points[j]];
                if (part.share != 1) shares[j] *= part.share;
                if (total != 0) shares[j] += total;
                total = std::move(shares[j]);
              }
            });
            return Solution::within(std::move(values), error);
          }};
}

}  // namespace

Cost coefficient_cost(const games::ValueKind& value, std::size_t n, std::size_t k, bool on_grid) {
  const double bits = coefficient_bits(value, n, k);
  return {static_cast<double>(n) * (500 + bits / 4),
          4 * static_cast<double>(n) * integer_bytes(on_grid ? std::min(bits, 256.0) : bits)};
}

Plan exact_or_rounded(const Game& game, const Request& request,
                      const std::function<Plan(const Rational& error)>& plan_within) {
  if (game.is_logarithmic()) return plan_within(grid_error(request));
  Plan exact = plan_within(0);
  if (!request.epsilon || exact.cost.steps < negligible_steps) return exact;
  Plan rounded = plan_within(grid_error(request));
  const bool keep = exact.cost.within(request.budget) && exact.cost.steps < rounded.cost.steps;
  return keep ? exact : rounded;
}

Plan exact_or_rounded(const Game& game, const Request& request, AdditiveEngine engine) {
  return exact_or_rounded(game, request, [&](const Rational& error) {
    return plan_parts(game, request.value, error, engine);
  });
}

}  // namespace shapcert::algorithms
