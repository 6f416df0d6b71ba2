#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "algorithms/core/mean_coefficients.hpp"
#include "algorithms/core/wide_product.hpp"
#include "algorithms/exp_sum/kernel/steps.hpp"

namespace shapcert::algorithms {

/// Nodes go in groups of eight whatever the vector width, so all SIMD targets that fuse
/// multiplications with additions give the same bits, and so do all that do not.
inline constexpr std::size_t node_lanes = 8;

using LaneValues = std::array<double, node_lanes>;

struct NodeGroupValues {
  LaneValues nodes;
  LaneValues weights;
};

/// One group of nodes on one channel, or on several as the *directions* of a vector d. With z =
/// node times weight, a window has the utility |sum of z d|^2 2^-(sum of z), added over the nodes.
struct KernelJob {
  using Product = WideProduct;

  const Steps<double>& steps;
  std::size_t directions;
  const std::vector<double>& weights;              ///< By step.
  const std::vector<double>& residuals;            ///< By step, for single points.
  const std::vector<LevelPoints<double>>& levels;  ///< By step and direction. Empty without ties.
  const std::vector<double>& block_cells;
  const MeanCoefficients& coefficients;
  std::array<double, node_lanes> nodes;
  const std::array<double, 14>& taylor;  ///< (-ln 2)^j / j!
  double first_weight = 1;               ///< Multiplies the terms of nodes[0].
  LaneValues node_weights = {1, 1, 1, 1, 1, 1, 1, 1};
};

/// Sums over nodes, by rank or by step.
struct KernelSums {
  std::vector<double> inside;
  std::vector<double> outside_gain;  ///< Outside is the sum of these from a point's rank on.
  /// While the sums are by step: a level's own. Its `outside_gain` is then for nearer points only.
  std::vector<LevelSums<double>> levels = {};
  std::vector<double> block_gradients = {};  ///< Likewise, for the blocks' cells.
};

/// The points of a pass, by rank.
struct BlockJob {
  const BlockPlan& plan;
  const std::vector<double>& weights;
  const std::vector<std::vector<double>>& values;  ///< For each direction.
  const std::vector<double>& heavy;  ///< With two weights: 1 for a heavy point, and else 0.
  const MeanCoefficients& coefficients;
};

std::vector<double> cells_of_blocks(const BlockJob& job);
/// Sets the sums of the points in blocks, by rank.
void set_sums_in_blocks(const BlockJob& job, const std::vector<double>& gradients,
                        KernelSums& sums);

void add_node_group(const KernelJob& job, KernelSums& sums);
/// The kernel's working memory.
double kernel_bytes(std::size_t n, std::size_t k);

/// The SIMD targets that this build and this processor share, the best first.
std::vector<std::string> simd_targets();
bool simd_target_fuses(std::size_t target);

/// While one lives, the kernel runs on one of simd_targets() on this thread.
class SimdTargetScope {
 public:
  explicit SimdTargetScope(std::size_t target);
  ~SimdTargetScope();
  SimdTargetScope(const SimdTargetScope&) = delete;
  SimdTargetScope& operator=(const SimdTargetScope&) = delete;

 private:
  std::size_t outer_;
};

}  // namespace shapcert::algorithms
