#pragma once

#include <bitset>
#include <initializer_list>

#include "audit/cases/case.hpp"

namespace shapcert::audit {

/// What a fault may need of a case. Shrinking removes those that it does not need and adds none, so
/// those that are left tell one fault from another.
enum class Hazard {
  n_below_k,
  large_k,
  several_queries,
  dimensions,
  unequal_weights,
  zero_distance,
  at_radius,
  large_offset,
  many_rows,
  many_classes,
  many_features,
  equal_distances,
  unlike_ties,
  rising_weights,
  zero_weight,
  after_other_k,
  after_other_labels,
};
using Hazards = std::bitset<32>;

Hazards hazards(std::initializer_list<Hazard> listed);
Hazards hazards_of(const Case& test);
/// Those that the case's places have: a distance of 0, a row at the radius, a large offset, a tie.
std::size_t count_edges(const Case& test);

inline bool includes(Hazards all, Hazards some) { return (all & some) == some; }

/// How large a case is.
struct Extent {
  std::size_t rows = 0;
  std::size_t queries = 0;
  std::size_t classes = 0;  ///< 0 if its targets are numbers.
  std::size_t features = 0;

  [[nodiscard]] bool reaches(const Extent& other) const;
  /// Grows until it reaches the other.
  void cover(const Extent& other);
};
Extent extent_of(const Case& test);

/// By TagId.
using TagSet = std::bitset<64>;

/// All that a diagnosis can say of a case.
struct Features {
  Hazards hazards = {};
  Extent extent = {};
  TagSet tags = {};  ///< Those whose feature it has, whichever it was drawn for.
};
Features features_of(const Case& test);

}  // namespace shapcert::audit
