#pragma once

#include <string>
#include <vector>

#include "valuation/queries/query_games.hpp"
#include "valuation/results/result.hpp"

namespace shapcert::valuation {

/// The training rows of a valuation, with other queries.
class Holdout {
 public:
  /// `data` has the holdout as its test set, and must outlive it. Throws LimitError if the work
  /// would pass the budget.
  Holdout(const tables::Dataset& data, const QueryGames& valued);

  [[nodiscard]] std::size_t queries() const { return games_.queries(); }
  /// What the user should know of it, besides what is noted of the valued tables.
  [[nodiscard]] std::vector<std::string> notes(const tables::Dataset& valued) const;
  /// `on_query` is called from many threads.
  [[nodiscard]] Removal removal(const Result& valued, const std::function<void()>& on_query) const;

 private:
  /// By row, how many rows go before it.
  using Turns = std::vector<std::uint32_t>;

  /// The mean over the orders of these ranks, of which only the last few may tie for the window.
  [[nodiscard]] double loss(std::size_t query, const Players& players,
                            const std::vector<std::size_t>& ranks) const;
  /// The present ranks that can be in the window. Of a large level, a drawn part stands for all.
  [[nodiscard]] std::vector<std::size_t> candidates(const Players& players, const Turns& turns,
                                                    std::size_t removed) const;
  /// For each order, and then for each count of removed rows.
  [[nodiscard]] std::vector<double> losses(std::size_t query, const Players& players,
                                           const std::vector<Turns>& orders) const;

  QueryGames games_;
  std::vector<std::size_t> removed_;
};

}  // namespace shapcert::valuation
