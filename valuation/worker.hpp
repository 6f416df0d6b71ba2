#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "valuation/scores/suggester.hpp"
#include "valuation/strategy.hpp"
#include "valuation/sums/dense_sums.hpp"
#include "valuation/sums/partial.hpp"

/// The work on single queries.
namespace shapcert::valuation {

struct Price {
  algorithms::Cost in_one_order;  ///< Limits are held to this, so that ties cause no refusal.
  algorithms::Cost expected;
};

/// Of the query's first game. Throws LimitError if, in one order, it is past the strategy's budget.
Price price_query(const QueryGames& games, const Strategy& strategy, std::size_t query);

SpreadRecorder spread_recorder(const QueryGames& games);
Totals no_totals(const QueryGames& games, const Strategy& strategy, const Suggester& suggester);

/// One thread's totals, until it hands them in. All arguments must outlive it.
class Worker {
 public:
  Worker(const QueryGames& games, const Strategy& strategy, const Suggester& suggester,
         Collector& collector);

  /// `players` may be more than the strategy needs, for suggestions and for providers.
  void add(std::size_t query, Players& players);
  void hand_in();

 private:
  using Found = std::variant<algorithms::Enclosures, algorithms::Solution>;

  void add_games(std::size_t query, Players& players);
  void add_game(std::size_t query, std::size_t output, Players& players);
  void add_both_orders(std::size_t query, std::size_t output, Players& players);
  void add_values(const Players& players, const algorithms::Enclosures& found);
  void add_values(const Players& players, const algorithms::Solution& found);
  /// `order` counts the games of one query and target.
  Found solve(std::size_t query, std::size_t output, Players& players, std::size_t order);
  algorithms::Solution solve_in_fractions(std::size_t query, std::size_t output, Players& players);
  /// What a game adds besides its values, if it makes up this `share` of a query's.
  void add_gain_and_rounding(std::size_t query, std::size_t output, const Players& players,
                             const Rational& share);

  const QueryGames& games_;
  const Strategy& strategy_;
  const Suggester& suggester_;
  Collector& collector_;
  Totals totals_;
  std::vector<std::size_t> queries_;
  SpreadRecorder recorder_;
  std::optional<DenseSums> dense_;
  Pace pace_;
  double most_steps_ = 0;  // Of the game in hand.
  Rational part_;          // Of the query in hand.
};

}  // namespace shapcert::valuation
