#include <algorithm>
#include <memory>

#include "algorithms/exp_sum/exp_sum.hpp"
#include "algorithms/exp_sum/owen_doubles.hpp"
#include "algorithms/exp_sum/terms.hpp"
#include "base/errors.hpp"

namespace shapcert::algorithms {
namespace {

std::optional<DoubleEngine> exp_sum_for(const Outline& outline, const Request& request,
                                        double epsilon) {
  if (request.value.is_owen()) {
    return DoubleEngine{[=](const DoubleGame& game) { return owen_in_doubles_cost(game, epsilon); },
                        [=](const DoubleGame& game) {
                          return owen_in_doubles(game, {game.groups, game.k}, epsilon);
                        }};
  }
  // The coefficients are those of one size.
  if (!outline.all_play) return std::nullopt;
  const std::size_t n = outline.points;
  const auto shared =
      std::make_shared<const MeanCoefficients>(request.value, n, std::min(outline.rules.k, n));
  const auto on_full_games = [=](auto method) {
    return [=](const DoubleGame& game) {
      return game.weights.size() == n ? method(game, *shared, epsilon) : std::nullopt;
    };
  };
  return DoubleEngine{on_full_games(exp_sum_in_doubles_cost), on_full_games(exp_sum_in_doubles)};
}

Plan plan_in_doubles_or_balls(const games::Game& game, const Request& request) {
  if (auto rounded = as_doubles(game)) {
    auto engine = exp_sum_for({game, game.size(), false}, request, double_target(request));
    if (auto plan = plan_in_doubles(std::move(engine.value()), std::move(*rounded))) return *plan;
  }
  if (request.value.is_owen() || game.is_logarithmic()) {
    throw LimitError(
        "for log loss and the Owen value it works in doubles, which cannot reach this error or "
        "count so many subsets");
  }
  const Rational target = before_printing(request.epsilon.value());
  return {exp_sum_in_balls_cost(game, request.value, target),
          [&game, request, target] { return exp_sum_in_balls(game, request.value, target); }};
}

}  // namespace

Engine exp_sum_engine() {
  const auto serves = [](const Outline& outline, const Request& request) {
    return is_exp_sum(outline.rules) && request.epsilon;
  };
  return {"exp-sum",
          "squared, Brier, share and log loss, and needs " + mention("epsilon"),
          serves,
          plan_in_doubles_or_balls,
          Turn::near_linear,
          exp_sum_for};
}

}  // namespace shapcert::algorithms
