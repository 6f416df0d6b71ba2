#include "valuation/valuation.hpp"

#include <algorithm>
#include <mutex>
#include <numeric>

#include "base/floating_point.hpp"
#include "base/text.hpp"
#include "solve/efficiency.hpp"
#include "valuation/options/describe.hpp"
#include "valuation/refusals.hpp"
#include "valuation/results/payouts.hpp"
#include "valuation/scores/providers.hpp"
#include "valuation/ties/equal_rows.hpp"
#include "valuation/worker.hpp"

namespace shapcert::valuation {
namespace {

void widen_every_row(Totals& totals, std::size_t count, const Rational& error) {
  if (error == 0) return;
  std::vector<std::uint32_t> rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  totals.widen(rows, error, std::vector<double>(count, 1));
}

/// What a search must list. Every row has a say, and far ones stand in for a provider's.
Need listed(const QueryGames& games, Need need) {
  for (const std::size_t size : games.data().group_sizes())
    need.rows = std::max(need.rows, games.rules().k + size);
  if (games.settings().suggest) need.rows = SIZE_MAX;
  return need;
}

std::vector<std::string> notes_on(const QueryGames& games, const Totals& totals) {
  auto notes = games.data().notes;
  notes.insert(notes.end(), games.neighbours().notes.begin(), games.neighbours().notes.end());
  if (totals.without.is_given_up) {
    notes.emplace_back(
        "the providers' \"without\" is left out, since so many rows decide each prediction that it "
        "would take far longer than the values; a higher limit on steps allows it");
  }
  return notes;
}

}  // namespace

Valuation::Valuation(const tables::Dataset& data, const Settings& settings, PlayerSource source)
    : games_(data, settings, std::move(source)), strategy_(choose_strategy(games_)) {}

Players Valuation::players(std::size_t query) const {
  Players found = games_.players(query, {.weight_tolerance = strategy_.need.weight_tolerance});
  if (games_.draws_orders()) found.ties.clear();
  return found;
}

Partial Valuation::start() const {
  return {no_totals(games_, strategy_, Suggester(games_)), Done(games_.queries())};
}

Estimate Valuation::estimate(const Done& done) const {
  const StandardFloatingPoint mode;
  const std::size_t first = std::find(done.begin(), done.end(), 0) - done.begin();
  Price game;
  try {
    if (first < done.size()) game = price_query(games_, strategy_, first);
  } catch (const LimitError& error) {
    refuse_query(games_, strategy_, first, error);
  }
  check_whole_cost(games_, game.in_one_order);
  return estimate_for(games_, game.expected, std::count(done.begin(), done.end(), 0));
}

void Valuation::complete(Collector& collector, const Done& done, const Estimate& estimate,
                         const std::function<void()>& on_query) const {
  const Suggester suggester(games_);
  share_queries(games_, listed(games_, strategy_.need), done, estimate.threads,
                [&](const Feed& feed) {
                  Worker worker(games_, strategy_, suggester, collector);
                  feed([&](std::size_t query, Players& players) {
                    worker.add(query, players);
                    on_query();
                  });
                  worker.hand_in();
                });
}

void Valuation::catch_up(Partial& partial) const {
  Without& without = partial.totals.without;
  // A limit of the user's own may allow what an earlier run gave up.
  const bool lacks_some = without.queries != partial.totals.queries ||
                          (without.is_given_up && games_.settings().max_steps);
  if (games_.data().train.groups.empty() || !lacks_some) return;
  Done others = partial.done;
  for (auto& is_done : others) is_done = is_done == 0 ? 1 : 0;
  without = {};
  std::mutex mutex;
  share_queries(games_, listed(games_, strategy_.need), others, threads_for(games_, {}),
                [&](const Feed& feed) {
                  Totals own(strategy_.arithmetic, 0);
                  feed([&](std::size_t query, Players& players) {
                    add_without(games_, strategy_, query, players, own);
                  });
                  const std::lock_guard lock(mutex);
                  without.merge(own.without);
                });
}

Totals Valuation::run(std::size_t first, std::size_t last) const {
  if (first >= last || last > games_.queries()) {
    throw InputError("the range of queries is empty or past the test rows");
  }
  Done others(games_.queries(), 1);
  std::fill_n(&others[first], last - first, 0);
  Partial partial = start();
  Collector collector(partial, {});
  complete(collector, others, estimate(others), [] {});
  return std::move(partial.totals);
}

Result Valuation::finish(Totals totals) const {
  const StandardFloatingPoint mode;
  const auto& data = games_.data();
  const Settings& settings = games_.settings();
  const std::size_t queries = games_.queries();
  if (totals.queries != queries || totals.arithmetic != strategy_.arithmetic) {
    throw InputError("the partial results do not make up this valuation");
  }
  const QueryWeights& weights = games_.query_weights();
  const Rational terms = divisor_of(games_, strategy_.aggregate);
  const Rational divisor = data.outputs() * terms;
  const auto [total, error] = totals.grand_total();
  const Rational pooled = strategy_.double_engine ? strategy_.double_engine->pooled_error : 0;
  widen_every_row(totals, data.train.size(),
                  strategy_.far_error * weights.all_parts() * data.outputs() + pooled);
  const auto equal = of_equal_weight(
      equal_rows(games_.row_keys().kinds,
                 settings.value.is_owen() ? data.train.groups : std::span<const long>()),
      data.train.query_weights);
  give_means(equal, totals);
  auto standard_errors = spread_recorder(games_).standard_errors(totals.spread, terms);
  give_means(equal, standard_errors.rows);
  auto values = totals.divided_by(divisor);
  auto providers = provider_sums(values, data);
  const bool has_floor = games_.kernel().name != tables::Kernel::Name::uniform &&
                         games_.rules().has_weights() && !games_.source();
  auto query_rows = games_.test_rows();
  std::ranges::sort(query_rows);
  Result result{
      .values = std::move(values),
      .providers = std::move(providers),
      .gain = {totals.gain / divisor, totals.gain_error / divisor},
      .is_efficient = settings.value.is_efficient(),
      .gap = abs(total - totals.gain) / divisor,
      .allowed_gap = (error + totals.gain_error + pooled * data.train.size()) / divisor,
      .pays = strategy_.pays,
      .scale = games_.scale() * (strategy_.aggregate == Aggregate::sum ? weights.heaviest() : 1),
      .query_rows = std::move(query_rows),
      .standard_errors = std::move(standard_errors),
      .by_query = std::move(totals.spread.by_query),
      .suggestions = Suggester(games_).finish(std::move(totals.says)),
      .without = providers_without(games_, totals, divisor),
      .shared_rows = shared_rows(games_),
      .settings = settings_in_force(*this),
      .confidence = settings.confidence,
      .covers = coverage_of(games_),
      .rounding = rounding_of(games_),
      .notes = notes_on(games_, totals),
      .engines = {totals.engines.begin(), totals.engines.end()},
      .raised_weights = has_floor ? std::optional(totals.raised_weights) : std::nullopt,
      .fallbacks = totals.fallbacks};
  result.by_class = values_by_class(result.values, games_.classes());
  if (strategy_.samples && result.is_efficient && result.gap > result.allowed_gap) {
    throw InputError(
        fmt::format("by chance the sampled values miss the gain; raise {} or change {}",
                    mention("confidence"), mention("seed")));
  }
  reference::check_efficiency(settings.value, result.gap, result.allowed_gap);
  if (result.pays && (strategy_.epsilon != 0 || settings.decimals))
    result.payouts = apportion(result, games_, strategy_.epsilon);
  return result;
}

}  // namespace shapcert::valuation
