#pragma once

#include "valuation/queries/query_games.hpp"
#include "valuation/results/result.hpp"

namespace shapcert::valuation {

/// The sums of the rows' values, by group number.
algorithms::Solution provider_sums(const algorithms::Solution& values, const tables::Dataset& data);

/// Rounds efficient values by largest remainders, to the settings' decimals or as `epsilon` needs.
Payouts apportion(const Result& result, const QueryGames& games, const Rational& epsilon);

}  // namespace shapcert::valuation
