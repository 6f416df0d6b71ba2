#pragma once

#include <vector>

#include "algorithms/exp_sum/kernel.hpp"

namespace shapcert::algorithms {

/// The least weight of each step, or its centre if it is a block.
std::vector<double> step_weights(const Steps<double>& steps, const std::vector<double>& weights);

/// One channel through the kernel, over all its nodes. The steps use the channel's blocks, and the
/// sums are by rank.
KernelSums channel_sums(const Steps<double>& steps, const BlockJob& points,
                        const std::vector<NodeGroupValues>& groups);

}  // namespace shapcert::algorithms
