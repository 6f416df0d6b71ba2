#include "algorithms/closed_forms/engine.hpp"

#include <memory>

#include "algorithms/closed_forms/bax.hpp"
#include "algorithms/closed_forms/jia.hpp"
#include "algorithms/closed_forms/leave_one_out.hpp"
#include "algorithms/core/coefficients.hpp"
#include "base/errors.hpp"

namespace shapcert::algorithms {
namespace {

using games::Game;
using games::Kind;

bool is_leave_one_out(const games::ValueKind& value) {
  return value.name == games::ValueKind::Name::loo;
}

bool has_formula(const Outline& outline, const Request& request) {
  const auto& rules = outline.rules;
  if (is_leave_one_out(request.value)) return can_be_computed(outline, request);
  if (rules.has_payoffs()) return request.value.is_efficient() && !outline.has_ties;
  return request.value.is_shapley() &&
         (rules.kind == Kind::match || rules.is_threshold(outline.points, outline.equal_weights));
}

Values closed_form(const Game& game, const games::ValueKind& value, const Integer& grid) {
  switch (game.kind) {
    case Kind::match: return match_shapley(game, grid);
    case Kind::bin: return bin_values(game, value, grid);
    case Kind::majority:
      return (value.is_owen() ? majority_owen(game, grid) : majority_shapley(game, grid)).total();
    case Kind::soft_label: return threshold_shapley(game, grid);
    case Kind::regression:
    case Kind::jia_regression:
    case Kind::vote: break;
  }
  throw InputError("this game has no closed form");
}

Cost closed_form_cost(const Game& game, const games::ValueKind& value, const Integer& grid) {
  const auto n = static_cast<double>(game.size());
  const double bits = grid == 0 ? 1.45 * n : static_cast<double>(bit_length(grid));
  Cost cost = fractions_cost(n, bits);
  if (game.kind == Kind::bin) cost = bin_cost(game, value, grid != 0);
  if (game.kind == Kind::majority) cost = majority_cost(game, value, grid != 0);
  if (grid != 0) cost += fractions_cost(n, bits);
  return cost;
}

std::optional<DoubleEngine> match_for(const Outline& outline, const Request& request,
                                      double epsilon) {
  if (outline.rules.kind != Kind::match || !request.value.is_shapley()) return std::nullopt;
  const auto match = std::make_shared<const MatchInDoubles>(outline.points, outline.rules.k);
  if (match->largest_error() > epsilon) return std::nullopt;
  return DoubleEngine{[](const DoubleGame& game) {
                        const auto n = static_cast<double>(game.labels.size());
                        return Cost{3 * n, 20 * n};
                      },
                      [match](const DoubleGame& game) { return (*match)(game); }};
}

Plan plan_formula(const Game& game, const Request& request) {
  if (is_leave_one_out(request.value)) {
    const Rational error = game.is_logarithmic() ? grid_error(request) : 0;
    return {leave_one_out_cost(game, error),
            [&game, error] { return Solution::within(leave_one_out(game, error), error); }};
  }
  if (auto engine = request.epsilon
                        ? match_for({game, game.size(), true}, request, double_target(request))
                        : std::nullopt) {
    return plan_in_doubles(std::move(*engine), {.labels = game.labels,
                                                .query_label = game.query_label,
                                                .ties = games::tied_levels(game.levels)})
        .value();
  }
  const Cost exact = closed_form_cost(game, request.value, 0);
  if (!request.epsilon || exact.steps < negligible_steps) {
    return {exact,
            [&game, request] { return Solution::exact(closed_form(game, request.value, 0)); }};
  }
  const Integer grid = grid_for(grid_error(request) / (game.size() + 1));
  return {closed_form_cost(game, request.value, grid), [&game, request, grid] {
            return Solution::decimals(closed_form(game, request.value, grid),
                                      fraction(game.size() + 1, grid));
          }};
}

}  // namespace

Engine closed_form_engine() {
  return {"closed-form",
          "leave-one-out values, Shapley values of the match and threshold games, and Shapley and "
          "Owen values of the majority and bin games",
          has_formula,
          plan_formula,
          Turn::formula,
          match_for};
}

}  // namespace shapcert::algorithms
