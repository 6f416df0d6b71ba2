#pragma once

#include <optional>
#include <vector>

#include "valuation/strategy.hpp"
#include "valuation/sums/dense_sums.hpp"
#include "valuation/sums/partial.hpp"

/// The work on single queries.
namespace shapcert::valuation {

/// The cost of the query's first game. Throws LimitError if that is past the strategy's budget.
algorithms::Cost price_query(const QueryGames& games, const Strategy& strategy, std::size_t query);

SpreadRecorder spread_recorder(const QueryGames& games);
Totals no_totals(const QueryGames& games, const Strategy& strategy);

/// One thread's totals, until it hands them in. All three arguments must outlive it.
class Worker {
 public:
  Worker(const QueryGames& games, const Strategy& strategy, Collector& collector);

  void add(std::size_t query, Players& players);
  void hand_in();

 private:
  void add_game(std::size_t query, std::size_t output, Players& players);
  void add_doubles(const Players& players, const algorithms::Enclosures& found);
  void add_fractions(std::size_t query, std::size_t output, Players& players);
  void add_gain(std::size_t query, std::size_t output, const Players& players);

  const QueryGames& games_;
  const Strategy& strategy_;
  Collector& collector_;
  Totals totals_;
  std::vector<std::size_t> queries_;
  SpreadRecorder recorder_;
  std::optional<DenseSums> dense_;
  Pace pace_;
};

}  // namespace shapcert::valuation
