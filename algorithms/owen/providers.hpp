#pragma once

#include <cstddef>
#include <vector>

namespace shapcert::algorithms {

/// Where the groups of a game lie among its ranks. It is all that the Owen value's passes need of
/// them (docs/theory/engines.md).
struct Providers {
  /// For 1 <= k <= the number of points.
  Providers(const std::vector<long>& groups, std::size_t k);

  /// A rank up to which its group has at most K points. Only there do the others' factors change.
  struct Event {
    std::size_t rank;
    std::size_t others;  ///< The other groups that have begun.
  };

  std::size_t k;
  std::vector<std::vector<std::size_t>> members;
  std::vector<std::size_t> group;  ///< Of each point.
  std::vector<std::size_t> count;  ///< Of its group's points up to it, and with it.
  std::vector<Event> events;
  /// For each point, the events after it and before its group's next point. After a group's last
  /// point they include `events.size()`, which stands for the windows of fewer than K points.
  std::vector<std::size_t> stretch_begin;
  std::vector<std::size_t> stretch_end;
  std::size_t largest = 0;  ///< The size of a group.

  /// Estimates how often a factor enters a product.
  [[nodiscard]] double factor_uses() const;
};

}  // namespace shapcert::algorithms
