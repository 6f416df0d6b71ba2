#include <algorithm>
#include <cmath>

#include "algorithms/exp_sum/channel_sums.hpp"
#include "algorithms/exp_sum/exp_sum.hpp"
#include "algorithms/exp_sum/many_classes.hpp"
#include "algorithms/exp_sum/roundings.hpp"
#include "algorithms/exp_sum/terms.hpp"
#include "base/floating_point.hpp"

namespace shapcert::algorithms {
namespace {

double largest_of(const std::vector<double>& numbers) {
  return *std::max_element(numbers.begin(), numbers.end());
}

struct Schedule {
  ExpSumLoss loss;
  std::vector<double> rounding;
  bool joins_rivals;
};

std::optional<Schedule> schedule_as(bool joins_rivals, const DoubleGame& game,
                                    const ExpSumLoss& finest, const MeanCoefficients& coefficients,
                                    double epsilon) {
  const double mass = largest_of(coefficients.masses(1, 0));
  const std::size_t groups = std::min(most_node_groups, finest.most_groups());
  const std::size_t more = finest.terms[0].is_logarithm ? logarithm_roundings : 0;
  const auto fixed =
      static_cast<double>(exp_sum_roundings(game.k, groups, finest.channels()) + more);
  const double empty =
      std::abs(game.empty_utility) + std::abs(finest.constant) + (more > 0 ? finest.bound : 0);
  auto rounding = joins_rivals
                      ? joined_rivals_rounding(coefficients, fixed, finest.bound, empty, game.ties)
                      : rounding_bounds(coefficients, fixed, finest.bound, empty, game.ties);
  const double spare = std::min(epsilon, 0x1p900) - 1.05 * largest_of(rounding);
  if (!(spare > 4 * mass * finest.utility_error())) return std::nullopt;
  ExpSumLoss loss = exp_sum_loss(game, mass > 0 ? 0.95 * spare / mass : 1);
  if (loss.most_groups() > groups || loss.bound > finest.bound ||
      mass * loss.utility_error() > 0.98 * spare)
    return std::nullopt;
  return Schedule{std::move(loss), std::move(rounding), joins_rivals};
}

std::optional<Schedule> schedule(const DoubleGame& game, const MeanCoefficients& coefficients,
                                 double epsilon) {
  const auto means = definition_of(game.loss).means;
  if (!games::traits_of(game.loss).is_logarithmic && !(means && means->squared))
    return std::nullopt;
  const ExpSumLoss finest = exp_sum_loss(game, 0);
  if (pays_to_join_rivals(game, finest.terms[0])) {
    if (auto joined = schedule_as(true, game, finest, coefficients, epsilon)) return joined;
  }
  return schedule_as(false, game, finest, coefficients, epsilon);
}

}  // namespace

std::optional<Enclosures> exp_sum_in_doubles(const DoubleGame& game,
                                             const MeanCoefficients& coefficients, double epsilon) {
  const StandardFloatingPoint mode;
  const auto plan = schedule(game, coefficients, epsilon);
  if (!plan) return std::nullopt;
  const std::size_t n = game.weights.size();
  const ExpSumLoss& loss = plan->loss;
  const double empty = coefficients.out_short[0] * (loss.constant - game.empty_utility);
  Enclosures result{std::vector<double>(n, empty), std::vector<double>(n)};
  std::vector<double>& magnitudes = result.errors;
  const Steps<double> steps(n, game.ties, coefficients.shared_by(game.ties));
  for (const ExpSumTerm& term : loss.terms) {
    const auto groups = term.node_groups();
    const auto add = [&](const KernelSums& sums, double factor) {
      add_channel(sums, factor, term.nodes.step, taylor_coefficients()[1], result.values,
                  magnitudes);
    };
    for (const auto& channel : term.channels) {
      if (plan->joins_rivals && channel.source == Channel::Source::in_class) continue;
      add(channel_sums(steps, term.weights(game), term.values(game, channel), coefficients, groups),
          channel.factor);
    }
    if (plan->joins_rivals)
      add(joined_rivals(game, steps, coefficients, groups), term.channels.back().factor);
  }
  const bool is_absolute = loss.terms[0].is_logarithm;
  if (is_absolute) magnitudes = coefficients.masses(1.001, 0, game.ties);
  const double relative = loss.eta / (is_absolute ? 1 : 1 - loss.eta) * (1 + 0x1p-40);
  for (std::size_t r = 0; r < n; ++r) {
    result.errors[r] = relative * (magnitudes[r] + plan->rounding[r]) + plan->rounding[r];
    if (!(result.errors[r] <= epsilon)) return std::nullopt;
  }
  return result;
}

std::optional<Cost> exp_sum_in_doubles_cost(const DoubleGame& game,
                                            const MeanCoefficients& coefficients, double epsilon) {
  const auto plan = schedule(game, coefficients, epsilon);
  if (!plan) return std::nullopt;
  const auto n = static_cast<double>(game.weights.size());
  const auto k = static_cast<double>(game.k);
  const double passes = plan->joins_rivals ? static_cast<double>(plan->loss.most_groups()) *
                                                 joined_rivals_passes(game)
                                           : plan->loss.passes();
  const double gains = plan->joins_rivals ? n * (k + 2) * sizeof(double) * node_lanes : 0;
  return Cost{
      n * (100 + passes * node_lanes * (2 + k)) + 2e5,
      (game.ties.empty() ? 100 : 250) * n + gains + kernel_bytes(game.weights.size(), game.k)};
}

}  // namespace shapcert::algorithms
