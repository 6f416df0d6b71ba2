#include "algorithms/exp_sum/kernel/kernel.hpp"

#include <utility>

#include "algorithms/exp_sum/kernel/lanes.hpp"
#include "algorithms/exp_sum/terms.hpp"
#include "base/simd_targets.hpp"

// Highway compiles this file once for each SIMD target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorithms/exp_sum/kernel/kernel.cpp"
#include <hwy/foreach_target.h>

#include "algorithms/exp_sum/kernel/passes-inl.hpp"
#include "algorithms/exp_sum/kernel/within_blocks-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace shapcert::algorithms::HWY_NAMESPACE {

bool fuses() { return HWY_NATIVE_FMA != 0; }

void run_node_group(const KernelJob& job, KernelSums& sums) {
  NodeGroup<hn::CappedTag<double, node_lanes>, KernelJob, KernelSums>(job).add_to(sums);
}

using BlockLanes = WithinBlocks<hn::CappedTag<double, batch_blocks>, BlockJob>;

void run_block_cells(const BlockJob& job, double* cells) { BlockLanes(job).find_cells(cells); }

void run_block_sums(const BlockJob& job, const double* gradients, KernelSums& sums) {
  BlockLanes(job).find_sums(gradients, sums.inside.data(), sums.outside_gain.data());
}

void run_decays(const std::vector<double>& weights, const LaneValues& nodes,
                Decays<NodeLanes>& found) {
  const hn::CappedTag<double, node_lanes> tag;
  const auto taylor = taylor_coefficients();
  found.first = first_kept(weights, nodes[0]);
  for (std::size_t r = found.first; r < weights.size(); ++r) {
    for (std::size_t lane = 0; lane < node_lanes; lane += hn::Lanes(tag)) {
      const auto unclamped = Mul(LoadU(tag, nodes.data() + lane), Set(tag, weights[r]));
      const auto z = Min(unclamped, Set(tag, largest_exponent));
      StoreU(z, tag, reinterpret_cast<double*>(&found.exponents[r]) + lane);
      StoreU(decay_of(tag, z, unclamped, taylor), tag,
             reinterpret_cast<double*>(&found.decays[r]) + lane);
    }
  }
}

}  // namespace shapcert::algorithms::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shapcert::algorithms {
namespace {

HWY_EXPORT(run_node_group);
HWY_EXPORT(run_block_cells);
HWY_EXPORT(run_block_sums);
HWY_EXPORT(run_decays);
HWY_EXPORT(fuses);

struct SimdTarget {
  std::string name;
  void (*run)(const KernelJob&, KernelSums&);
  decltype(&HWY_NAMESPACE::run_block_cells) block_cells;
  decltype(&HWY_NAMESPACE::run_block_sums) block_sums;
  decltype(&HWY_NAMESPACE::run_decays) decays;
  bool fused;
};

/// Highway's own switch is global, so each target's entry is looked up once and kept.
const std::vector<SimdTarget>& available_targets() {
  static const auto targets = [] {
    std::vector<SimdTarget> found;
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
      hwy::GetChosenTarget().Update(target);
      found.push_back({hwy::TargetName(target), HWY_DYNAMIC_DISPATCH(run_node_group),
                       HWY_DYNAMIC_DISPATCH(run_block_cells), HWY_DYNAMIC_DISPATCH(run_block_sums),
                       HWY_DYNAMIC_DISPATCH(run_decays), HWY_DYNAMIC_DISPATCH(fuses)()});
    }
    hwy::GetChosenTarget().Update(hwy::SupportedTargets());
    return found;
  }();
  return targets;
}

thread_local std::size_t chosen_target = 0;

}  // namespace

void add_node_group(const KernelJob& job, KernelSums& sums) {
  available_targets().at(chosen_target).run(job, sums);
}

std::vector<double> cells_of_blocks(const BlockJob& job) {
  std::vector<double> cells(job.plan.coefficients * (2 + job.values.size()));
  if (!cells.empty()) available_targets().at(chosen_target).block_cells(job, cells.data());
  return cells;
}

void set_sums_in_blocks(const BlockJob& job, const std::vector<double>& gradients,
                        KernelSums& sums) {
  if (!gradients.empty())
    available_targets().at(chosen_target).block_sums(job, gradients.data(), sums);
}

void find_decays(const std::vector<double>& weights, const NodeGroupValues& group,
                 Decays<NodeLanes>& found) {
  found.exponents.resize(weights.size());
  found.decays.resize(weights.size());
  available_targets().at(chosen_target).decays(weights, group.nodes, found);
}

double kernel_bytes(std::size_t n, std::size_t k) {
  const std::size_t stretch = HWY_NAMESPACE::stretch_length(n, k);
  const std::size_t states = n / stretch + stretch + 4;
  return static_cast<double>((states * HWY_NAMESPACE::layer_size + stretch) * k * sizeof(double));
}

std::vector<std::string> simd_targets() {
  std::vector<std::string> names;
  for (const auto& target : available_targets()) names.push_back(target.name);
  return names;
}

bool simd_target_fuses(std::size_t target) { return available_targets().at(target).fused; }

SimdTargetScope::SimdTargetScope(std::size_t target)
    : outer_(std::exchange(chosen_target, target)) {}

SimdTargetScope::~SimdTargetScope() { chosen_target = outer_; }

}  // namespace shapcert::algorithms
#endif
