#include "valuation/strategy.hpp"

#include <algorithm>

#include "algorithms/core/mean_coefficients.hpp"
#include "algorithms/sampling/sampling.hpp"
#include "base/floating_point.hpp"
#include "base/text.hpp"
#include "solve/solve.hpp"
#include "valuation/error_budget.hpp"
#include "valuation/estimate.hpp"
#include "valuation/queries/needed_rows.hpp"
#include "valuation/refusals.hpp"
#include "valuation/ties/two_orders.hpp"

namespace shapcert::valuation {
namespace {

/// With each weight within 1 +- d, a mean moves by at most d/(1 - d) of its range, and a utility by
/// at most twice that share of the scale. This is that move over d, for d <= 1/50.
Rational utility_per_weight(const QueryGames& games) { return games.scale() * fraction(100, 49); }

std::vector<double> masses_of(const games::ValueKind& value, std::size_t n, std::size_t k) {
  if (value.is_owen()) return std::vector<double>(n, 2);
  auto masses = algorithms::MeanCoefficients(value, n, std::min(k, n)).masses(1.001, 0);
  for (double& mass : masses) mass = std::min(mass + 0x1p-900, 2.0);
  return masses;
}

algorithms::Outline outline_of(const QueryGames& games) {
  const auto& data = games.data();
  return {games.rules(), data.train.size() - (data.has_test_set ? 0 : 1),
          games.kernel().name == tables::Kernel::Name::uniform};
}

void leave_out_far_rows(Strategy& strategy, const QueryGames& games, const Rational& allowed) {
  const auto needed = needed_rows(games.rules(), games.settings().value, outline_of(games).points,
                                  games.scale(), allowed);
  strategy.need.rows = needed.count;
  strategy.far_error = needed.error;
}

void plan_exact(Strategy& strategy, const QueryGames& games) {
  check_can_be_exact(games);
  strategy.arithmetic.width = Arithmetic::Width::exact;
  leave_out_far_rows(strategy, games, 0);
}

void plan_certified(Strategy& strategy, const QueryGames& games) {
  const Settings& settings = games.settings();
  const Rational& scale = games.scale();
  const Rational terms = games.query_weights().all_parts() / divisor_of(games, strategy.aggregate);
  if (std::abs(binary_exponent(terms)) > 100) {
    throw InputError(fmt::format("{}: a sum needs weights nearer to 1 than {}; rescale them",
                                 mention("query-weights"), approximately(terms)));
  }
  strategy.epsilon = settings.epsilon.value_or(Rational(scale * terms / 1'000'000'000));
  const ErrorBudget budget =
      error_budget(strategy.epsilon / terms, scale, games.has_real_weights(), strategy.pays);
  strategy.request.epsilon = budget.engine;
  leave_out_far_rows(strategy, games, budget.far_rows);
  // Votes are decided, and not bounded.
  if (games.has_real_weights() && !games.rules().counts_votes()) {
    // A value moves by at most twice what a utility does.
    strategy.need.weight_tolerance =
        std::min<Rational>(budget.weights / 2 / utility_per_weight(games), fraction(1, 10'000));
    strategy.masses = masses_of(settings.value, strategy.need.rows, games.rules().k);
  }
  // Narrow totals lose at most 2^-49 of the scale, to roundings in doubles.
  if (budget.totals < scale * signed_power(2, -49) || std::abs(binary_exponent(scale)) >= 500) {
    strategy.arithmetic = {Arithmetic::Width::wide, binary_exponent(budget.engine) - 32};
    return;
  }
  strategy.arithmetic.unit_exponent = binary_exponent(scale) - 78;
  strategy.double_engine = reference::double_engine_for(outline_of(games), strategy.request,
                                                        to_double(budget.engine), settings.engine);
}

/// Whether the first query that has players would be sampled, were none of them tied. Queries
/// count by their keys, so that no shuffle changes the answer.
bool needs_sampling(const QueryGames& games, const Need& need, const algorithms::Request& request) {
  std::vector<std::pair<std::uint64_t, std::size_t>> by_key;
  for (std::size_t query = 0; query < games.queries(); ++query)
    by_key.emplace_back(games.query_key(query), query);
  std::ranges::sort(by_key);
  for (const auto& keyed : by_key) {
    const std::size_t query = keyed.second;
    const Players players = in_one_order(games.players(query, need), false, need.rows);
    if (players.rows.empty()) continue;
    const auto game = games.game(query, players, players.rows.size());
    return at_place(query_place(games, query), [&] {
      return reference::plan(game, request, games.settings().engine).engine ==
             algorithms::sampling_name;
    });
  }
  return false;
}

/// All queries are sampled or none, so that batches agree.
void plan_sampling(Strategy& strategy, const QueryGames& games) {
  const Settings& settings = games.settings();
  const bool is_demanded = settings.engine == algorithms::sampling_name;
  if (strategy.arithmetic.width != Arithmetic::Width::narrow) {
    if (is_demanded) throw LimitError(why_not_sampled(strategy));
    return;
  }
  algorithms::Request request = strategy.request;
  const std::size_t orders = games.draws_orders() ? 2 : 1;
  request.sampling = {
      settings.confidence.value(),  settings.seed.value_or(usual_seed),
      settings.epsilon.has_value(), orders * games.queries() * games.data().outputs(),
      games.data().train.size(),    to_double(games.scale())};
  strategy.samples = is_demanded || needs_sampling(games, strategy.need, request);
  if (!strategy.samples) return;
  strategy.double_engine = reference::double_engine_for(
      outline_of(games), request, to_double(request.epsilon.value()), algorithms::sampling_name);
}

}  // namespace

Rational divisor_of(const QueryGames& games, Aggregate aggregate) {
  const QueryWeights& weights = games.query_weights();
  return aggregate == Aggregate::mean ? weights.all_parts() : 1 / weights.heaviest();
}

Strategy choose_strategy(const QueryGames& games) {
  const StandardFloatingPoint mode;
  const Settings& settings = games.settings();
  const auto& train = games.data().train;
  const bool has_payoffs = games.rules().has_payoffs();
  Strategy strategy{
      .aggregate = settings.aggregate.value_or(has_payoffs ? Aggregate::sum : Aggregate::mean),
      .pays = settings.value.is_efficient() && (has_payoffs || !train.groups.empty()),
      .request = {
          .value = settings.value,
          .budget = {most_steps_of_game(games, train.size(), false), settings.budget().bytes},
          .offers_sampling = !settings.confidence}};
  check_decimals(settings, strategy.pays);
  (settings.exact ? plan_exact : plan_certified)(strategy, games);
  if (settings.confidence && games.rules().has_loss()) plan_sampling(strategy, games);
  return strategy;
}

Rational utility_error(const QueryGames& games, const Strategy& strategy, const Players& players) {
  if (strategy.masses.empty()) return 0;
  const auto& weights = players.weights;
  return utility_per_weight(games) *
         (weights.precise.empty() ? Rational(weights.error) : strategy.need.weight_tolerance);
}

void cover_weights(const QueryGames& games, const Strategy& strategy, const Players& players,
                   const Rational& part, Totals& totals) {
  const Rational error = part * utility_error(games, strategy, players);
  if (error == 0) return;
  const std::size_t n = players.rows.size();
  if (n == strategy.masses.size() && players.ties.empty()) {
    totals.widen(players.rows, error, strategy.masses);
  } else {
    auto masses = n == strategy.masses.size()
                      ? strategy.masses
                      : masses_of(games.settings().value, n, games.rules().k);
    // A tied row takes each rank of its level in some order.
    for (const games::Level level : players.ties) {
      const auto own = std::span(masses).subspan(level.first, level.size);
      std::ranges::fill(own, std::ranges::max(own));
    }
    totals.widen(players.rows, error, masses);
  }
  const Rational unit = strategy.arithmetic.unit();
  totals.gain_error += round_up(error / unit) * unit;
}

}  // namespace shapcert::valuation
