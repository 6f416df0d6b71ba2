#pragma once

#include <vector>

namespace shapcert::audit {

using Column = std::vector<long double>;

struct Combination {
  std::vector<long double> amounts;  ///< Of each column, and never negative.
  Column residual;                   ///< The target less the combination.
};

/// The combination that is nearest to the target, or one within `enough` of it, by the active sets
/// of Lawson and Hanson. It is a search in floating point, so its result is evidence of nothing
/// until it is checked.
Combination nearest_combination(const std::vector<Column>& columns, const Column& target,
                                long double enough);

}  // namespace shapcert::audit
