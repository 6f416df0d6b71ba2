#pragma once

#include <vector>

#include "valuation/strategy.hpp"

/// What tells a provider who adds something from one who copies (docs/guide/paying-providers.md).
namespace shapcert::valuation {

/// Adds to Totals::without what this query loses without each provider. `players` must fill a
/// window without any one of them. It never refuses: work that would dwarf the values' is given up.
void add_without(const QueryGames& games, const Strategy& strategy, std::size_t query,
                 const Players& players, Totals& totals);

/// By provider, from the totals of all queries. Empty if the work was given up.
algorithms::Solution providers_without(const QueryGames& games, const Totals& totals,
                                       const Rational& divisor);

/// By provider, how many of its rows another provider has too, with the same features and targets.
/// Empty where there are no features.
std::vector<std::size_t> shared_rows(const QueryGames& games);

}  // namespace shapcert::valuation
