#include <memory>
#include <mutex>

#include "algorithms/exp_sum/exp_sum.hpp"
#include "algorithms/exp_sum/owen_doubles.hpp"
#include "algorithms/exp_sum/terms.hpp"
#include "base/errors.hpp"

namespace shapcert::algorithms {
namespace {

std::optional<DoubleEngine> exp_sum_for(const Outline& outline, const Request& request,
                                        double epsilon) {
  if (request.value.is_owen()) {
    return DoubleEngine{
        [=](const DoubleGame& game) {
          return game.ties.empty() ? owen_in_doubles_cost(game, epsilon) : std::nullopt;
        },
        [=](const DoubleGame& game) {
          return game.ties.empty() ? owen_in_doubles(game, {game.groups, game.k}, epsilon)
                                   : std::nullopt;
        }};
  }
  const std::size_t n = outline.points;
  const auto of_all_points = std::make_shared<std::optional<MeanCoefficients>>();
  const auto made = std::make_shared<std::once_flag>();
  const auto with_coefficients = [=, value = request.value](auto method) {
    return [=](const DoubleGame& game) {
      if (game.weights.size() != n)
        return method(game, {value, game.weights.size(), game.k}, epsilon);
      std::call_once(*made, [&] { of_all_points->emplace(value, n, game.k); });
      return method(game, of_all_points->value(), epsilon);
    };
  };
  return DoubleEngine{with_coefficients(exp_sum_in_doubles_cost),
                      with_coefficients(exp_sum_in_doubles)};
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
    return is_exp_sum(outline.rules) && request.epsilon && is_untied_or_semivalue(outline, request);
  };
  return {"exp-sum",
          "squared, Brier, share and log loss, and needs " + mention("epsilon"),
          serves,
          plan_in_doubles_or_balls,
          Turn::near_linear,
          exp_sum_for};
}

}  // namespace shapcert::algorithms
