#pragma once

#include <cstddef>

#include "algorithms/core/solution.hpp"
#include "data/neighbours/neighbours.hpp"

/// A query whose tied rows are in a drawn order is valued in that order, and in its reverse.
namespace shapcert::valuation {

/// The `most` nearest players once the order of their ties is fixed, as listed or in reverse.
tables::Players in_one_order(tables::Players players, bool is_reversed, std::size_t most);

/// The mean of the values of both orders, for all these players and as they are listed.
algorithms::Solution mean_of_orders(const tables::Players& players,
                                    const algorithms::Solution& listed,
                                    const algorithms::Solution& reversed);

}  // namespace shapcert::valuation
