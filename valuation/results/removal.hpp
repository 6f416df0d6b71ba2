#pragma once

#include <string>
#include <vector>

#include "games/game_json.hpp"
#include "valuation/queries/query_games.hpp"

namespace shapcert::valuation {

/// The mean loss on a holdout as training rows are removed. It is a measurement, with no
/// certificate. Each list has an entry for each of `removed`.
struct Removal {
  std::string measure;  ///< What the loss is, in words.
  std::size_t queries;
  std::vector<std::size_t> removed;  ///< Rising, from 0.
  std::vector<double> lowest = {};
  std::vector<double> highest = {};
  std::vector<double> random = {};
  /// Over the holdout's rows, of the change from lowest[0]. Empty for a holdout of one row.
  std::vector<double> lowest_standard_errors = {};
};

Json removal_json(const Removal& removal);
/// A warning, if the holdout is a table that the values were made from.
std::optional<std::string> note_on_holdout(const tables::Dataset& valued,
                                           const tables::Dataset& held_out);

/// The training rows of a valuation, with other queries.
class Holdout {
 public:
  static constexpr std::size_t random_orders = 5;

  /// `data` has the holdout as its test set, and must outlive it. Throws LimitError if the work
  /// would pass the budget.
  Holdout(const tables::Dataset& data, const Settings& settings);

  [[nodiscard]] std::size_t queries() const { return games_.queries(); }
  /// `rising` lists the training rows by value. `on_query` is called from many threads.
  [[nodiscard]] Removal removal(const std::vector<std::size_t>& rising,
                                const std::function<void()>& on_query = {}) const;

 private:
  /// By row, how many rows go before it.
  using Turns = std::vector<std::uint32_t>;

  [[nodiscard]] double loss(std::size_t query, const Players& players,
                            const std::vector<std::size_t>& ranks) const;
  /// For each order, and then for each count of removed rows.
  [[nodiscard]] std::vector<double> losses(std::size_t query, const Players& players,
                                           const std::vector<Turns>& orders) const;

  QueryGames games_;
  std::size_t seed_;
  std::vector<std::size_t> removed_;
};

}  // namespace shapcert::valuation
