#include <algorithm>

#include "algorithms/closed_forms/jia.hpp"
#include "properties/claims/engines/slips.hpp"
#include "properties/claims/support/support.hpp"

namespace shapcert::claims {
namespace {

/// The sum of the theorem jia_formula, whose step at a rank is 1/max(rank, K).
Values jia_by_formula(const Game& game, const std::function<Rational(std::size_t rank)>& step) {
  const auto hit = [&](std::size_t r) { return r < game.size() && game.agrees(r) ? 1 : 0; };
  Values values(game.size() + 1);
  for (std::size_t r = game.size(); r > 0; --r)
    values[r - 1] = values[r] + (hit(r - 1) - hit(r)) * step(r);
  values.pop_back();
  return values;
}

void check_jia_recursion(const GameCase& game, Mutant mutant) {
  Values values = exact_by("closed-form", game);
  if (mutant("the base case divides by N when N < K") && game.size() < game.k) {
    const Rational excess = fraction(1, game.size()) - fraction(1, game.k);
    for (auto& value : values) value += game.agrees(game.size() - 1) ? excess : 0;
  }
  const Values expected = truth(game);
  require_equal(values, expected, "Jia's recursion");
  if (game.has_ties()) return;
  const std::size_t least = mutant.real("the rank for max(rank, K)") ? 1 : game.k;
  require_equal(
      jia_by_formula(game, [&](std::size_t r) { return fraction(1, std::max(r, least)); }),
      expected, "its formula");
}

void check_jia_in_doubles(const GameCase& game, Mutant mutant) {
  auto found = algorithms::MatchInDoubles(
      game.size(), game.k)({.labels = game.labels, .query_label = game.query_label});
  if (mutant("only the last rounding counted")) {
    for (const double value : found.values) found.errors.push_back(0x1p-52 * std::abs(value));
  }
  require_enclosure(algorithms::Solution::doubles(found), algorithms::match_shapley(game),
                    number("1e-12"), mutant);
  const bool in_floats = mutant.real("the steps kept in floats");
  const Values by_formula = jia_by_formula(game, [&](std::size_t rank) {
    const double step = 1 / static_cast<double>(std::max(rank, game.k));
    return Rational(in_floats ? static_cast<float>(step) : step);
  });
  for (std::size_t i = 0; i < game.size(); ++i)
    require_at_most(abs(by_formula[i] - found.values[i]), found.error(i), "the formula's distance");
}

void check_vote(const GameCase& game, Mutant mutant) {
  GameCase subject = game;
  if (mutant("the other tie rule")) {
    subject.tie = game.tie == games::Tie::win ? games::Tie::lose : games::Tie::win;
  }
  if (mutant("absent classes are no rivals")) {
    const auto last = std::max(*std::max_element(game.labels.begin(), game.labels.end()), 1);
    subject.classes = std::max(last, game.query_label) + 1;
  }
  const Values expected = truth(game);
  require_equal(exact_by("sweep", subject), expected, "the sweep engine");
  require_equal(exact_by("windows", subject), expected, "the windows engine");
  require_equal(exact_from_parts("sweep", game, mutant), expected, "the duels, added up");
}

void check_share(const GameCase& game, Mutant mutant) {
  GameCase subject = game;
  if (mutant("the default ignored")) subject.default_distribution.clear();
  const Values expected = truth(game);
  for (const char* engine : {"moments", "sweep", "counting"}) {
    require_equal(exact_by(engine, subject), expected, engine);
  }
  require_equal(exact_from_parts("moments", game, mutant), expected, "the parts of moments");
  subject.epsilon = number("1e-10");
  require_enclosure(solution_by("exp-sum", subject), expected, *subject.epsilon, mutant);
}

void check_jia_regression(const GameCase& game, Mutant mutant) {
  const Values expected = truth(game);
  for (const char* engine : {"moments", "sweep", "windows", "auto"})
    require_equal(exact_by(engine, game), expected, engine);
  require_equal(exact_from_parts("moments", game, mutant), expected, "the parts of moments");
  GameCase mean = game;
  if (mutant("a short window divided by its size, not by K")) {
    mean.kind = Kind::regression;
    mean.weights.assign(game.size(), 1);
  }
  mean.epsilon = number("1e-10");
  require_enclosure(solution_by("moments", mean), expected, *mean.epsilon);
}

void check_threshold(const GameCase& game, Mutant mutant) {
  assume(game.weights == Values(game.size(), game.weights[0]) && game.k >= game.size());
  GameCase subject = game;
  if (mutant("the default ignored")) subject.default_distribution.clear();
  const Values expected = truth(game);
  require_equal(exact_by("closed-form", subject), expected, "the closed form");
  require_equal(first_threshold_value(game, mutant), expected[0], "the formula");
}

}  // namespace

Claims engines_peer_games(Profile profile) {
  const std::size_t count = profile.cases(150);
  const Regimes shares = varied(game_regimes(count, 8, {Kind::soft_label}),
                                [](GameCase& game) { game.loss = Loss::share; });
  return {
      {"game/match", "Jia's recursion gives the match game's Shapley values, for N < K too.",
       Regimes{all_labellings(Kind::match, profile.pick(6, 8, 10))} +
           game_regimes(count, 8, {Kind::match}),
       check_jia_recursion},
      {"game/match/doubles", "In doubles, Jia's recursion is within its certificates.",
       game_regimes(profile.cases(30), 200, {Kind::match}), check_jia_in_doubles},
      {"game/vote", "One sweep for each rival class gives the vote game's semivalues.",
       varied(game_regimes(2 * count, 8, {Kind::vote}), draw_semivalue), check_vote},
      {"game/share", "Every engine for share loss gives its Shapley values.", shares, check_share},
      {"game/jia-regression", "Every engine for Jia's regression game gives its semivalues.",
       varied(game_regimes(count / 2, 8, {Kind::jia_regression}), draw_semivalue),
       check_jia_regression},
      {"game/threshold", "With equal weights and K >= N, share loss has a closed form.",
       varied(shares,
              [](GameCase& game) {
                if (!draw_chance(5)) game.weights.assign(game.size(), Rational(game.weights[0]));
                game.k = std::max<std::size_t>(1, game.size() + draw_count(0, 3) - 1);
              }),
       check_threshold},
  };
}

}  // namespace shapcert::claims
