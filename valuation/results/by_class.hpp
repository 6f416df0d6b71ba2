#pragma once

#include <vector>

#include "algorithms/core/solution.hpp"
#include "base/wide.hpp"
#include "data/classes.hpp"

namespace shapcert::valuation {

/// The values of one class's training rows.
struct ClassValues {
  games::Label label = 0;
  std::size_t rows = 0;
  std::size_t negative = 0;  ///< Those that lie below 0 by more than their errors.
  Wide mean = 0;
};

/// For each class that has training rows.
std::vector<ClassValues> values_by_class(const algorithms::Solution& values,
                                         const tables::Classes& classes);

}  // namespace shapcert::valuation
