#pragma once

#include <vector>

#include "algorithms/exp_sum/kernel.hpp"

namespace shapcert::algorithms {

/// The least weight of each step.
std::vector<double> step_weights(const Steps<double>& steps, const std::vector<double>& weights);

/// One channel through the kernel, over all its nodes. Weights, values and sums are by rank.
KernelSums channel_sums(const Steps<double>& steps, const std::vector<double>& weights,
                        const std::vector<double>& values, const MeanCoefficients& coefficients,
                        const std::vector<NodeGroupValues>& groups);

}  // namespace shapcert::algorithms
