#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace shapcert::experiments {

/// The sizes of the experiments. docs/theory/experiments.md says which are the paper's and which
/// ours.
struct Settings {
  std::string profile = "paper";
  std::uint64_t seed = 1;
  std::size_t seeds = 5;  ///< Draws from each table.
  std::size_t k = 3;
  std::size_t train_rows = 400;
  std::size_t queries = 100;
  std::size_t permutations = 200;
  std::size_t bags = 1000;
  std::vector<std::size_t> budgets = {10, 30, 100, 300, 1000, 3000};
  std::size_t replicates = 20;
  std::size_t instances = 12;  ///< Of one draw, in E2 and in E5's check.
  std::vector<std::size_t> sizes = {50, 100, 200, 500, 1000, 2000, 5000, 10'000};
  double timing_steps = 5e9;  ///< E1 leaves out `counting` and `sweep` above this estimate.
};

/// A few seconds' worth, to try an installation or a folder of tables.
inline Settings quick_settings() {
  return {.profile = "quick",
          .seeds = 2,
          .train_rows = 100,
          .queries = 20,
          .bags = 100,
          .budgets = {10, 100, 1000},
          .replicates = 3,
          .instances = 1,
          .sizes = {12, 25, 50},
          .timing_steps = 1e7};
}

}  // namespace shapcert::experiments
