#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "algorithms/core/mean_coefficients.hpp"

/// The passes of exp-sum go by steps: a point that is alone, or a whole level of tied points.
namespace shapcert::algorithms {

template <class Number>
struct Steps {
  games::TiedLevels ties = {};
  std::vector<LevelCoefficient<Number>> masses = {};  ///< As MeanCoefficients::shared_by has them.
  /// The first rank of each step, and then the end. Empty if no points are tied.
  std::vector<std::uint32_t> starts = {};

  Steps() = default;
  Steps(std::size_t points, games::TiedLevels levels, std::vector<LevelCoefficient<Number>> shared)
      : ties(std::move(levels)), masses(std::move(shared)) {
    if (ties.empty()) return;
    std::uint32_t next = 0;
    for (const auto& level : ties) {
      while (next <= level.first) starts.push_back(next++);
      next = static_cast<std::uint32_t>(level.end());
    }
    while (next <= points) starts.push_back(next++);
  }

  [[nodiscard]] std::size_t start(std::size_t step) const {
    return starts.empty() ? step : starts[step];
  }
  [[nodiscard]] games::Level level(std::size_t step) const {
    return {start(step), start(step + 1) - start(step)};
  }
  [[nodiscard]] bool is_tied(std::size_t step) const { return level(step).size > 1; }
};

/// What the kernel needs of a level's points, besides their least weight and their mean value.
template <class Number>
struct LevelPoints {
  Number square = 0;  ///< The mean square of their values,
  Number pair = 0;    ///< and the mean product of two of them.
  /// In a logarithm's term all values are 1, and so many points may have a second, greater, weight.
  std::size_t heavy = 0;
  Number heavy_weight = 0;
};

/// Sums over nodes for a level, of which every point's Inside is made.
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
