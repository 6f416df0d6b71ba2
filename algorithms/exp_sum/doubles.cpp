#include <algorithm>
#include <cmath>

#include "algorithms/exp_sum/channel_sums.hpp"
#include "algorithms/exp_sum/exp_sum.hpp"
#include "algorithms/exp_sum/many_classes.hpp"
#include "algorithms/exp_sum/roundings.hpp"
#include "algorithms/exp_sum/schedule.hpp"
#include "base/floating_point.hpp"

namespace shapcert::algorithms {

Enclosures run_exp_sum(const DoubleGame& game, const MeanCoefficients& coefficients,
                       const ExpSumSchedule& schedule) {
  const std::size_t n = game.weights.size();
  const ExpSumLoss& loss = schedule.loss;
  const double empty = coefficients.out_short[0] * (loss.constant - game.empty_utility);
  Enclosures result{std::vector<double>(n, empty), std::vector<double>(n)};
  std::vector<double>& magnitudes = result.errors;
  Steps<double> steps(n, game.ties, coefficients.shared_by(game.ties));
  for (std::size_t at = 0; at < loss.terms.size(); ++at) {
    const ExpSumTerm& term = loss.terms[at];
    const auto groups = term.node_groups();
    const auto add = [&](const KernelSums& sums, double factor) {
      add_channel(sums, factor, term.nodes.step, taylor_coefficients()[1], result.values,
                  magnitudes);
    };
    if (schedule.joins_rivals)
      add(joined_rivals(game, steps, coefficients, groups), term.channels.back().factor);
    const BlockPlan& plan = schedule.blocks[at];
    steps.use_blocks(plan.blocks);
    const auto heavy = term.own_weights.empty()
                           ? std::vector<double>()
                           : channel_values(game, {1, Channel::Source::in_class, game.query_label});
    // The rivals' channels come after that of the query's class.
    const std::size_t count = schedule.joins_rivals ? 1 : term.channels.size();
    for (std::size_t first = 0; first < count; first += schedule.directions) {
      std::vector<std::vector<double>> values;
      for (std::size_t c = first; c < std::min(count, first + schedule.directions); ++c)
        values.push_back(term.values(game, term.channels[c]));
      add(channel_sums(steps, {plan, term.weights(game), values, heavy, coefficients}, groups),
          term.channels[first].factor);
    }
  }
  const bool is_absolute = loss.terms[0].is_logarithm;
  if (is_absolute) magnitudes = coefficients.masses(1.001, 0, game.ties);
  const double relative = loss.eta / (is_absolute ? 1 : 1 - loss.eta) * (1 + 0x1p-40);
  const std::vector<double>& known = schedule.known_errors;
  for (std::size_t r = 0; r < n; ++r)
    result.errors[r] = relative * (magnitudes[r] + known[r]) + known[r];
  return result;
}

std::optional<Enclosures> exp_sum_in_doubles(const DoubleGame& game,
                                             const MeanCoefficients& coefficients, double epsilon) {
  const StandardFloatingPoint mode;
  const auto schedule = schedule_exp_sum(game, coefficients, epsilon);
  if (!schedule) return std::nullopt;
  Enclosures result = run_exp_sum(game, coefficients, *schedule);
  if (!std::ranges::all_of(result.errors, [&](double error) { return error <= epsilon; }))
    return std::nullopt;
  return result;
}

std::optional<Cost> exp_sum_in_doubles_cost(const DoubleGame& game,
                                            const MeanCoefficients& coefficients, double epsilon) {
  const auto schedule = schedule_exp_sum(game, coefficients, epsilon);
  if (!schedule) return std::nullopt;
  const auto n = static_cast<double>(game.weights.size());
  const auto k = static_cast<double>(game.k);
  const double gains = schedule->joins_rivals ? n * (k + 2) * sizeof(double) * node_lanes : 0;
  const auto directions = static_cast<double>(schedule->directions);
  const auto cells = static_cast<double>(2 * schedule->blocks[0].coefficients * sizeof(double));
  const double by_rank = (game.ties.empty() ? 90 + 10 * directions : 150 + 100 * directions) * n;
  const double by_moment = cells + kernel_bytes(game.weights.size(), game.k) / 3;
  return Cost{40 * n + schedule->steps + 2e5, by_rank + gains + (2 + directions) * by_moment};
}

}  // namespace shapcert::algorithms
