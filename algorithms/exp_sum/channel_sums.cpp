#include "algorithms/exp_sum/channel_sums.hpp"

#include <algorithm>
#include <span>

#include "algorithms/exp_sum/terms.hpp"

namespace shapcert::algorithms {
namespace {

struct PowerSums {
  double values;
  double squares;
};

/// Pairwise, so that a window that ends early in a large level does not bear a rounding for each
/// point.
PowerSums power_sums(std::span<const double> values) {
  if (values.size() == 1) return {values[0], values[0] * values[0]};
  if (values.size() == 2)
    return {values[0] + values[1], values[0] * values[0] + values[1] * values[1]};
  const PowerSums first = power_sums(values.first(values.size() / 2));
  const PowerSums second = power_sums(values.subspan(values.size() / 2));
  return {first.values + second.values, first.squares + second.squares};
}

/// The points of a pass as the kernel takes them, by step.
struct SteppedPoints {
  std::vector<double> weights;
  std::vector<double> residuals;
  std::vector<LevelPoints<double>> levels;  // By step and direction, as are the sums.
  std::vector<PowerSums> sums;

  SteppedPoints(const Steps<double>& steps, const BlockJob& points)
      : weights(step_weights(steps, points.weights)),
        residuals(weights.size()),
        levels(steps.ties.empty() ? 0 : weights.size() * points.values.size()),
        sums(levels.size()) {
    for (std::size_t step = 0; step < weights.size(); ++step) {
      const auto [first, size] = steps.level(step);
      residuals[step] = points.values[0][first];
      if (!steps.is_tied(step)) continue;
      const auto b = static_cast<double>(size);
      const std::size_t own = step * points.values.size();
      for (std::size_t d = 0; d < points.values.size(); ++d) {
        const auto [total, squares] = sums[own + d] = power_sums({&points.values[d][first], size});
        levels[own + d] = {total / b, squares / b, (total * total - squares) / (b * (b - 1))};
      }
      for (const double weight : std::span(&points.weights[first], size)) {
        if (weight == weights[step]) continue;
        ++levels[own].heavy;
        levels[own].heavy_weight = weight;
      }
    }
  }
};

/// `weights`, `values`, `levels` and the result are by step.
KernelSums over_all_nodes(const Steps<double>& steps, const BlockJob& channel,
                          const std::vector<double>& weights, const std::vector<double>& values,
                          const std::vector<LevelPoints<double>>& levels,
                          const std::vector<NodeGroupValues>& groups) {
  const std::vector<double> cells = cells_of_blocks(channel);
  KernelSums sums{std::vector<double>(weights.size()), std::vector<double>(weights.size()),
                  std::vector<LevelSums<double>>(levels.size()), std::vector<double>(cells.size())};
  for (const auto& group : groups) {
    add_node_group({steps, channel.values.size(), weights, values, levels, cells,
                    channel.coefficients, group.nodes, taylor_coefficients(), 1, group.weights},
                   sums);
  }
  return sums;
}

void add_insides(const LevelSums<double>& found, const PowerSums& all,
                 std::span<const double> values, double* inside) {
  const auto b = static_cast<double>(values.size());
  const double per_point = 1 / b;
  const double per_other = 1 / (b - 1);
  const double per_pair = b > 2 ? 1 / ((b - 1) * (b - 2)) : 0;
  for (const double value : values) {
    const double total = all.values - value;
    const double squares = all.squares - value * value;
    *inside++ += per_point * found.inside_of(value, total * per_other, squares * per_other,
                                             (total * total - squares) * per_pair);
  }
}

}  // namespace

std::vector<double> step_weights(const Steps<double>& steps, const std::vector<double>& weights) {
  if (steps.starts.empty()) return weights;
  std::vector<double> least(steps.starts.size() - 1);
  for (std::size_t step = 0; step < least.size(); ++step) {
    const Block* const block = steps.block(step);
    const auto own = std::span(weights).subspan(steps.start(step), steps.level(step).size);
    least[step] = block != nullptr ? block->centre : std::ranges::min(own);
  }
  return least;
}

KernelSums channel_sums(const Steps<double>& steps, const BlockJob& points,
                        const std::vector<NodeGroupValues>& groups) {
  const auto& weights = points.weights;
  const auto& values = points.values;
  if (steps.starts.empty()) return over_all_nodes(steps, points, weights, values[0], {}, groups);
  const SteppedPoints channel(steps, points);
  const KernelSums by_step =
      over_all_nodes(steps, points, channel.weights, channel.residuals, channel.levels, groups);
  KernelSums sums{std::vector<double>(weights.size()), std::vector<double>(weights.size())};
  set_sums_in_blocks(points, by_step.block_gradients, sums);
  for (std::size_t step = 0; step < channel.weights.size(); ++step) {
    const games::Level level = steps.level(step);
    if (!steps.is_tied(step)) {
      // A block's own entries are 0, but for the short windows at the last step.
      sums.inside[level.first] += by_step.inside[step];
      sums.outside_gain[level.end() - 1] += by_step.outside_gain[step];
      continue;
    }
    const std::size_t own = step * values.size();
    const LevelSums<double>& found = by_step.levels[own];
    sums.outside_gain[level.end() - 1] = found.own_outside;
    if (level.first > 0) sums.outside_gain[level.first - 1] += by_step.outside_gain[step];
    const std::size_t heavy = channel.levels[own].heavy;
    for (std::size_t d = 0; d < values.size() && heavy == 0; ++d)
      add_insides(by_step.levels[own + d], channel.sums[own + d],
                  {&values[d][level.first], level.size}, &sums.inside[level.first]);
    for (std::size_t r = level.first; r < level.end() && heavy > 0; ++r) {
      sums.inside[r] = weights[r] == channel.weights[step]
                           ? found.inside[0] / static_cast<double>(level.size - heavy)
                           : found.inside[1] / static_cast<double>(heavy);
    }
  }
  return sums;
}

}  // namespace shapcert::algorithms
