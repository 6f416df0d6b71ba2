#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "algorithms/core/double_game.hpp"
#include "algorithms/core/mean_coefficients.hpp"

/// Runs of ranks whose weights are so close that a few Taylor coefficients stand for all nodes.
/// docs/theory/blocks.md has the method and its error.
namespace shapcert::algorithms {

inline constexpr std::size_t most_block_layers = 20;
inline constexpr std::size_t most_block_terms = 7;
inline constexpr std::size_t shortest_block = 8;
inline constexpr std::size_t longest_block = 512;
/// Of a weight from its block's centre, relatively.
inline constexpr double widest_spread = 0x1p-5;
/// So many blocks of one length and shape go through the vector lanes together.
inline constexpr std::size_t batch_blocks = 8;

/// What is kept of a block's subsets of t points: a *local cell*, or with two weights one for each
/// number of heavy points. A cell has the terms of one moment after another, in a layer's order.
struct BlockShape {
  std::size_t layers = 0;                                   ///< The greatest t.
  std::array<std::uint8_t, most_block_layers + 1> terms{};  ///< By t, from 1. They never rise.
  bool has_two_weights = false;

  [[nodiscard]] std::size_t cells(std::size_t t) const { return has_two_weights ? t + 1 : 1; }
  /// Of one moment, in all its cells.
  [[nodiscard]] std::size_t coefficients() const {
    std::size_t count = 0;
    for (std::size_t t = 1; t <= layers; ++t) count += cells(t) * terms[t];
    return count;
  }
};

struct Block {
  games::Level ranks;
  double centre;
  double heavy_centre;  ///< With two weights: that of the points of the query's class.
  BlockShape shape;
  /// The coefficients of earlier blocks. Its cells are followed by those of the subsets that end a
  /// window.
  std::size_t offset = 0;
};

/// An estimate, in the steps of `Cost`, for one channel.
struct PassCost {
  double at_each_node = 0;
  double within_blocks = 0;

  [[nodiscard]] double with(std::size_t nodes) const {
    return static_cast<double>(nodes) * at_each_node + within_blocks;
  }
};

struct BlockPlan {
  std::vector<Block> blocks = {};  ///< By rank.
  std::vector<std::vector<std::uint32_t>> batches = {};
  std::size_t coefficients = 0;
  std::size_t single_points = 0;  ///< Neither tied nor in a block.
  PassCost cost = {};
};

/// Cutting the series moves the value of a point by at most `eta` times the utilities' bound times
/// its mass, and never by more than if that mass were `most_mass`.
struct BlockTolerance {
  const MeanCoefficients& coefficients;
  const std::vector<double>& masses;  ///< coefficients.masses(1, 0, ties)
  double eta;
  double most_mass;
};

/// With `smoothed`, for the weights times their shares in log loss.
BlockPlan cut_into_blocks(const DoubleGame& game, bool smoothed, const BlockTolerance& tolerance);
/// Makes each single point a block, as a pass with several directions needs.
void make_single_points_blocks(const DoubleGame& game, BlockPlan& plan);
/// What the plan would cost then.
PassCost cost_with_blocks_of_one(const BlockPlan& plan, std::size_t k);
/// Of a pass in which every point that is not tied is a step.
PassCost cost_without_blocks(const DoubleGame& game);

/// What a window's utility is off by, relative to its bound, if its points in one block keep so
/// many terms. With none, the window is dropped.
double truncation_error(double spread, std::size_t terms);

}  // namespace shapcert::algorithms
