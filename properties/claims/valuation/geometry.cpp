#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "properties/claims/support/support.hpp"
#include "properties/claims/valuation/written_table.hpp"

namespace shapcert::claims {
namespace {

using tables::Kernel;
using valuation::Players;
using valuation::Settings;
using valuation::Valuation;
using Rows = std::vector<std::size_t>;

std::string geometry_name(const Settings& settings) {
  return fmt::format("{}{}", settings.standardize ? "" : "unscaled ",
                     name_of(settings.metric.value()));
}

Rows players_of(const WrittenTable& table, const Settings& settings) {
  const auto rows = valuation::QueryGames(table.data, settings).players(0).rows;
  return {rows.begin(), rows.end()};
}

/// Unscaled Euclidean distances as a plain program takes them.
std::vector<double> plain_distances(const tables::Dataset& data) {
  const auto& train = data.train.features;
  const auto& query = data.test.features;
  std::vector<double> distances;
  for (std::size_t r = 0; r < train.rows; ++r) {
    const double a = train.numbers[0][r] - query.numbers[0][0];
    const double b = train.numbers[1][r] - query.numbers[1][0];
    double square = a * a + b * b;
    for (std::size_t c = 0; c < train.categories.size(); ++c)
      square += train.categories[c][r] == query.categories[c][0] ? 0 : 2;
    distances.push_back(std::sqrt(square));
  }
  return distances;
}

bool is_plain(const Settings& settings) {
  return !settings.standardize && settings.metric == tables::Metric::euclidean;
}

void check_ranks(const GameCase& game, Mutant mutant) {
  for (const bool binary : {false, true}) {
    const WrittenTable table(game, binary);
    for (Settings settings : table.geometries()) {
      settings.kernel = Kernel::Name::uniform;
      Rows rows = players_of(table, settings);
      if (is_plain(settings) && mutant.real("distances compared in doubles")) {
        const auto plain = plain_distances(table.data);
        std::sort(rows.begin(), rows.end(),
                  [&](auto a, auto b) { return std::pair(plain[a], a) < std::pair(plain[b], b); });
      }
      const Rows expected = oracles::by_distance(table.distances(settings));
      require(rows == expected, "the {} order is {}, not {}", geometry_name(settings),
              fmt::format("{}", fmt::join(rows, " ")), fmt::format("{}", fmt::join(expected, " ")));
    }
  }
}

/// The radius is the first row's distance, or next to it where that is irrational.
void check_radius(const GameCase& game, Mutant mutant) {
  const WrittenTable table(game, false, true);
  for (Settings settings : table.geometries()) {
    const auto distances = table.distances(settings);
    const Rational radius = std::max<Rational>(0, approximate(distances[0]));
    settings.radius = radius;
    std::size_t count = players_of(table, settings).size();
    if (is_plain(settings) && mutant.real("the radius compared in doubles")) {
      const auto plain = plain_distances(table.data);
      const auto rounded = static_cast<double>(to_wide(radius));
      count = std::count_if(plain.begin(), plain.end(), [&](double d) { return d <= rounded; });
    }
    const auto is_within = [&](const auto& d) { return oracles::compare(d, {{1, radius}}) <= 0; };
    require_equal(count, std::count_if(distances.begin(), distances.end(), is_within),
                  "the number of rows within the " + geometry_name(settings) + " radius");
  }
}

/// One of the table's geometries and one of three kernels, in turn from game to game.
Settings some_settings(const GameCase& game, const WrittenTable& table) {
  const auto all = table.geometries();
  const std::size_t turn = game.size() + mpz_fdiv_ui(sum(game.weights).get_num_mpz_t(), 1009);
  Settings settings = all[turn % all.size()];
  settings.k = game.k;
  if (turn % 3 != 0) settings.kernel = Kernel::Name::inverse_distance;
  if (turn % 3 == 1) settings.offset = 0;
  if (turn % 12 == 2) settings.cap = 3;
  if (turn % 7 == 0) settings.weight_floor = 0.3;
  return settings;
}

/// The oracle's values of the first query's game, with the weights that the engines are first
/// given.
Values on_rounded_weights(const Valuation& valuation) {
  const auto& games = valuation.games();
  const auto players = valuation.players(0);
  const Values by_rank = oracles::subsets(games.game(0, players, players.rows.size()));
  Values by_row(by_rank.size());
  for (std::size_t r = 0; r < by_rank.size(); ++r) by_row[players.rows[r]] = by_rank[r];
  return by_row;
}

void check_true_weights(const GameCase& game, Mutant mutant) {
  const WrittenTable table(game, false, game.size() % 2 == 0);
  Settings settings = some_settings(game, table);
  if (game.k == 2) settings.loss = game.size() % 2 == 0 ? Loss::share : Loss::absolute;
  if (game.k == 2 && game.size() <= 4) settings.epsilon = number("1e-25");
  const Valuation valuation(table.data, settings);
  const Values exact = table.truth(valuation);
  require_values(valuation, exact);
  // The engines' errors would hide so small a term, so it is checked alone as well.
  const auto& games = valuation.games();
  const Rational bound = mutant("the weights' error left out")
                             ? Rational(0)
                             : 2 * utility_error(games, valuation.strategy(), valuation.players(0));
  const Values rounded = on_rounded_weights(valuation);
  for (std::size_t row = 0; row < exact.size(); ++row) {
    require_at_most(abs(rounded[row] - exact[row]), bound + (games.scale() >> 390U),
                    "the weights' effect");
  }
}

/// Only where the oracle's weights keep every tie: rational ones, and Gaussian ones of Euclid's.
void check_jumps(const GameCase& game, Mutant mutant) {
  const WrittenTable table(game, false, true);
  for (const bool gaussian : {false, true}) {
    Settings settings{.k = game.k + 1, .standardize = false, .metric = tables::Metric::euclidean};
    if (!gaussian) {
      settings.kernel = Kernel::Name::inverse_distance;
      settings.offset = 0;
      settings.metric = tables::Metric::manhattan;
    }
    const bool votes = gaussian && table.data.class_names.size() > 1 && game.size() % 2 == 0;
    if (votes) settings.game = Kind::vote;
    if (!votes) settings.loss = Loss::hard;
    const Valuation valuation(table.data, settings);
    const Values exact = table.truth(valuation);
    require_values(valuation, exact);
    if (mutant.real("votes counted on rounded weights"))
      require_equal(on_rounded_weights(valuation), exact, "the values");
    Settings leaving_one = settings;
    leaving_one.value = {games::ValueKind::Name::loo};
    const Valuation left_out(table.data, leaving_one);
    require_values(left_out, table.truth(left_out));
    if (votes) continue;
    settings.loss = Loss::share;
    settings.exact = true;
    settings.weight_bits = game.k == 4 ? 52 : game.k;
    const Valuation rounded(table.data, settings);
    require_values(rounded, table.truth(rounded));
  }
}

/// Rows at the query have the weight 1/0, for which a finite one stands in.
void check_pole(const GameCase& game, Mutant mutant) {
  const WrittenTable table(game, false, true);
  assume(table.data.class_names.size() > 1);
  Settings settings{.loss = Loss::log,
                    .k = game.k + 1,
                    .standardize = false,
                    .metric = tables::Metric::manhattan,
                    .kernel = Kernel::Name::inverse_distance,
                    .offset = 0};
  if (game.size() % 3 == 0) settings.value = {games::ValueKind::Name::loo};
  if (game.size() == 4) settings.epsilon = number("1e-30");
  for (const char* smoothing : {"1e-3", "1e-15", "1e-30", "1e-200"}) {
    settings.smoothing = number(smoothing);
    const Valuation valuation(table.data, settings);
    const Values exact = table.truth(valuation);
    require_values(valuation, exact);
    Players players = valuation.players(0);
    if (mutant.real("one stand-in for every smoothing")) {
      players.weights.precise.clear();
      std::fill_n(players.weights.by_rank.begin(), players.weights.infinite, 0x1p75);
    }
    const auto& games = valuation.games();
    const Values by_rank =
        oracles::subsets_within(games.game(0, players, players.rows.size()), settings.value, 200);
    const Rational bound =
        2 * utility_error(games, valuation.strategy(), players) + signed_power(2, -190);
    for (std::size_t r = 0; r < by_rank.size(); ++r)
      require_at_most(abs(by_rank[r] - exact[players.rows[r]]), bound, "the stand-in's effect");
  }
}

GameCase draw_rows_at_the_query() {
  const std::size_t n = draw_count(2, 5);
  const auto coordinate = [] { return Rational(draw(1, 2)); };
  GameCase game{
      games::regression(draw_values(n, coordinate), draw_values(n, coordinate), draw_count(1, 2))};
  game.query_target = game.targets[0];
  game.default_target = game.weights[0];
  return game;
}

void check_own_queries(const GameCase& game, Mutant mutant) {
  assume(game.size() >= 2);
  WrittenTable table(game, game.k % 2 == 0);
  table.data.test = table.data.train;
  table.data.has_test_set = false;
  const Settings settings = some_settings(game, table);
  const Values exact = table.truth(Valuation(table.data, settings));
  table.data.has_test_set = mutant("a row plays in its own game");
  require_values(Valuation(table.data, settings), exact);
}

}  // namespace

Claims valuation_geometry(Profile profile) {
  return {
      {"valuation/ranks",
       "Under each metric, standardised or not, the rows are in the order that fractions give on "
       "the "
       "file's digits and on doubles, and tied rows are listed by their numbers.",
       written_tables(profile.cases(20)), check_ranks},
      {"valuation/radius",
       "A row plays exactly if its distance is at most the radius, also where it is the radius.",
       written_tables(profile.cases(8)), check_radius},
      {"valuation/true-weights",
       "The printed errors cover the step from the kernel's true weights to those that are "
       "computed.",
       written_tables(profile.cases(8)), check_true_weights},
      {"valuation/close-calls",
       "Hard loss, votes and rounding to a few bits are decided on the true weights, also in a "
       "tie.",
       written_tables(profile.cases(10)), check_jumps},
      {"valuation/pole",
       "With rows at distance 0 under the kernel 1/d, the errors of log loss hold at every "
       "smoothing.",
       {sampled("rows at the query", profile.cases(16), draw_rows_at_the_query)},
       check_pole},
      {"valuation/no-test-set",
       "With no test set, the values are the means over the games of each row among the others.",
       written_tables(profile.cases(2)), check_own_queries},
  };
}

}  // namespace shapcert::claims
