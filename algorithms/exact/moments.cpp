#include "algorithms/exact/moments.hpp"

#include <algorithm>

#include "algorithms/core/states.hpp"
#include "algorithms/exact/additive_plan.hpp"
#include "algorithms/exact/owen.hpp"
#include "algorithms/exact/sweep.hpp"
#include "algorithms/exact/two_pass.hpp"
#include "base/errors.hpp"

namespace shapcert::algorithms {
namespace {

using games::Game;

/// For a QuadraticForm, a forward cell is (count, sum of X, sum of Q(X)) over its subsets.
class MomentCells {
 public:
  using Point = QuadraticForm::Point;

  MomentCells(std::size_t coordinates, std::vector<Point> points)
      : points_(std::move(points)), last_(coordinates + 1), pushed_(coordinates + 2) {}

  [[nodiscard]] std::size_t width() const { return last_ + 1; }

  const Integer* push(std::size_t point, const Integer* cell) {
    std::copy_n(cell, last_, pushed_.begin());
    for (const auto& entry : points_[point].entries) {
      add_product(pushed_[entry.coordinate], entry.step, cell[0]);
    }
    push_last(point, cell);
    return pushed_.data();
  }

  const Integer& push_last(std::size_t point, const Integer* cell) {
    Integer& result = pushed_[last_] = cell[last_];
    add_product(result, points_[point].square, cell[0]);
    for (const auto& entry : points_[point].entries) {
      add_product(result, entry.slope, cell[entry.coordinate]);
    }
    return result;
  }

  void pull(std::size_t point, const Integer* form, Integer* total) const {
    for (std::size_t j = 0; j < last_; ++j) total[j] += form[j];
    for (const auto& entry : points_[point].entries) {
      add_product(total[0], entry.step, form[entry.coordinate]);
    }
    pull_square(point, form[last_], total);
  }

  void pull_last(std::size_t point, const Integer& x, const Integer& y, Integer* total) {
    product_ = x * y;
    pull_square(point, product_, total);
  }

  /// Every slope is twice its step, so Q(X + Y) = Q(X) + 2 X . Y + Q(Y).
  void pull_cell(const Integer* cell, const Integer& x, Integer* total) {
    add_product(total[0], x, cell[last_]);
    add_product(total[last_], x, cell[0]);
    product_ = 2 * x;
    for (std::size_t j = 1; j < last_; ++j) add_product(total[j], product_, cell[j]);
  }

 private:
  void pull_square(std::size_t point, const Integer& coefficient, Integer* total) const {
    total[last_] += coefficient;
    add_product(total[0], points_[point].square, coefficient);
    for (const auto& entry : points_[point].entries) {
      add_product(total[entry.coordinate], entry.slope, coefficient);
    }
  }

  std::vector<Point> points_;
  std::size_t last_;
  std::vector<Integer> pushed_;
  Integer product_;
};

/// A game whose state is the window's weight, and whose utility is to be multiplied by Q.
struct MomentGame {
  AdditiveGame weight_state;
  QuadraticForm form;
};

/// With X the sum of the window's targets, the utility is -(X^2 - 2 K y0 X)/K^2, less a constant.
MomentGame jia_moment_game(const Game& game) {
  Values numbers = game.targets;
  numbers.emplace_back(game.query_target * game.k);
  const auto [counts, unit] = as_multiples(numbers);
  const Rational scale = -unit * unit / game.k / game.k;
  QuadraticForm form{{}, 1, scale};
  for (std::size_t r = 0; r < game.size(); ++r) {
    const Integer& t = counts[r];
    form.points.push_back({{{1, t, 2 * t}}, t * (t - 2 * counts.back())});
  }
  AdditiveGame state{
      game.size(), std::min(game.k, game.size()), {std::vector<Integer>(game.size())}};
  state.utility = [scale](std::size_t, const State&) { return Rational(scale); };
  state.utility_bits = static_cast<double>(bit_size(scale));
  state.ties = games::tied_levels(game.levels);
  return {std::move(state), std::move(form)};
}

MomentGame moment_game(const Game& game) {
  if (game.kind == games::Kind::jia_regression) return jia_moment_game(game);
  const LossDefinition loss = definition_of(game.loss);
  if (loss.quadratic == nullptr) throw InputError("the moments engine needs a quadratic loss");
  AdditiveGame state{game.size(), std::min(game.k, game.size())};
  QuadraticForm form =
      loss.quadratic(game, state.steps.emplace_back(as_multiples(game.weights).counts));
  state.utility = [scale = form.scale, exponent = loss.weight_power](
                      std::size_t, const State& weight) -> Rational {
    return scale / power(weight[0], exponent);
  };
  state.empty_utility = empty_utility(game);
  state.ties = games::tied_levels(game.levels);
  state.utility_bits = static_cast<double>(bit_size(form.scale) + bit_size(state.empty_utility));
  return {std::move(state), std::move(form)};
}

/// Only the utilities of Jia's game have a short denominator, so only there does a grid pay.
Plan plan_moments(const Game& game, const games::ValueKind& value, const Rational& error) {
  const std::size_t n = game.size();
  const std::size_t k = std::min(game.k, n);
  const Rational reach = largest_magnitude(game.targets) + abs(game.query_target);
  const Integer grid = coefficient_grid(n, k, 1 + reach * reach, error);
  const auto ties = games::tied_levels(game.levels);
  Cost cost = moments_cost(game, grid == 0 ? common_coefficient_bits(value, n, ties)
                                           : static_cast<double>(bit_length(grid)));
  cost.bytes += coefficient_cost(value, n, k, grid != 0).bytes;
  return {cost, [&game, value, k, grid, error, ties] {
            return Solution::within(
                moments(game, window_coefficients(value, game.size(), k, grid, ties)), error);
          }};
}

}  // namespace

Values moments(const Game& game, const WindowCoefficients& coefficients) {
  auto [state, form] = moment_game(game);
  return two_pass(state, coefficients, MomentCells(form.coordinates, std::move(form.points)));
}

Cost moments_cost(const Game& game, double common_bits) {
  auto [state, form] = moment_game(game);
  state.common_bits = state.utility_bits + 2 * window_weight_lcm_bits(state.steps[0], state.k);
  std::size_t moment_bits = 0;
  for (const auto& point : form.points) {
    moment_bits = std::max(moment_bits, bit_length(point.square));
  }
  return two_pass_cost(state, common_bits, static_cast<double>(form.coordinates + 2),
                       static_cast<double>(moment_bits));
}

Engine moments_engine() {
  const auto serves = [](const Outline& outline, const Request& request) {
    return (has_quadratic_loss(outline.rules) ||
            outline.rules.kind == games::Kind::jia_regression) &&
           is_untied_or_semivalue(outline, request);
  };
  const auto plan = [](const Game& game, const Request& request) {
    if (request.value.is_owen()) return plan_owen_by_moments(game, request);
    const auto within = [&](const Rational& error) {
      return plan_moments(game, request.value, error);
    };
    return game.has_loss() ? within(0) : exact_or_rounded(game, request, within);
  };
  return {"moments", "squared, Brier and share loss, and Jia's regression game", serves, plan,
          Turn::one_coordinate};
}

}  // namespace shapcert::algorithms
