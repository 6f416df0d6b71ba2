#pragma once

#include <functional>
#include <vector>

#include "algorithms/core/cost.hpp"
#include "base/number.hpp"

namespace shapcert::gadgets {

inline constexpr std::size_t most_items = 128;
inline constexpr std::size_t most_item_bits = 4096;
inline constexpr std::size_t most_dummies = 1000;
/// The work that a gadget may take unless the caller allows more.
inline constexpr algorithms::Cost gadget_budget{3e11, algorithms::default_budget.bytes};

/// Equal items count separately.
struct SubsetSum {
  std::vector<Integer> items;
  Integer target;

  bool operator==(const SubsetSum&) const = default;
  /// A, the sum of the items.
  [[nodiscard]] Integer total() const;
  /// Whether the target is outside 1..A, where the gadget is not defined.
  [[nodiscard]] bool is_degenerate() const { return target < 1 || target > total(); }
  [[nodiscard]] bool has_odd_target() const { return target % 2 != 0; }
};

/// Throws unless the items are positive, the target is not negative, and both are within limits.
void validate(const SubsetSum& problem);

/// Lemma 15: a new first item 1, the others doubled, and the target 2T + 1.
SubsetSum with_odd_target(const SubsetSum& problem);

/// Both search the subsets, largest items first, and know nothing of where the numbers came from.
void for_each_solution(const SubsetSum& problem,
                       const std::function<void(const std::vector<bool>& taken)>& visit);
Integer count_solutions(const SubsetSum& problem);

}  // namespace shapcert::gadgets
