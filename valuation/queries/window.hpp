#pragma once

#include <vector>

#include "valuation/queries/query_games.hpp"

namespace shapcert::valuation {

/// The players of these rising ranks, with weights that decide their vote as the true ones do.
/// Throws LimitError if that takes more than `most_steps`.
Players window_of(const QueryGames& games, std::size_t query, const Players& players,
                  const std::vector<std::size_t>& ranks, double most_steps);

}  // namespace shapcert::valuation
