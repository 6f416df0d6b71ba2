#pragma once

#include <vector>

#include "algorithms/exp_sum/kernel/kernel.hpp"

namespace shapcert::algorithms {

/// The least weight of each step, or its centre if it is a block.
std::vector<double> step_weights(const Steps<double>& steps, const std::vector<double>& weights);

/// One pass of the kernel over all its nodes. The steps use the blocks of `points`, and the
/// sums are by rank.
KernelSums channel_sums(const Steps<double>& steps, const BlockJob& points,
                        const std::vector<NodeGroupValues>& groups);

}  // namespace shapcert::algorithms
