#pragma once

#include "algorithms/exp_sum/terms.hpp"

/// The channels of Brier loss for all rival classes together.
namespace shapcert::algorithms {

/// Up to this horizon each class has its own pass, since the joint one would cancel too much.
inline std::size_t separate_ranks(std::size_t k, const games::TiedLevels& ties = {}) {
  return games::level_of(ties, 4 * k - 1).end();
}

/// The joint pass has at most this many times the roundings of a channel's.
inline constexpr int joined_rounding_factor = 2;

bool can_join_rivals(const DoubleGame& game, const ExpSumTerm& term);
/// Estimates its time, in passes of one channel without blocks.
double joined_rivals_passes(const DoubleGame& game);
/// In place of rounding_bounds.
std::vector<double> joined_rivals_rounding(const MeanCoefficients& coefficients, double fixed,
                                           double scale, double empty_scale,
                                           const games::TiedLevels& ties = {});

KernelSums joined_rivals(const DoubleGame& game, const Steps<double>& steps,
                         const MeanCoefficients& coefficients,
                         const std::vector<NodeGroupValues>& groups);

}  // namespace shapcert::algorithms
