#include <algorithm>
#include <array>
#include <cmath>

#include "properties/claims/support/support.hpp"
#include "valuation/scores/providers.hpp"
#include "valuation/scores/suggester.hpp"
#include "valuation/valuation.hpp"

namespace shapcert::claims {
namespace {

constexpr std::size_t label_count = 3;

/// The game's targets are places on a line, and its weights give the labels. Each row is also a
/// query, a little to its right, so that many rows tie.
tables::Dataset rows_on_a_line(const GameCase& game) {
  assume(game.kind == Kind::regression && game.size() >= 2 && game.size() <= 8);
  tables::Dataset data{.class_names = std::vector<std::string>(label_count),
                       .group_names = {"a", "b"}};
  data.train.features = data.test.features = {game.size(), {{}}};
  for (std::size_t row = 0; row < game.size(); ++row) {
    assume(abs(game.targets[row]) < 1000);
    const double place = to_double(round_down(game.targets[row]));
    const auto label =
        static_cast<games::Label>(mpz_fdiv_ui(game.weights[row].get_num_mpz_t(), label_count));
    data.train.features.numbers[0].push_back(place);
    data.test.features.numbers[0].push_back(place + 0.5);
    data.train.labels.push_back(label);
    data.test.labels.push_back(static_cast<games::Label>((label + row / 2) % label_count));
    data.train.groups.push_back(row % 3 == 0 ? 0 : 1);
  }
  return data;
}

/// In two batches, which may split a class.
valuation::Result in_batches(const valuation::Valuation& valuation) {
  auto totals = valuation.run(1, valuation.games().queries());
  totals.merge(valuation.run(0, 1));
  return valuation.finish(std::move(totals));
}

/// The suggestions and the providers' losses, from the valuation's own parts.
std::pair<valuation::Suggestions, algorithms::Solution> scores_by_parts(
    const valuation::Valuation& valuation, Mutant mutant) {
  const auto& games = valuation.games();
  const valuation::Suggester suggester(games);
  auto totals = valuation.start().totals;
  const bool is_cut = mutant.real("only the rows that the values need are ranked");
  for (std::size_t query = 0; query < games.queries(); ++query) {
    auto players = games.players(query, is_cut ? valuation.strategy().need : valuation::Need());
    if (mutant.real("the levels of tied rows are not listed")) players.ties.clear();
    suggester.add(query, players, totals.says);
    add_without(games, valuation.strategy(), query, players, totals);
  }
  return {suggester.finish(totals.says),
          providers_without(games, totals, games.query_weights().all_parts())};
}

/// The `match` game of one query on these rows, which it sorts by their distance.
Game match_on(const tables::Dataset& data, std::size_t query, std::size_t k,
              std::vector<std::size_t>& rows) {
  const auto distance = [&](std::size_t row) {
    return std::lround(
        2 * std::abs(data.train.features.numbers[0][row] - data.test.features.numbers[0][query]));
  };
  std::ranges::stable_sort(rows, {}, distance);
  Game game;
  game.kind = Kind::match;
  game.k = k;
  game.query_label = data.test.labels[query];
  for (const auto row : rows) {
    game.labels.push_back(data.train.labels[row]);
    game.levels.push_back(distance(row));
  }
  return game;
}

std::vector<std::size_t> rows_without(const tables::Dataset& data, long provider) {
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < data.train.size(); ++row) {
    if (data.train.groups[row] != provider) rows.push_back(row);
  }
  return rows;
}

/// By class, how much the row's oracle values add up to more with that label than with one that no
/// query has.
Values worth_by_label(const tables::Dataset& data, std::size_t k, std::size_t row) {
  Values worth(label_count);
  for (std::size_t query = 0; query < data.test.size(); ++query) {
    auto rows = rows_without(data, -1);
    Game game = match_on(data, query, k, rows);
    const std::size_t rank = std::ranges::find(rows, row) - rows.begin();
    for (const int sign : {1, -1}) {
      game.labels[rank] = sign > 0 ? game.query_label : static_cast<games::Label>(label_count);
      worth[game.query_label] += sign * oracles::subsets(game, {})[rank];
    }
  }
  return worth;
}

void check_suggestions(const GameCase& game, Mutant mutant) {
  const auto data = rows_on_a_line(game);
  // Another game, and one that needs only the nearest rows.
  const valuation::Settings settings{.k = game.k,
                                     .value = games::parse_value_kind("loo"),
                                     .balance = true,
                                     .standardize = false,
                                     .suggest = true};
  const valuation::Valuation valuation(data, settings);
  const std::array both{in_batches(valuation).suggestions,
                        scores_by_parts(valuation, mutant).first};
  for (std::size_t row = 0; row < game.size(); ++row) {
    const Values worth = worth_by_label(data, game.k, row);
    const games::Label own = data.train.labels[row];
    for (const auto& found : both) {
      require(found.classes[row] != valuation::Suggestions::no_class, "row {} has no suggestion",
              row);
      require_at_most(abs(found.support[row] - worth[own] / sum(worth)), signed_power(2, -40),
                      "the miss of the support");
      require_equal(worth[found.classes[row]], largest_magnitude(worth),
                    "the suggested label's worth");
      require(found.classes[row] == own || worth[own] < largest_magnitude(worth),
              "row {} loses its label in a tie", row);
    }
  }
}

void check_without(const GameCase& game, Mutant mutant) {
  auto data = rows_on_a_line(game);
  for (std::size_t query = 0; query < game.size(); ++query)
    data.test.query_weights.emplace_back(query % 3);
  const valuation::Settings settings{.game = Kind::match,
                                     .k = game.k,
                                     .value = games::parse_value_kind("loo"),
                                     .standardize = false,
                                     .exact = true};
  const valuation::Valuation valuation(data, settings);
  const auto utility = [&](long absent) -> Rational {
    Rational total;
    for (std::size_t query = 0; query < game.size(); ++query) {
      auto rows = rows_without(data, absent);
      const Game rest = match_on(data, query, game.k, rows);
      // The oracle's Shapley values add up to the utility of all, since no rows are worth 0.
      total += data.test.query_weights[query] * sum(oracles::subsets(rest, {}));
    }
    return total / sum(data.test.query_weights);
  };
  for (const auto& found :
       {in_batches(valuation).without, scores_by_parts(valuation, mutant).second}) {
    for (const long provider : {0, 1})
      require_equal(found.value(provider), utility(-1) - utility(provider),
                    "what is lost without a provider");
  }
}

GameCase draw_labelled_places() {
  const std::size_t n = draw_count(2, 5);
  GameCase game{
      games::regression(Values(n, 1), draw_values(n, [] { return draw(0, 4); }), draw_count(1, 3))};
  game.weights = draw_values(n, [] { return draw(1, 3); });
  return game;
}

}  // namespace

Claims valuation_labels(Profile profile) {
  const GameCase tied{games::regression({1, 2, 3, 1}, {0, 1, 1, 3}, 1)};
  const Regimes regimes{spot_checks("tied rows of different labels", {tied}),
                        sampled("rows on a line", profile.cases(20), draw_labelled_places)};
  return {
      {"valuation/suggestions",
       "In any game, a row's suggested label is the one that would give it the highest match "
       "value, and its support is its own label's share of what all labels would add.",
       regimes, check_suggestions},
      {"valuation/without",
       "A provider's \"without\" is the utility of all rows less that of the others' rows.",
       regimes, check_without},
  };
}

}  // namespace shapcert::claims
