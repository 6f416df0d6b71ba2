#include "audit/cases/hazards.hpp"

#include <array>

#include "audit/cases/tags.hpp"

namespace shapcert::audit {

Hazards hazards_of(const Case& test) {
  const std::array<bool, Hazards().size()> present{
      test.size() < test.rules.k,     test.has_k() && test.rules.k > largest_usual_k,
      test.queries.size() > 1,        test.dimensions() > 1,
      test.kernel != Kernel::uniform, has_zero_distance(test),
      has_row_at_radius(test),        has_large_offset(test)};
  Hazards hazards;
  for (std::size_t i = 0; i < present.size(); ++i) hazards[i] = present[i];
  return hazards;
}

std::size_t count_edges(const Case& test) {
  return has_zero_distance(test) + has_row_at_radius(test) + has_large_offset(test);
}

}  // namespace shapcert::audit
