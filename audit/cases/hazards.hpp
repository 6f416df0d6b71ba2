#pragma once

#include <bitset>

#include "audit/cases/case.hpp"

namespace shapcert::audit {

/// The features of a case that a fault may need. Shrinking removes those that it does not need and
/// adds none, so those that are left tell one fault from another.
using Hazards = std::bitset<8>;

Hazards hazards_of(const Case& test);
/// Those that the case's places have: a distance of 0, a row at the radius, and a large offset.
std::size_t count_edges(const Case& test);

inline bool includes(Hazards all, Hazards some) { return (all & some) == some; }

}  // namespace shapcert::audit
