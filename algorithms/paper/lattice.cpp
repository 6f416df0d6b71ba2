#include "algorithms/paper/lattice.hpp"

#include <algorithm>

#include <memory>
#include "algorithms/core/cost.hpp"
#include "algorithms/core/losses.hpp"
#include "algorithms/paper/counting.hpp"
#include "base/cancellation.hpp"
#include "base/errors.hpp"

namespace shapcert::algorithms {
namespace {

/// The certificate shrinks with the step, so the halvings are about the bits it must lose.
void refuse_endless_halving(const Rounding& first, const Rational& epsilon) {
  const auto halvings = static_cast<double>(binary_exponent(first.certificate() / epsilon));
  const auto n = static_cast<double>(first.rounded.size());
  const double bits = halvings + static_cast<double>(bit_size(first.target_step));
  enforce({halvings * n * 8 * gcd_steps(bits), n * 8 * integer_bytes(bits)}, default_budget,
          "choosing the lattice",
          "raise " + mention("epsilon") + ", or use " + mention("engine", "auto"));
}

Plan plan_rounded(const games::Game& game, const Request& request,
                  Plan (*cheapest)(const games::Game&, const Request&)) {
  constexpr double exact_steps = 2e9;
  const Rational& epsilon = request.epsilon.value();
  auto rounding = std::make_shared<const Rounding>(choose_scales(game, epsilon));
  Plan inner = counting_engine().plan(rounding->rounded, request);
  if (inner.cost.steps <= exact_steps && inner.cost.within(request.budget)) {
    return {inner.cost, [rounding, inner] {
              return Solution::fractions(inner.run().values(), {rounding->certificate()});
            }};
  }
  // The exact fractions would be huge: keep a part of epsilon for bounded-error arithmetic.
  if (rounding->certificate() > epsilon * Rational(9, 10)) {
    rounding = std::make_shared<const Rounding>(choose_scales(game, epsilon * Rational(9, 10)));
  }
  inner = cheapest(rounding->rounded, {request.value, Rational(epsilon / 20), request.budget});
  return {inner.cost, [rounding, inner] {
            const Solution solution = inner.run();
            Values errors = solution.errors();
            for (auto& error : errors) error += rounding->certificate();
            return Solution::decimals(solution.values(), std::move(errors));
          }};
}

}  // namespace

Rational Rounding::reach() const { return largest_target + abs(rounded.query_target); }

Rational Rounding::prediction_bound() const {
  return rounded.k *
         (2 * largest_target * weight_error + largest_weight * target_error +
          weight_error * target_error) /
         least_weight;
}

Rational Rounding::certificate() const {
  return 2 * std::get<MissLoss>(definition_of(rounded.loss).formula).slope(reach()) *
         prediction_bound();
}

Rounding round_to_lattice(const games::Game& game, const Rational& weight_step,
                          const Rational& target_step) {
  Rounding result{weight_step, target_step, game, 0, 0, 0, 0, game.weights[0]};
  for (std::size_t r = 0; r < game.size(); ++r) {
    const Rational& w = game.weights[r];
    const Rational& y = game.targets[r];
    const Rational& new_w = result.rounded.weights[r] =
        std::max<Integer>(round_nearest(w / weight_step), 1) * weight_step;
    const Rational& new_y = result.rounded.targets[r] =
        round_nearest(y / target_step) * target_step;
    result.weight_error = std::max<Rational>(result.weight_error, abs(new_w - w));
    result.target_error = std::max<Rational>(result.target_error, abs(new_y - y));
    result.largest_weight = std::max({result.largest_weight, w, new_w});
    result.largest_target = std::max<Rational>({result.largest_target, abs(y), abs(new_y)});
    result.least_weight = std::min({result.least_weight, w, new_w});
  }
  return result;
}

Rounding choose_scales(const games::Game& game, const Rational& epsilon) {
  const Rational balance = largest_magnitude(game.targets) / largest_magnitude(game.weights);
  const Rational first_step = *std::min_element(game.weights.begin(), game.weights.end());
  for (Rational step = first_step;; step /= 2) {
    stop_if_cancelled();
    Rounding rounding = round_to_lattice(game, step, balance == 0 ? 1 : Rational(step * balance));
    if (rounding.certificate() <= epsilon) return rounding;
    if (step == first_step) refuse_endless_halving(rounding, epsilon);
  }
}

Engine lattice_engine(Plan (*cheapest)(const games::Game&, const Request&)) {
  const auto serves = [](const Outline& outline, const Request& request) {
    return request.value.is_shapley() && outline.rules.kind == games::Kind::regression &&
           request.epsilon && !outline.has_ties;
  };
  const auto plan = [cheapest](const games::Game& game, const Request& request) {
    return plan_rounded(game, request, cheapest);
  };
  return {"lattice", "Shapley values of the regression game, and needs " + mention("epsilon"),
          serves, plan, Turn::never};
}

}  // namespace shapcert::algorithms
