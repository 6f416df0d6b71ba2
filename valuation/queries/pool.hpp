#pragma once

#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "valuation/queries/query_games.hpp"

/// How queries are shared among threads and processes.
namespace shapcert::valuation {

/// The first query of some, and the one after their last.
using QueryRange = std::pair<std::size_t, std::size_t>;
/// By query, 1 if it is done.
using Done = std::vector<std::uint8_t>;

/// The queries that are not done, in ranges of at most `size`.
std::vector<QueryRange> pending(const Done& done, std::size_t size);

/// Visits the queries that fall to one thread, until none is left.
using Feed = std::function<void(const QueryGames::Visit&)>;

/// Runs `work` on so many of oneTBB's threads. Their feeds together give each query that is not
/// done once.
void share_queries(const QueryGames& games, const Need& need, const Done& done, std::size_t threads,
                   const std::function<void(const Feed&)>& work);

}  // namespace shapcert::valuation
