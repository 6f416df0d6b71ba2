#pragma once

#include <memory>

#include "solve/efficiency.hpp"
#include "solve/solve.hpp"
#include "valuation/estimate.hpp"
#include "valuation/queries/needed_rows.hpp"
#include "valuation/queries/query_games.hpp"
#include "valuation/sums/partial.hpp"
#include "valuation/sums/totals.hpp"

/// The values of a data set's training rows, over many queries.
namespace shapcert::valuation {

/// What a valuation takes from solve/.
struct Reference {
  algorithms::Plan (*plan)(const games::Game&, const algorithms::Request&, std::string_view engine);
  Rational (*gain)(const games::Game&);
};

struct Result {
  algorithms::Solution values;  ///< By training row.
  Rational gain;                ///< U(all) - U(empty), aggregated as the values are.
  Rational gain_error;
  Rational gap;          ///< How far the values' sum is from the gain.
  Rational allowed_gap;  ///< How far the certificates allow it to be, for an efficient value.
  std::size_t raised_weights;
  std::vector<std::string> engines;
  tables::Fallbacks fallbacks = {};
  StandardErrors standard_errors = {};  ///< Empty without Settings::spread.
};

class Valuation {
 public:
  /// The data must outlive it.
  Valuation(const tables::Dataset& data, const Settings& settings, PlayerSource source = {});
  /// The constructor of release 0.1.0, in compat/. Its caller judges Result::gap.
  Valuation(const tables::Dataset& data, const Settings& settings, Reference reference,
            PlayerSource source = {});

  [[nodiscard]] const QueryGames& games() const { return games_; }
  [[nodiscard]] Aggregate aggregate() const { return aggregate_; }
  /// No printed error is larger, if keeps_epsilon(); 0 for exact values.
  [[nodiscard]] const Rational& epsilon() const { return epsilon_; }
  /// False where sampling spends its default effort, whatever errors that leaves.
  [[nodiscard]] bool keeps_epsilon() const { return !samples_ || games_.settings().epsilon; }
  /// Whether values are estimates, whose errors hold only with the settings' confidence.
  [[nodiscard]] bool samples() const { return samples_; }
  /// Whether the values are payouts, which apportion() makes add up exactly.
  [[nodiscard]] bool pays() const;

  /// Values queries first..last-1 on oneTBB's threads, and tells `progress` how many are done.
  /// Throws LimitError before any work if the first of them shows that the budget would be passed.
  [[nodiscard]] Totals run(std::size_t first, std::size_t last,
                           const std::function<void(std::size_t)>& progress = {}) const;
  /// With no query done.
  [[nodiscard]] Partial start() const;
  /// What so many of the queries will take. Throws LimitError as run() does.
  [[nodiscard]] Estimate estimate(std::size_t queries) const;
  /// Values the queries that are not done, as run() does. It calls `on_query` from many threads,
  /// and `save`, unless that is empty, now and then and at the end.
  void complete(Partial& partial, const std::function<void()>& on_query,
                const Collector::Save& save = {}) const;
  /// From the totals of all queries, each counted once. Throws reference::EfficiencyFault.
  [[nodiscard]] Result finish(const Totals& totals) const;

 private:
  /// One query's game, and the work on it, priced.
  struct Job {
    std::shared_ptr<const games::Game> game;
    algorithms::Plan plan;
  };

  /// One query's game for one target.
  struct Place {
    std::size_t query;
    std::size_t output;
  };
  class Worker;

  void choose_arithmetic();
  [[nodiscard]] SpreadRecorder recorder() const;
  [[nodiscard]] Totals no_totals() const;
  [[nodiscard]] algorithms::Outline outline() const;
  void choose_sampling();
  [[nodiscard]] std::optional<algorithms::DoubleGame> in_doubles(Place place,
                                                                 Players& players) const;
  [[nodiscard]] Job exact_job(Place place, const Players& players) const;
  bool add_in_doubles(Place place, Players& players, Totals& totals,
                      SpreadRecorder& recorder) const;
  void add_values(Place place, Players& players, Totals& totals, SpreadRecorder& recorder) const;
  void add_gain(Place place, const Players& players, Totals& totals) const;
  void cover_weights(const Players& players, Totals& totals) const;
  [[nodiscard]] algorithms::Cost price(std::size_t query) const;
  /// That of a usual game, if the whole valuation is within its limits.
  [[nodiscard]] algorithms::Cost checked_price(std::size_t query) const;
  [[noreturn]] void refuse(std::size_t query, const LimitError& error) const;
  [[nodiscard]] std::string why_not_sampled() const;
  [[nodiscard]] std::string way_out(std::size_t query) const;
  template <class Action>
  auto within_limits(std::size_t query, const Action& action) const {
    try {
      return action();
    } catch (const LimitError& error) {
      refuse(query, error);
    }
  }

  QueryGames games_;
  Reference reference_{reference::plan, reference::gain_of};
  decltype(&reference::check_efficiency) check_ = reference::check_efficiency;
  Aggregate aggregate_;
  Rational epsilon_ = 0;
  algorithms::Request request_;  // For one query.
  Arithmetic arithmetic_;
  std::optional<algorithms::DoubleEngine> in_doubles_;
  NeededRows needed_{};
  bool sums_matches_ = false;
  bool samples_ = false;
  bool declined_sampling_ = false;
  std::vector<double> masses_;  // Of a game in which all rows play.
};

}  // namespace shapcert::valuation
