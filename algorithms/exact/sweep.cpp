#include "algorithms/exact/sweep.hpp"

#include <cmath>
#include <numeric>

#include "algorithms/exact/additive_plan.hpp"
#include "algorithms/exact/owen.hpp"
#include "algorithms/exact/two_pass.hpp"

namespace shapcert::algorithms {
namespace {

/// A cell is the number of subsets, so adding a point changes only the state.
struct CountCells {
  static std::size_t width() { return 1; }
  static const Integer* push(std::size_t /*point*/, const Integer* cell) { return cell; }
  static const Integer& push_last(std::size_t /*point*/, const Integer* cell) { return *cell; }
  static void pull(std::size_t /*point*/, const Integer* form, Integer* total) { *total += *form; }
  static void pull_last(std::size_t /*point*/, const Integer& x, const Integer& y, Integer* total) {
    add_product(*total, x, y);
  }
  static void pull_cell(const Integer* cell, const Integer& x, Integer* total) {
    add_product(*total, *cell, x);
  }
};

}  // namespace

Values sweep(const AdditiveGame& game, const WindowCoefficients& coefficients) {
  return two_pass(game, coefficients, CountCells{});
}

Cost two_pass_cost(const AdditiveGame& game, double common_bits, double width, double moment_bits) {
  const auto sizes = layer_sizes(game);
  const Cost key = key_cost(game);
  const auto n = static_cast<double>(game.n);
  const double states = std::accumulate(sizes.begin(), sizes.end(), 0.0);
  const double closing = sizes[game.k - 1];
  const double cells = states - sizes[game.k];
  const double count_bits = std::min(n, static_cast<double>(game.k) * std::log2(n)) + moment_bits;
  const double value_bits = common_bits + game.common_bits + moment_bits;
  const double cell_steps = 2 * key.steps + width * (25 + product_steps(value_bits, count_bits) +
                                                     product_steps(value_bits, moment_bits));
  const double closing_steps = 2 * key.steps + product_steps(common_bits, game.common_bits) +
                               product_steps(value_bits, count_bits) + (width > 1 ? 100 : 0);

  Cost cost = fractions_cost(n, value_bits);
  cost.steps += n * ((cells - closing) * cell_steps + closing * closing_steps) +
                states * (800 + 3 * product_steps(game.common_bits, game.utility_bits));
  double most_own = 0;
  for (const auto& level : game.ties) {
    const auto own = level_sizes(game, level, game.k);
    most_own = std::max(most_own, std::accumulate(own.begin(), own.end(), 0.0));
    for (std::size_t t = 1; t < own.size(); ++t) {
      const double nearer = std::min(
          sizes[game.k - t],
          binomial_estimate(static_cast<double>(level.first), static_cast<double>(game.k - t)));
      cost.steps +=
          own[t] * (2 * nearer * closing_steps + static_cast<double>(level.size) * cell_steps) +
          4 * gcd_steps(common_bits);
    }
  }
  cost.bytes +=
      most_own * (key.bytes + width * (integer_bytes(value_bits) + integer_bytes(count_bits))) +
      cells * width * (integer_bytes(value_bits) + integer_bytes(count_bits)) +
      states * (key.bytes + integer_bytes(game.common_bits) + 2 * integer_bytes(game.utility_bits));
  return cost;
}

Engine sweep_engine() {
  const auto plan = [](const games::Game& game, const Request& request) {
    if (request.value.is_owen()) return plan_owen_by_states(game, request);
    const auto cost = [](const AdditiveGame& state, double bits) {
      return two_pass_cost(state, bits);
    };
    return exact_or_rounded(game, request, {sweep, cost});
  };
  const auto serves = [](const Outline& outline, const Request& request) {
    return can_be_computed(outline, request) && is_untied_or_semivalue(outline, request);
  };
  return {"sweep", "every game, and log loss only with " + mention("epsilon"), serves, plan,
          Turn::general};
}

}  // namespace shapcert::algorithms
