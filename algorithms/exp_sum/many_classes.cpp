#include "algorithms/exp_sum/many_classes.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "algorithms/core/cost.hpp"
#include "algorithms/exp_sum/channel_sums.hpp"
#include "algorithms/exp_sum/class_pairs.hpp"

namespace shapcert::algorithms {
namespace {

/// The joint pass has a term for each window that repeats at most two of its points. This bounds
/// their number, over that of the windows, for subsets of more than 2 K ranks.
double repeats(std::size_t ranks, std::size_t k) {
  const double ratio = static_cast<double>(k) / static_cast<double>(ranks - k + 1);
  const double one = static_cast<double>(ranks) * ratio * ratio / (1 - ratio);
  return 1 + one + one * one / 2;
}

/// The full windows that end within the first ranks, class by class.
void add_first_ranks(const DoubleGame& game, const Steps<double>& steps,
                     const MeanCoefficients& coefficients,
                     const std::vector<NodeGroupValues>& groups, KernelSums& sums) {
  const auto count = static_cast<long>(separate_ranks(game.k, game.ties));
  DoubleGame start{.weights = {game.weights.begin(), game.weights.begin() + count},
                   .labels = {game.labels.begin(), game.labels.begin() + count}};
  MeanCoefficients early({}, count, game.k);
  std::copy_n(coefficients.both_full.begin(), count + 1, early.both_full.begin());
  std::copy_n(coefficients.out_full.begin(), count + 1, early.out_full.begin());
  early.both_short = early.out_short = std::vector<double>(game.k);
  const auto later = std::ranges::find_if(
      game.ties, [&](const auto& level) { return std::cmp_greater_equal(level.first, count); });
  const Steps<double> first_steps(
      count, {game.ties.begin(), later},
      {steps.masses.begin(), steps.masses.begin() + (game.ties.empty() ? 0 : count)});
  for (const auto label : std::set(start.labels.begin(), start.labels.end())) {
    if (label == game.query_label) continue;
    const std::vector values(1, channel_values(start, {1, Channel::Source::in_class, label}));
    const KernelSums more =
        channel_sums(first_steps, {{}, start.weights, values, {}, early}, groups);
    for (long r = 0; r < count; ++r) {
      sums.inside[r] += more.inside[r];
      sums.outside_gain[r] += more.outside_gain[r];
    }
  }
}

}  // namespace

double joined_rivals_passes(const DoubleGame& game) {
  const auto first = static_cast<double>(separate_ranks(game.k));
  return 3 + first * first / static_cast<double>(game.weights.size());
}

bool can_join_rivals(const DoubleGame& game, const ExpSumTerm& term) {
  return term.channels.back().source == Channel::Source::in_class &&
         game.weights.size() > separate_ranks(game.k) && counts_fit(game);
}

std::vector<double> joined_rivals_rounding(const MeanCoefficients& coefficients, double fixed,
                                           double scale, double empty_scale,
                                           const games::TiedLevels& ties) {
  MeanCoefficients heavier = coefficients;
  const std::size_t n = coefficients.both_full.size() - 1;
  const std::size_t k = coefficients.both_short.size();
  // Only the points before a window's last level are repeated.
  const auto weigh = [&, separate = separate_ranks(k, ties)](games::Level level) {
    for (std::size_t h = level.first + 1; h <= level.end() && level.first >= separate; ++h) {
      heavier.both_full[h] *= repeats(level.first, k);
      heavier.out_full[h] *= repeats(level.first, k);
    }
  };
  games::from_the_farthest(
      n, ties,
      [&](std::size_t r) {
        weigh({r, 1});
      },
      weigh);
  for (std::size_t s = 1; s < k; ++s) {
    heavier.both_short[s] *= repeats(n, k);
    heavier.out_short[s] *= repeats(n, k);
  }
  auto bounds = rounding_bounds(heavier, fixed, scale, empty_scale, ties);
  for (double& bound : bounds) bound = joined_rounding_factor * bound + count_underflow;
  return bounds;
}

KernelSums joined_rivals(const DoubleGame& game, const Steps<double>& steps,
                         const MeanCoefficients& coefficients,
                         const std::vector<NodeGroupValues>& groups) {
  const std::size_t n = game.weights.size();
  KernelSums sums{std::vector<double>(n), std::vector<double>(n)};
  const CountCoefficients<double> by_count(coefficients, steps, separate_ranks(game.k, game.ties));
  ClassPairs<NodeLanes, double> pairs(game.labels, game.query_label, steps, by_count);
  const auto weights = step_weights(steps, game.weights);
  Decays<NodeLanes> points;
  for (const auto& group : groups) {
    find_decays(weights, group, points);
    pairs.add_to(points, NodeLanes(group.weights), sums);
  }
  pairs.finish(sums);
  add_first_ranks(game, steps, coefficients, groups, sums);
  return sums;
}

}  // namespace shapcert::algorithms
