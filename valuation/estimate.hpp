#pragma once

#include <string>

#include "valuation/queries/query_games.hpp"

/// What a valuation will take, and what it may. No estimate enters a value.
namespace shapcert::valuation {

struct Estimate {
  double steps;  ///< On all threads together.
  double bytes;
  std::size_t threads;

  /// At a rate between those of an AMD Zen 1 and a Zen 5.
  [[nodiscard]] double seconds() const { return steps * 1.4e-9 / static_cast<double>(threads); }
  /// Whether to tell the user before it starts.
  [[nodiscard]] bool is_long() const { return seconds() >= 5; }
  /// "about 12 minutes on 2 threads, and 0.3 GB of memory".
  [[nodiscard]] std::string text() const;
};

/// "40 seconds", "12 minutes", "3 days".
std::string duration_text(double seconds);

/// The most steps of a whole valuation.
double most_steps(const Settings& settings);
/// The most steps of one game, for an engine whose work is linear in the players or for any other.
double most_steps_of_game(const QueryGames& games, std::size_t players, bool is_linear);
/// The most steps of one game with tied levels, if it costs `untied` in one order.
double most_steps_of_ties(const QueryGames& games, const algorithms::Cost& untied);

/// Of one point of a window whose utility is taken in fractions.
inline constexpr double steps_per_fraction = 400;
/// The most steps for the utilities of one query without each provider.
double most_steps_without(const QueryGames& games, std::size_t players, bool values_in_doubles);

/// Finding and weighing one query's players.
double search_steps(const QueryGames& games);
/// Fewer threads, rather than more memory than the budget.
std::size_t threads_for(const QueryGames& games, const algorithms::Cost& game);
/// For so many of the queries, if each game costs `game`.
Estimate estimate_for(const QueryGames& games, const algorithms::Cost& game, std::size_t queries);
/// Throws LimitError if all queries together are past a limit.
void check_whole_cost(const QueryGames& games, const algorithms::Cost& game);

}  // namespace shapcert::valuation
