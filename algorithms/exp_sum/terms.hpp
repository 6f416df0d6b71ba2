#pragma once

#include <optional>

#include "algorithms/core/double_game.hpp"
#include "algorithms/exp_sum/kernel/kernel.hpp"
#include "algorithms/exp_sum/nodes.hpp"

/// A loss as sums over nodes, which the passes for semivalues and for the Owen value share.
namespace shapcert::algorithms {

/// The count of node groups enters the rounding bound before it is known. Weights that span
/// 2^1200 need about 450.
inline constexpr std::size_t most_node_groups = 512;

/// (-ln 2)^j / j!
const std::array<double, 14>& taylor_coefficients();

/// Channels that have the same weights and nodes. Each gives a window the utility
/// factor step (ln 2)^2 sum over nodes of the kernel's term.
struct ExpSumTerm {
  std::vector<Channel> channels;  ///< For a logarithm there is one, whose values are all 1.
  ExpSumNodes nodes = {};
  bool is_logarithm = false;
  std::vector<double> own_weights = {};  ///< Empty for those of the game.

  [[nodiscard]] const std::vector<double>& weights(const DoubleGame& game) const {
    return own_weights.empty() ? game.weights : own_weights;
  }
  [[nodiscard]] std::vector<double> values(const DoubleGame& game, const Channel& channel) const;
  [[nodiscard]] std::vector<NodeGroupValues> node_groups() const;
};

/// The utility of a non-empty window is `constant` plus its terms.
struct ExpSumLoss {
  std::vector<ExpSumTerm> terms;
  double constant = 0;
  double bound = 0;  ///< Of the sum of the sizes of a window's terms.
  /// Of a utility. It is relative to the terms' sizes, and for logarithms absolute.
  double eta = 0;

  [[nodiscard]] std::size_t channels() const;
  [[nodiscard]] std::size_t most_groups() const;
  /// Node groups, over all channels.
  [[nodiscard]] double passes() const;
  [[nodiscard]] double utility_error() const { return terms[0].is_logarithm ? eta : eta * bound; }
};

/// Whether doubles can count this game's subsets, where the kernel takes means. Underflows then
/// come to less than `count_underflow` of the utilities' bound.
bool counts_fit(const DoubleGame& game);
inline constexpr double count_underflow = 0x1p-200;

bool is_exp_sum(const games::Rules& rules);
/// With nodes for a utility error of about `error`, or for 0 the finest that doubles can use.
ExpSumLoss exp_sum_loss(const DoubleGame& game, double error);

}  // namespace shapcert::algorithms
