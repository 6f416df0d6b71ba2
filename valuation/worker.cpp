#include "valuation/worker.hpp"

#include <algorithm>
#include <utility>

#include "base/cancellation.hpp"
#include "base/text.hpp"
#include "solve/efficiency.hpp"
#include "solve/solve.hpp"
#include "solve/tied_utility.hpp"
#include "valuation/estimate.hpp"
#include "valuation/queries/close_votes.hpp"
#include "valuation/refusals.hpp"
#include "valuation/scores/providers.hpp"
#include "valuation/ties/two_orders.hpp"

namespace shapcert::valuation {
namespace {

/// What the strategy's engine in doubles is given. Empty if the game needs fractions.
std::optional<algorithms::DoubleGame> game_for_doubles(const QueryGames& games,
                                                       const Strategy& strategy, std::size_t query,
                                                       std::size_t output, Players& players) {
  if (!strategy.double_engine) return std::nullopt;
  if (!strategy.samples) {
    if (!players.weights.precise.empty()) return std::nullopt;
    auto game = games.double_game(query, players, output);
    // Residuals that are all 0 may have underflowed.
    if (game && game->labels.empty() && algorithms::largest_residual(*game) == 0)
      return std::nullopt;
    return game;
  }
  const bool votes = games.has_real_weights() && games.rules().counts_votes();
  if (votes) {
    // The gain is no estimate, so the vote of all rows must be right.
    const std::size_t count =
        players.whole_levels(std::max(games.rules().k, players.weights.infinite));
    settle_votes(players, games.kernel(), games.game(query, players, count), Windows::largest,
                 strategy.request.budget.steps);
  }
  auto game = games.double_game(query, players, output);
  if (game && votes) mark_equal_weights(players, *game);
  return game;
}

algorithms::Cost price_in_one_order(const QueryGames& games, const Strategy& strategy,
                                    std::size_t query, const Players& listed) {
  Players players = in_one_order(listed, false, strategy.need.rows);
  if (players.rows.empty()) return {};
  const auto doubles = game_for_doubles(games, strategy, query, 0, players);
  const auto& engine = strategy.double_engine;
  if (const auto cost = engine && doubles ? engine->cost(*doubles) : std::nullopt) {
    const algorithms::Cost budget{most_steps_of_game(games, players.rows.size(), true),
                                  strategy.request.budget.bytes};
    algorithms::enforce(
        *cost, budget, fmt::format("the {} engine", engine->name),
        strategy.samples && games.settings().epsilon
            ? "raise " + mention("epsilon") + ", or leave it out"
            : "use a smaller k, fewer classes or fewer queries, or raise " + mention("max-steps"));
    return *cost;
  }
  const auto game = games.game(query, players, players.rows.size());
  return reference::plan(game, strategy.request, games.settings().engine).cost;
}

/// What a query's tied levels may cost. Where they multiply the windows, the default does not wait
/// for them as long as it would for any other work.
double most_steps_with_ties(const QueryGames& games, const Strategy& strategy, std::size_t query,
                            const Players& players) {
  const auto& rules = games.rules();
  if (players.ties.empty() || games.settings().tied_rows ||
      !(rules.counts_votes() || reference::lists_tied_windows(rules)))
    return strategy.request.budget.steps;
  // The last level may be cut, and no position may decide where.
  const auto& train = games.data().train;
  Players sorted = players;
  std::ranges::sort(
      std::span(sorted.rows).subspan(sorted.ties.back().first, sorted.ties.back().size),
      [&](auto a, auto b) {
        return train.labels.empty() ? train.targets[0][a] < train.targets[0][b]
                                    : train.labels[a] < train.labels[b];
      });
  return std::min(strategy.request.budget.steps,
                  most_steps_of_ties(games, price_in_one_order(games, strategy, query, sorted)));
}

}  // namespace

Price price_query(const QueryGames& games, const Strategy& strategy, std::size_t query) {
  Players players = games.players(query, strategy.need);
  const algorithms::Cost untied = price_in_one_order(games, strategy, query, players);
  if (players.ties.empty()) return {untied, untied};
  if (games.draws_orders()) return {untied, {2 * untied.steps, untied.bytes}};
  const auto doubles = game_for_doubles(games, strategy, query, 0, players);
  const auto& engine = strategy.double_engine;
  return {untied, (engine && doubles ? engine->cost(*doubles) : std::nullopt).value_or(untied)};
}

SpreadRecorder spread_recorder(const QueryGames& games) {
  return {games.data(), games.query_weights(), games.scale(), games.settings().spread,
          games.settings().per_query};
}

Totals no_totals(const QueryGames& games, const Strategy& strategy, const Suggester& suggester) {
  Totals totals(strategy.arithmetic, games.data().train.size());
  totals.spread = spread_recorder(games).empty();
  totals.says = suggester.empty();
  return totals;
}

Worker::Worker(const QueryGames& games, const Strategy& strategy, const Suggester& suggester,
               Collector& collector)
    : games_(games),
      strategy_(strategy),
      suggester_(suggester),
      collector_(collector),
      totals_(no_totals(games, strategy, suggester)),
      recorder_(spread_recorder(games)) {}

void Worker::add(std::size_t query, Players& players) {
  stop_if_cancelled();
  suggester_.add(query, players, totals_.says);
  add_without(games_, strategy_, query, players, totals_);
  players.keep_first(players.whole_levels(strategy_.need.rows));
  part_ = games_.query_weights().part(query);
  if (part_ != 0 || games_.settings().per_query) add_games(query, players);
  ++totals_.queries;
  totals_.fallbacks += players.fallbacks;
  queries_.push_back(query);
  const auto start_anew = [&] {
    hand_in();
    totals_ = no_totals(games_, strategy_, suggester_);
  };
  // A class that threads share can only be closed where their totals meet.
  constexpr std::size_t most_open_classes = 8;
  if (totals_.says.open.size() > most_open_classes) return start_anew();
  if (collector_.saves() && pace_.is_due()) pace_.run(start_anew);
}

void Worker::add_games(std::size_t query, Players& players) {
  for (std::size_t output = 0; output < games_.data().outputs() && !players.rows.empty();
       ++output) {
    try {
      add_game(query, output, players);
    } catch (const Refusal& refusal) {
      if (!players.ties.empty() && !games_.draws_orders()) refuse_ties(games_, query, refusal);
      const auto* limit = dynamic_cast<const LimitError*>(&refusal);
      if (limit == nullptr) throw;
      refuse_query(games_, strategy_, query, *limit);
    }
  }
  recorder_.end_query(query, games_.place(query), players.rows, totals_.spread);
  totals_.raised_weights += players.weights.raised;
}

void Worker::hand_in() {
  if (dense_) dense_->flush(totals_);
  collector_.take(std::move(totals_), std::exchange(queries_, {}));
}

void Worker::add_game(std::size_t query, std::size_t output, Players& players) {
  most_steps_ = games_.draws_orders() ? strategy_.request.budget.steps
                                      : most_steps_with_ties(games_, strategy_, query, players);
  if (!players.ties.empty() && games_.draws_orders())
    return add_both_orders(query, output, players);
  std::visit([&](const auto& found) { add_values(players, found); },
             solve(query, output, players, 0));
  add_gain_and_rounding(query, output, players, 1);
}

void Worker::add_both_orders(std::size_t query, std::size_t output, Players& players) {
  const auto values_of = [&](std::size_t order) {
    Players fixed = in_one_order(players, order == 1, strategy_.need.rows);
    Found found = solve(query, output, fixed, order);
    add_gain_and_rounding(query, output, fixed, fraction(1, 2));
    players.fallbacks = fixed.fallbacks;
    if (auto* doubles = std::get_if<algorithms::Enclosures>(&found))
      return algorithms::Solution::doubles(std::move(*doubles));
    return std::get<algorithms::Solution>(std::move(found));
  };
  const auto listed = values_of(0);
  const auto mean = mean_of_orders(players, listed, values_of(1));
  const bool is_narrow = strategy_.arithmetic.width == Arithmetic::Width::narrow;
  if (is_narrow && !mean.enclosures().values.empty()) return add_values(players, mean.enclosures());
  add_values(players, mean);
}

Worker::Found Worker::solve(std::size_t query, std::size_t output, Players& players,
                            std::size_t order) {
  auto game = game_for_doubles(games_, strategy_, query, output, players);
  if (game && order == 1) game->stream = ~game->stream;
  const auto& engine = strategy_.double_engine;
  auto found = engine && game ? engine->run(*game) : std::nullopt;
  if (!engine || !found) return solve_in_fractions(query, output, players);
  totals_.engines.emplace(engine->name);
  return std::move(*found);
}

void Worker::add_values(const Players& players, const algorithms::Solution& found) {
  totals_.add(players.rows, found, part_);
  recorder_.add_game(found);
}

void Worker::add_values(const Players& players, const algorithms::Enclosures& found) {
  const auto& data = games_.data();
  const Settings& settings = games_.settings();
  if (found.errors.empty() && players.rows.size() + 1 >= data.train.size() && data.outputs() == 1 &&
      !settings.per_query && games_.query_weights().are_even()) {
    if (!dense_) dense_.emplace(data, games_.scale(), settings.spread);
    return dense_->add(players.rows, found, totals_);
  }
  totals_.add(players.rows, found, part_);
  recorder_.add_game(found.values);
}

algorithms::Solution Worker::solve_in_fractions(std::size_t query, std::size_t output,
                                                Players& players) {
  auto request = strategy_.request;
  request.budget.steps = most_steps_;
  games::Game game;
  const auto plan_game = [&] {
    game = games_.game(query, players, players.rows.size(), output);
    return reference::plan(game, request, games_.settings().engine);
  };
  // Priced first, since a game past the budget must be refused before its votes are searched.
  auto plan = plan_game();
  const bool leaves_one = request.value.name == games::ValueKind::Name::loo;
  if (games_.has_real_weights() && games_.rules().counts_votes() &&
      settle_votes(players, games_.kernel(), game, leaves_one ? Windows::largest : Windows::all,
                   strategy_.request.budget.steps)) {
    plan = plan_game();
  }
  auto solution = plan.run();
  totals_.engines.insert(solution.engine);
  return solution;
}

void Worker::add_gain_and_rounding(std::size_t query, std::size_t output, const Players& players,
                                   const Rational& share) {
  const Rational part = part_ * share;
  cover_weights(games_, strategy_, players, part, totals_);
  const auto& rules = games_.rules();
  const std::size_t window = games::traits_of(rules.kind).window_decides ? rules.k : SIZE_MAX;
  const auto game = games_.game(query, players, players.whole_levels(window), output);
  const Arithmetic& arithmetic = strategy_.arithmetic;
  arithmetic.add(
      part * reference::gain_of(game, std::max(0L, -arithmetic.unit_exponent), most_steps_),
      totals_.gain, totals_.gain_error);
  if (rules.is_logarithmic()) totals_.gain_error += arithmetic.unit();
}

}  // namespace shapcert::valuation
