#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

/// Points that are tied: equally near, so that each of their orders counts the same.
namespace shapcert::games {

/// The points first..end()-1.
struct Level {
  std::size_t first;
  std::size_t size;

  [[nodiscard]] std::size_t end() const { return first + size; }
  bool operator==(const Level&) const = default;
};

/// The levels of two points or more, nearest first.
using TiedLevels = std::vector<Level>;

/// `is_tied(point)` says whether a point is as near as the one before.
template <class IsTied>
TiedLevels tied_levels(std::size_t points, const IsTied& is_tied) {
  TiedLevels ties;
  for (std::size_t next = 1; next < points; ++next) {
    if (!is_tied(next)) continue;
    const std::size_t first = next - 1;
    while (++next < points && is_tied(next)) {
    }
    ties.push_back({first, next - first});
  }
  return ties;
}

/// From each point's level, as in Game::levels.
inline TiedLevels tied_levels(const std::vector<long>& levels) {
  return tied_levels(levels.size(), [&](std::size_t r) { return levels[r] == levels[r - 1]; });
}

/// The level that holds the point, which may be that point alone.
inline Level level_of(const TiedLevels& ties, std::size_t point) {
  const auto found = std::partition_point(ties.begin(), ties.end(),
                                          [&](const Level& level) { return level.end() <= point; });
  return found != ties.end() && found->first <= point ? *found : Level{point, 1};
}

/// From the farthest on, visits each point that is alone, and each level that is tied.
template <class Alone, class Tied>
void from_the_farthest(std::size_t points, const TiedLevels& ties, const Alone& alone,
                       const Tied& tied) {
  for (auto level = ties.rbegin();; ++level) {
    for (const std::size_t end = level == ties.rend() ? 0 : level->end(); points > end;)
      alone(--points);
    if (level == ties.rend()) return;
    tied(*level);
    points = level->first;
  }
}

}  // namespace shapcert::games
