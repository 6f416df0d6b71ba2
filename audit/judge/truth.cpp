#include "audit/judge/truth.hpp"

#include <algorithm>

#include "base/cancellation.hpp"
#include "base/errors.hpp"
#include "oracles/oracles.hpp"
#include "solve/solve.hpp"

namespace shapcert::audit {
namespace {

using games::Game;

/// For all of a case's queries together.
constexpr double quick_steps = 5e9;
constexpr double patient_steps = 6e10;

/// Hard loss gives a tie to the lowest label, so another rule is another numbering.
void renumber_for_ties(Game& game, Conventions::TieRule rule) {
  const auto last = static_cast<games::Label>(game.classes) - 1;
  const games::Label own = game.query_label;
  const games::Label place = rule == Conventions::TieRule::win ? 0 : last;
  const auto renumbered = [&](games::Label label) {
    if (rule == Conventions::TieRule::highest) return last - label;
    return label == own ? place : label == place ? own : label;
  };
  for (auto& label : game.labels) label = renumbered(label);
  game.query_label = renumbered(own);
}

Game game_of(const Case& test, const Conventions& conventions, const Point& query,
             const Order& players, const Values& weights) {
  Game game{test.rules};
  if (conventions.clamp_k || test.radius) game.k = std::min(game.k, players.size());
  for (const auto row : players) {
    const Point& point = test.rows[row];
    if (game.has_weights()) game.weights.push_back(weights[row]);
    if (test.value.is_owen()) game.groups.push_back(point.group);
    if (test.has_labels()) game.labels.push_back(static_cast<games::Label>(point.y));
    if (!test.has_labels()) game.targets.emplace_back(point.y);
  }
  if (test.has_labels()) game.query_label = static_cast<games::Label>(query.y);
  if (!test.has_labels()) game.query_target = query.y;
  if (conventions.tie && game.has_loss() && traits_of(game.loss).has_ties) {
    renumber_for_ties(game, *conventions.tie);
  }
  return game;
}

algorithms::Solution solve_game(const Game& game, const Case& test, const Accuracy& accuracy) {
  const auto queries = static_cast<double>(test.queries.size());
  algorithms::Request request{test.value};
  if (game.size() <= most_enumerated_rows) {
    request.budget.steps = patient_steps;
    return reference::solve(game, request, "subsets");
  }
  if (accuracy.epsilon && accuracy.prefer_exact) {
    request.budget.steps = quick_steps / queries;
    try {
      return reference::solve(game, request);
    } catch (const LimitError&) {  // A narrow enclosure will have to do.
    }
  }
  request.epsilon = accuracy.epsilon;
  if (request.epsilon) request.budget.steps = patient_steps / queries;
  return reference::solve(game, request);
}

/// The empty set enters a value only where its point comes first.
void change_empty_utility(Values& values, const Game& game, const games::ValueKind& value,
                          const Rational& utility) {
  const Rational drop = oracles::utility(game, {}) - utility;
  if (!value.is_owen()) {
    const Rational share = drop * oracles::coalition_weight(value, game.size(), 0);
    for (auto& each : values) each += share;
    return;
  }
  const auto groups = games::group_members(game.groups);
  for (const auto& group : groups) {
    for (const auto point : group) values[point] += drop / (groups.size() * group.size());
  }
}

Order players_of(const Case& test, const Conventions& conventions, const Ranking& ranking,
                 std::size_t q) {
  Order players = ranking.order[q];
  if (!test.radius) return players;
  const auto squares = test.squared_distances(test.queries[q]);
  const double edge = *test.radius * *test.radius;
  std::erase_if(players, [&](auto row) {
    return conventions.strict_radius ? squares[row] >= edge : squares[row] > edge;
  });
  return players;
}

void add_query(Truth& truth, const Case& test, const Conventions& conventions,
               const Ranking& ranking, std::size_t q, const Accuracy& accuracy) {
  const Order players = players_of(test, conventions, ranking, q);
  if (players.empty()) return;
  const Game game = game_of(test, conventions, test.queries[q], players, ranking.weights[q]);
  const auto solution = solve_game(game, test, accuracy);
  Values values = solution.values();
  if (const auto utility = empty_utility_of(test, conventions)) {
    change_empty_utility(values, game, test.value, *utility);
  }
  for (std::size_t rank = 0; rank < players.size(); ++rank) {
    const std::size_t place = conventions.rank_order ? rank : players[rank];
    truth.values[place] += values[rank];
    truth.errors[place] += solution.error(rank);
  }
}

Truth part_of_queries(const Case& test, const Conventions& conventions, const Ranking& ranking,
                      std::size_t first, std::size_t end, const Accuracy& accuracy) {
  Case played = test;
  conventions.impose(played);
  Truth truth{Values(test.size()), Values(test.size())};
  for (std::size_t q = first; q < end; ++q) {
    stop_if_cancelled();
    add_query(truth, played, conventions, ranking, q, accuracy);
  }
  const Rational factor = conventions.factor(test) / test.queries.size();
  if (factor == 1) return truth;
  for (auto& value : truth.values) value *= factor;
  for (auto& error : truth.errors) error *= abs(factor);
  return truth;
}

}  // namespace

Ranking ranking_of(const Case& test) {
  Ranking ranking;
  for (const auto& query : test.queries) {
    const auto weights = test.weights(query);
    ranking.order.push_back(test.order(query));
    ranking.weights.emplace_back(weights.begin(), weights.end());
  }
  return ranking;
}

std::optional<Rational> empty_utility_of(const Case& test, const Conventions& conventions) {
  return conventions.empty_is_chance ? fraction(1, test.rules.classes) : conventions.empty_utility;
}

Truth true_values(const Case& test, const Conventions& conventions, const Ranking& ranking,
                  const Accuracy& accuracy) {
  return part_of_queries(test, conventions, ranking, 0, test.queries.size(), accuracy);
}

Truth part_of_query(const Case& test, const Conventions& conventions, const Ranking& ranking,
                    std::size_t q, const Accuracy& accuracy) {
  return part_of_queries(test, conventions, ranking, q, q + 1, accuracy);
}

Rational true_total(const Case& test, const Conventions& conventions, const Ranking& ranking) {
  Case played = test;
  conventions.impose(played);
  Rational total;
  for (std::size_t q = 0; q < test.queries.size(); ++q) {
    const Order players = players_of(played, conventions, ranking, q);
    if (players.empty()) continue;
    const Game game = game_of(played, conventions, played.queries[q], players, ranking.weights[q]);
    total += oracles::efficiency_total(game);
    if (const auto utility = empty_utility_of(played, conventions)) {
      total += oracles::utility(game, {}) - *utility;
    }
  }
  return total / test.queries.size();
}

void validate_weights(const Case& test, const Conventions& conventions, const Ranking& ranking) {
  for (std::size_t q = 0; q < test.queries.size(); ++q) {
    games::validate(
        game_of(test, conventions, test.queries[q], ranking.order[q], ranking.weights[q]));
  }
}

Truth own_values(const Case& test, const Conventions& conventions, Values utilities) {
  utilities[0] = empty_utility_of(test, conventions).value_or(utilities[0]);
  const auto utility = [&](oracles::Coalition rows) { return utilities[rows]; };
  std::vector<long> groups;
  for (const auto& row : test.rows) groups.push_back(row.group);
  Truth truth{test.value.is_owen() ? oracles::owen_by_subsets(groups, utility)
                                   : oracles::by_subsets(test.size(), utility, test.value),
              Values(test.size())};
  for (auto& value : truth.values) value *= conventions.factor(test);
  return truth;
}

Rational own_range(const Case& test, const Conventions& conventions, Values utilities) {
  utilities[0] = empty_utility_of(test, conventions).value_or(utilities[0]);
  const auto [least, most] = std::ranges::minmax_element(utilities);
  return (*most - *least) * abs(conventions.factor(test));
}

Rational utility_range(const Case& test, const Conventions& conventions, const Ranking& ranking) {
  Rational range;
  for (std::size_t q = 0; q < test.queries.size(); ++q) {
    const Order players = players_of(test, conventions, ranking, q);
    if (players.empty()) continue;
    const Game game = game_of(test, conventions, test.queries[q], players, ranking.weights[q]);
    Values utilities;
    for (oracles::Coalition s = 0; s <= oracles::everyone(game.size()); ++s) {
      utilities.push_back(oracles::utility(game, oracles::members(s)));
    }
    range = std::max(range, own_range(test, conventions, std::move(utilities)));
  }
  return range;
}

Rational utility_scale(const Case& test, const Conventions& conventions) {
  const auto& rules = test.rules;
  Values sizes{conventions.empty_utility.value_or(0)};
  if (test.has_labels()) {
    sizes.insert(sizes.end(), {rules.payoffs.correct, rules.payoffs.wrong, rules.payoffs.none});
    for (const auto& row : rules.table) sizes.push_back(largest_magnitude(row));
  } else {
    Values targets{rules.default_target};
    for (const auto& row : test.rows) targets.emplace_back(row.y);
    for (const auto& query : test.queries) targets.emplace_back(query.y);
    sizes.push_back(traits_of(rules.loss).range(largest_magnitude(targets)));
  }
  const Rational scale = largest_magnitude(sizes);
  return (scale == 0 ? 1 : scale) * abs(conventions.factor(test));
}

}  // namespace shapcert::audit
