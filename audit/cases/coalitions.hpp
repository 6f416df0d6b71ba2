#pragma once

#include <utility>

#include "audit/cases/case.hpp"

namespace shapcert::audit {

/// What is asked of a valuator's own game where its coalitions are too many to list.
struct Coalitions {
  /// For each pair, this many coalitions with its first row are each followed by the same with the
  /// second in its place.
  static constexpr std::size_t swaps = 3;

  /// The empty set, all rows, and then the swaps of each pair.
  std::vector<Order> listed;
  std::vector<std::pair<std::size_t, std::size_t>> equal_rows;
};

/// Whether the request has `coalitions`. Otherwise an own game reports all of them.
inline bool names_coalitions(const Case& test) {
  return test.lists_coalitions && test.size() > most_enumerated_rows;
}
Coalitions coalitions_of(const Case& test);

}  // namespace shapcert::audit
