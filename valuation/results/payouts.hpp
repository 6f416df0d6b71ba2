#pragma once

#include "data/dataset.hpp"
#include "valuation/results/result.hpp"

namespace shapcert::valuation {

/// The sums of the rows' values, by group number.
algorithms::Solution provider_sums(const algorithms::Solution& values, const tables::Dataset& data);

/// Rounds efficient values by largest remainders, to `decimals` places or as `epsilon` needs.
Payouts apportion(const Result& result, const tables::Dataset& data,
                  std::optional<std::size_t> decimals, const Rational& epsilon);

}  // namespace shapcert::valuation
