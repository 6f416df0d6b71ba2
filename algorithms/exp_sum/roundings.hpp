#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

/// The counts of docs/theory/error-analysis.md, and the last of the arithmetic that they cover.
namespace shapcert::algorithms {

/// Of the kernel's 2^-z.
inline constexpr int decay_roundings = 6;

/// So many channels may share one pass.
inline constexpr std::size_t most_directions = 16;

/// F: what a term passes through, besides 20 roundings for each rank up to its horizon.
inline std::size_t exp_sum_roundings(std::size_t k, std::size_t node_groups, std::size_t channels) {
  // Each group adds twice to the last rank: its short windows, and its full ones.
  return 32 * k + 2 * node_groups + channels + 100;
}

/// F has this many more where so many channels may share passes.
inline std::size_t direction_roundings(std::size_t channels) {
  return channels > 1 ? 4 * std::min(channels, most_directions) : 0;
}

/// What a term may pass through besides, if its window has points in blocks of more than one.
inline std::size_t block_roundings(std::size_t k) { return 32 * k + 64; }

/// For log loss, F has this many more: the smoothed weights in z, and the nodes' own weights.
inline constexpr std::size_t logarithm_roundings = 24;

/// Adds one channel's Inside less its Outside to `values`, and their sizes to `magnitudes`.
/// `log_two` may have either sign.
template <class Number, class Sums>
void add_channel(const Sums& sums, Number channel_factor, Number step, Number log_two,
                 std::vector<Number>& values, std::vector<Number>& magnitudes) {
  using std::abs;
  const Number factor = channel_factor * step * log_two * log_two;
  Number outside = 0;
  for (std::size_t r = values.size(); r-- > 0;) {
    outside += sums.outside_gain[r];
    values[r] += factor * (sums.inside[r] - outside);
    magnitudes[r] += abs(factor) * (abs(sums.inside[r]) + abs(outside));
  }
}

}  // namespace shapcert::algorithms
