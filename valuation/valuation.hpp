#pragma once

#include <functional>

#include "valuation/estimate.hpp"
#include "valuation/results/result.hpp"
#include "valuation/strategy.hpp"
#include "valuation/sums/partial.hpp"

/// The values of a data set's training rows, over many queries.
namespace shapcert::valuation {

/// The games of a data set with their strategy. It never changes, and is thread-safe.
class Valuation {
 public:
  /// The data must outlive it.
  Valuation(const tables::Dataset& data, const Settings& settings, PlayerSource source = {});

  [[nodiscard]] const QueryGames& games() const { return games_; }
  [[nodiscard]] const Strategy& strategy() const { return strategy_; }
  /// Those of one query, as the valuation has them. Of two drawn orders, it is the first.
  [[nodiscard]] Players players(std::size_t query) const;

  /// With no query done.
  [[nodiscard]] Partial start() const;
  /// What the queries that are not done will take. Throws LimitError if the first of them shows
  /// that the budget would be passed.
  [[nodiscard]] Estimate estimate(const Done& done) const;
  /// Values those queries on oneTBB's threads, after estimate(). It calls `on_query` from many
  /// threads. Throws ShareOutOfReach.
  void complete(Collector& collector, const Done& done, const Estimate& estimate,
                const std::function<void()>& on_query) const;
  /// Adds the providers' Without if a checkpoint lacks it, as those of release 0.1 do. No query is
  /// valued again.
  void catch_up(Partial& partial) const;
  /// Both at once, for queries first..last-1.
  [[nodiscard]] Totals run(std::size_t first, std::size_t last) const;
  /// From the totals of all queries, each counted once. Throws reference::EfficiencyFault.
  [[nodiscard]] Result finish(Totals totals) const;

 private:
  QueryGames games_;
  Strategy strategy_;
};

}  // namespace shapcert::valuation
