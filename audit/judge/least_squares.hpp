#pragma once

#include <vector>

#include "base/wide.hpp"

namespace shapcert::audit {

using Column = std::vector<Wide>;

struct Combination {
  std::vector<Wide> amounts;  ///< Of each column, and never negative.
  Column residual;            ///< The target less the combination.
};

/// The combination that is nearest to the target, or one within `enough` of it, by the active sets
/// of Lawson and Hanson. It is a search in floating point, so its result is evidence of nothing
/// until it is checked.
Combination nearest_combination(const std::vector<Column>& columns, const Column& target,
                                Wide enough);

}  // namespace shapcert::audit
