#include "valuation/queries/window.hpp"

#include <algorithm>

#include "base/pick.hpp"
#include "valuation/queries/close_votes.hpp"

namespace shapcert::valuation {

Players window_of(const QueryGames& games, std::size_t query, const Players& players,
                  const std::vector<std::size_t>& ranks, double most_steps) {
  const auto among = [&](const Players& all) {
    Players kept{
        pick(all.rows, ranks),
        {.by_rank = pick(all.weights.by_rank, ranks), .precise = pick(all.weights.precise, ranks)}};
    for (std::size_t at = 0; at < ranks.size(); ++at)
      kept.tied.push_back(
          at > 0 && games::level_of(all.ties, ranks[at]).first <= ranks[at - 1] ? 1 : 0);
    kept.ties =
        games::tied_levels(ranks.size(), [&](std::size_t at) { return kept.tied[at] != 0; });
    return kept;
  };
  if (!games.has_real_weights() || !games.rules().counts_votes() || ranks.empty())
    return among(players);
  // The nearer rows stay, since weights are relative to the nearest.
  Players nearest = players;
  nearest.keep_first(std::max(ranks.back(), players.weights.infinite) + 1);
  settle_votes(nearest, games.kernel(), games.game(query, nearest, nearest.rows.size()),
               Windows::largest, most_steps, [&](std::size_t rank) {
                 return std::binary_search(ranks.begin(), ranks.end(), rank);
               });
  return among(nearest);
}

}  // namespace shapcert::valuation
