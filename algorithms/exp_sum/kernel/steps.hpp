#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "algorithms/core/mean_coefficients.hpp"
#include "algorithms/exp_sum/kernel/blocks.hpp"

/// The passes of exp-sum go by steps: a point that is alone, a level of tied points, or a block.
namespace shapcert::algorithms {

template <class Number>
struct Steps {
  games::TiedLevels ties = {};
  std::vector<LevelCoefficient<Number>> masses = {};  ///< As MeanCoefficients::shared_by has them.
  /// The first rank of each step, and then the end. Empty if every point is a step.
  std::vector<std::uint32_t> starts = {};
  std::vector<const Block*> blocks = {};  ///< By step, if there are any.
  std::size_t points = 0;

  Steps() = default;
  Steps(std::size_t count, games::TiedLevels levels, std::vector<LevelCoefficient<Number>> shared)
      : ties(std::move(levels)), masses(std::move(shared)), points(count) {
    use_blocks({});
  }

  /// In place of any earlier ones. They must outlive their use here.
  void use_blocks(std::span<const Block> found) {
    starts.clear();
    blocks.clear();
    if (ties.empty() && found.empty()) return;
    auto level = ties.begin();
    auto block = found.begin();
    for (std::size_t next = 0; next < points;) {
      starts.push_back(static_cast<std::uint32_t>(next));
      const bool starts_block = block != found.end() && block->ranks.first == next;
      if (!found.empty()) blocks.push_back(starts_block ? &*block : nullptr);
      if (starts_block) {
        next = block++->ranks.end();
      } else {
        next = level != ties.end() && level->first == next ? level++->end() : next + 1;
      }
    }
    starts.push_back(static_cast<std::uint32_t>(points));
  }

  [[nodiscard]] std::size_t start(std::size_t step) const {
    return starts.empty() ? step : starts[step];
  }
  [[nodiscard]] games::Level level(std::size_t step) const {
    return {start(step), start(step + 1) - start(step)};
  }
  [[nodiscard]] const Block* block(std::size_t step) const {
    return blocks.empty() ? nullptr : blocks[step];
  }
  [[nodiscard]] bool is_tied(std::size_t step) const {
    return level(step).size > 1 && block(step) == nullptr;
  }
};

/// What the kernel needs of a level's points, in one direction, besides their least weight.
template <class Number>
struct LevelPoints {
  Number mean = 0;    ///< Of their values,
  Number square = 0;  ///< their mean square,
  Number pair = 0;    ///< and the mean product of two of them.
  /// In a logarithm's term all values are 1, and so many points may have a second, greater, weight.
  std::size_t heavy = 0;
  Number heavy_weight = 0;
};

/// Sums over nodes for a level and a direction, of which every point's Inside is made.
template <class Number>
struct LevelSums {
  /// The factors in inside_of. With two weights, the sums over the light and over the heavy points.
  std::array<Number, 6> inside = {};
  Number own_outside = 0;

  /// Times the level's size, for a point with this value. The rest are means over the other points.
  [[nodiscard]] Number inside_of(Number value, Number mean, Number square, Number pair) const {
    return (inside[0] + inside[1] * value + inside[2] * mean) +
           (inside[3] * (value * value) + inside[4] * (Number(2) * value * mean + square) +
            inside[5] * pair);
  }
};

/// What the means of a level, or of all its points but one, are off by: in roundings of the largest
/// value for a mean, and of its square for the others. Its sums are taken pairwise.
inline constexpr int level_mean_roundings = 27;
inline constexpr int level_square_roundings = 54;

/// The chance that s of the first level.end() points, at random, hold t of the level's. It fills in
/// each t that can be, within 4 min(s, level.size) roundings.
template <class Product, class Number>
void fill_level_chances(games::Level level, std::size_t s, Number* chances) {
  const auto real = [](std::size_t count) {
    return Number(static_cast<double>(static_cast<long>(count)));
  };
  const auto [a, b] = level;
  // At the least t, two sets miss each other.
  const auto [fewer, more] = s <= a ? std::pair(std::min(s, b), std::max(s, b))
                                    : std::pair(std::min(a + b - s, a), std::max(a + b - s, a));
  Product chance;
  for (std::size_t j = 0; j < fewer; ++j) chance *= real(a + b - more - j) / real(a + b - j);
  for (std::size_t t = s - std::min(s, a);; ++t) {
    chances[t] = chance.times(1);
    if (t == std::min(s, b)) return;
    chance *= real((b - t) * (s - t)) / real((t + 1) * (a + t + 1 - s));
  }
}

}  // namespace shapcert::algorithms
