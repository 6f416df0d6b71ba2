#include "audit/cases/features.hpp"

#include <algorithm>

#include "audit/cases/tags.hpp"

namespace shapcert::audit {
namespace {

/// A fault that a shrunk case still shows above these needs its size.
constexpr Extent largest_usual{.rows = 40, .classes = 4, .features = 20};

}  // namespace

Hazards hazards(std::initializer_list<Hazard> listed) {
  Hazards set;
  for (const auto hazard : listed) set.set(static_cast<std::size_t>(hazard));
  return set;
}

Hazards hazards_of(const Case& test) {
  Hazards found;
  const auto note = [&](Hazard hazard, bool present) {
    found[static_cast<std::size_t>(hazard)] = present;
    return present;
  };
  const Extent extent = extent_of(test);
  note(Hazard::n_below_k, test.size() < test.rules.k);
  note(Hazard::large_k, test.has_k() && test.rules.k > largest_usual_k);
  note(Hazard::several_queries, extent.queries > 1);
  note(Hazard::dimensions, extent.features > 1);
  note(Hazard::unequal_weights, test.kernel != Kernel::uniform);
  note(Hazard::zero_distance, has_zero_distance(test));
  note(Hazard::at_radius, has_row_at_radius(test));
  note(Hazard::large_offset, has_large_offset(test));
  note(Hazard::many_rows, extent.rows > largest_usual.rows);
  note(Hazard::many_classes, extent.classes > largest_usual.classes);
  note(Hazard::many_features, extent.features > largest_usual.features);
  if (note(Hazard::equal_distances, has_equal_distances(test))) {
    note(Hazard::unlike_ties, has_unlike_ties(test));
  }
  note(Hazard::rising_weights, has_rising_weights(test));
  note(Hazard::zero_weight, has_zero_weight(test));
  if (test.earlier) {
    const bool same_k = test.earlier->rules.k == test.rules.k;
    note(same_k ? Hazard::after_other_labels : Hazard::after_other_k, true);
  }
  return found;
}

std::size_t count_edges(const Case& test) {
  return has_zero_distance(test) + has_row_at_radius(test) + has_large_offset(test) +
         has_equal_distances(test);
}

bool Extent::reaches(const Extent& other) const {
  return rows >= other.rows && queries >= other.queries && classes >= other.classes &&
         features >= other.features;
}

void Extent::cover(const Extent& other) {
  for (const auto size : {&Extent::rows, &Extent::queries, &Extent::classes, &Extent::features}) {
    this->*size = std::max(this->*size, other.*size);
  }
}

Extent extent_of(const Case& test) {
  return {test.size(), test.queries.size(), test.has_labels() ? test.rules.classes : 0,
          test.dimensions()};
}

Features features_of(const Case& test) {
  Features features{hazards_of(test), extent_of(test)};
  for (const auto& tag : tag_records()) {
    features.tags[static_cast<std::size_t>(tag.id)] = tag.shows_in(test);
  }
  return features;
}

}  // namespace shapcert::audit
