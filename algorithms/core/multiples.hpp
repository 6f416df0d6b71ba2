#pragma once

#include <vector>

#include "base/number.hpp"

namespace shapcert::algorithms {

/// Numbers as whole multiples of their largest common unit.
struct Multiples {
  std::vector<Integer> counts;
  Rational unit;
};

/// Throws LimitError when the denominators have no common multiple of a usable size.
Multiples as_multiples(const Values& numbers);

}  // namespace shapcert::algorithms
