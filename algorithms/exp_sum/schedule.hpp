#pragma once

#include <optional>
#include <vector>

#include "algorithms/core/solution.hpp"
#include "algorithms/exp_sum/kernel/blocks.hpp"
#include "algorithms/exp_sum/terms.hpp"

namespace shapcert::algorithms {

/// How exp-sum values one game in doubles, and what is known of its errors beforehand.
struct ExpSumSchedule {
  ExpSumLoss loss = {};
  std::vector<BlockPlan> blocks = {};  ///< For each term.
  bool joins_rivals = false;
  std::size_t directions = 1;  ///< So many channels share a pass, and the rest the last one.
  /// By rank: the bound for rounding and for the blocks' truncation.
  std::vector<double> known_errors;
  double steps = 0;  ///< An estimate of the passes' time.
};

/// Empty when rounding in doubles could pass `epsilon`.
std::optional<ExpSumSchedule> schedule_exp_sum(const DoubleGame& game,
                                               const MeanCoefficients& coefficients,
                                               double epsilon);

Enclosures run_exp_sum(const DoubleGame& game, const MeanCoefficients& coefficients,
                       const ExpSumSchedule& schedule);

}  // namespace shapcert::algorithms
