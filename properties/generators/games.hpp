#pragma once

#include <nlohmann/json.hpp>
#include <ostream>
#include <tuple>

#include "base/names.hpp"
#include "games/game_json.hpp"
#include "properties/generators/basics.hpp"

namespace shapcert::generators {

/// Few enough for the oracles to take a millisecond.
inline constexpr std::size_t usual_points = 7;

/// Rules of one kind, with K up to `most_k`. A kind with a loss has its default one.
inline rc::Gen<games::Rules> rules_of(games::Kind kind, std::size_t most_k) {
  const auto build = [kind](std::size_t k, std::size_t classes, const Rational& first,
                            const Rational& second, bool loses_ties) {
    games::Rules rules{.kind = kind};
    if (rules.has_loss()) rules.loss = games::losses_of(kind).front();
    if (rules.has_k()) rules.k = kind == games::Kind::majority ? k | 1U : k;
    if (rules.has_classes()) rules.classes = classes;
    if (rules.has_targets() && rules.has_loss()) rules.default_target = first;
    if (rules.has_payoffs()) rules.payoffs = {1, first, second};
    if (rules.has_tie() && loses_ties) rules.tie = games::Tie::lose;
    return rules;
  };
  return rc::gen::apply(build, wholes<std::size_t>(1, most_k), wholes<std::size_t>(2, 4),
                        fractions(10), fractions(10), rc::gen::arbitrary<bool>());
}

/// Games of 1..most points. K may pass the number of points.
inline rc::Gen<games::Game> games_of(games::Kind kind, std::size_t most = usual_points) {
  using Point = std::tuple<Rational, Rational, games::Label>;  // A weight, a target and a label.
  const auto build = [](const games::Rules& rules, const std::vector<Point>& points,
                        const Point& query) {
    const auto classes = static_cast<games::Label>(rules.classes);
    games::Game game{rules};
    for (const auto& [weight, target, label] : points) {
      if (rules.has_weights()) game.weights.push_back(weight);
      if (rules.has_targets()) game.targets.push_back(target);
      if (!rules.has_targets()) game.labels.push_back(label % classes);
    }
    if (rules.has_targets()) game.query_target = std::get<1>(query);
    if (!rules.has_targets()) game.query_label = std::get<2>(query) % classes;
    return game;
  };
  const auto points = rc::gen::tuple(positive_fractions(8), fractions(10), wholes(0, 11));
  return rc::gen::apply(build, rules_of(kind, most + 2), lists(most, points), points);
}

inline rc::Gen<games::Game> games_of(games::Loss loss, std::size_t most = usual_points) {
  return rc::gen::map(games_of(games::kind_of(loss), most), [loss](games::Game game) {
    game.loss = loss;
    return game;
  });
}

/// Of every kind, and of every loss whose values are fractions.
inline rc::Gen<games::Game> any_games(std::size_t most = usual_points) {
  std::vector<rc::Gen<games::Game>> choices;
  for (const auto kind : every<games::Kind>()) {
    if (!games::traits_of(kind).has_loss) choices.push_back(games_of(kind, most));
    for (const auto loss : games::losses_of(kind)) {
      if (!games::traits_of(loss).is_logarithmic) choices.push_back(games_of(loss, most));
    }
  }
  return rc::gen::mapcat(wholes<std::size_t>(0, choices.size() - 1),
                         [choices](std::size_t chosen) { return choices[chosen]; });
}

}  // namespace shapcert::generators

namespace shapcert::games {

/// A counterexample is shown as an instance for `shapcert solve`.
inline void showValue(const Game& game, std::ostream& out) { out << json_text(game_json(game)); }

}  // namespace shapcert::games

template <>
struct rc::Arbitrary<shapcert::games::Game> {
  static Gen<shapcert::games::Game> arbitrary() { return shapcert::generators::any_games(); }
};
