#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "data/dataset.hpp"
#include "data/neighbours/kernel.hpp"
#include "data/neighbours/metric.hpp"
#include "games/levels.hpp"

/// Who is near: the one way from queries to the rows that play in their games.
namespace shapcert::tables {

/// The training rows that play in one query's game. Any other row is a null player there.
struct Players {
  std::vector<std::uint32_t> rows;      ///< Nearest first.
  Weights weights;                      ///< Empty for a game without weights.
  std::vector<std::uint8_t> tied = {};  ///< As in a Ranking.
  /// Of the player with this row and rank, if weights came from a kernel.
  std::function<Surd(std::uint32_t row, std::size_t rank)> exact_distance = {};
  Fallbacks fallbacks = {};
  /// The tied levels whose order is still open. A search leaves that to its caller.
  games::TiedLevels ties = {};

  void keep_first(std::size_t count);
  /// How many of the nearest make `count` players, or all, without splitting one of `ties`.
  [[nodiscard]] std::size_t whole_levels(std::size_t count) const;
};

/// What is wanted of each query.
struct Reach {
  std::optional<Rational> radius = {};
  std::optional<Kernel> kernel = {};  ///< Fitted. Without one there are no weights.
  double tolerance = 0;               ///< Of a weight's relative error, as far as doubles allow.
  std::size_t most_rows = SIZE_MAX;   ///< Farther ones, unless tied, need not be listed.
};

/// Visits the players of each listed test row in turn. They do not depend on which rows are listed
/// together. It keeps its buffers between calls, so one thread uses it.
using Search = std::function<void(std::span<const std::size_t> test_rows,
                                  const std::function<void(Players&)>& visit)>;

/// A source of players. Its functions are thread-safe. The data must outlive it.
struct Neighbours {
  std::function<Search(const Reach&)> search;
  /// What a kernel's parameters are fitted to.
  std::function<double()> median_distance = [] { return 1.0; };
  std::size_t block = 1;  ///< How many queries a search should be given at once.
  double bytes = 0;       ///< The memory of a search.
  std::vector<std::string> notes = {};
  bool in_short_integers = false;  ///< Whether its distances are summed in those, which is quicker.
};

/// All rows, or those within the radius, by their exact distances.
Neighbours by_distance(const Dataset& data, Metric metric, bool standardize);
/// The listed rows in the listed order, with their distances taken as exact.
Neighbours by_graph(const Dataset& data);
/// The rows of each query's bin, in their order.
Neighbours by_bin(const Dataset& data);
/// Ranks and weights that are known query by query.
Neighbours by_query(std::function<Players(std::size_t test_row)> players_of);

}  // namespace shapcert::tables
