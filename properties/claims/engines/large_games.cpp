#include "algorithms/closed_forms/bax.hpp"
#include "properties/claims/engines/slips.hpp"
#include "properties/claims/support/support.hpp"

namespace shapcert::claims {
namespace {

/// Few states, so that sweep stays cheap where no oracle reaches.
GameCase draw_large_game(Kind kind, Loss loss, std::size_t n) {
  GameCase game = draw_game(kind, n);
  // With one class all points agree, and most terms of a value vanish unseen.
  while (kind == Kind::soft_label && game.classes == 1) game = draw_game(kind, n);
  if (game.has_loss()) game.loss = loss;
  game.k = 3;
  if (game.has_weights()) game.weights = draw_values(n, [] { return draw(1, 3); });
  if (kind == Kind::regression) game.targets = draw_values(n, [] { return draw(-2, 2); });
  return game;
}

Regimes large_regimes(const std::vector<std::size_t>& sizes, Kind kind, Loss loss = Loss::squared) {
  const games::Rules rules{kind};
  Regimes regimes;
  for (const std::size_t n : sizes) {
    const auto name = rules.has_loss() ? games::name_of(loss) : games::name_of(kind);
    regimes.push_back(sampled(fmt::format("{}, N = {}", name, n), 1,
                              [=] { return draw_large_game(kind, loss, n); }));
  }
  return regimes;
}

/// A regime of one case has no fixed one, and mutants need one.
Regimes with_fixed_case(Regimes regimes) {
  regimes.front().count = 2;
  return regimes;
}

/// Some real faults first appear past the thousandth rank.
Values with_far_fault(Values values, Mutant mutant) {
  if (mutant("the farthest value dropped")) values.back() = 0;
  return values;
}

void check_large_efficiency(const GameCase& game, Mutant mutant) {
  require_equal(sum(with_far_fault(exact_or_slipped("auto", game, mutant), mutant)),
                oracles::efficiency_total(game), "the sum of the values");
}

void check_equals_sweep(const GameCase& game, Mutant mutant) {
  const char* const engine = game.has_loss() ? "moments" : "closed-form";
  require_equal(with_far_fault(exact_by(engine, game), mutant),
                exact_or_slipped("sweep", game, mutant), engine);
}

void check_large_enclosure(const GameCase& game, Mutant mutant) {
  const Values exact = exact_by("auto", game);
  GameCase certified = game;
  certified.epsilon = number("1e-8");
  const bool quadratic = game.loss != Loss::absolute && game.loss != Loss::hard;
  const char* const engine = !game.has_loss() ? "closed-form" : quadratic ? "exp-sum" : "windows";
  require_enclosure(solution_by(engine, certified), exact, *certified.epsilon, mutant);
  if (!game.has_loss() || !quadratic) return;
  require_enclosure(exp_sum_from_parts(certified, mutant).value(), exact, *certified.epsilon);
}

/// The roundings of N terms mostly cancel, so a smaller certificate is often still true, and is no
/// mutant here.
void check_large_closed_form(const GameCase& game, Mutant mutant) {
  Values exact = exact_by("closed-form", game);
  require_equal(sum(exact), oracles::efficiency_total(game), "the sum of the values");
  GameCase certified = game;
  certified.epsilon = number("1e-8");
  if (mutant("the farthest value off by 1e-7")) exact.back() += number("1e-7");
  require_enclosure(solution_by("closed-form", certified), exact, *certified.epsilon);
  if (game.has_loss()) require_equal(first_threshold_value(game, mutant), exact[0], "the formula");
  if (game.kind != Kind::majority) return;
  const Integer grid = power(2, 60);
  const auto parts = algorithms::majority_owen(game, grid);
  const Values rounded = mutant.real("flips left out") ? parts.creating : parts.total();
  const std::size_t terms = mutant("one rounding counted for all terms") ? 1 : game.size() + 1;
  for (std::size_t i = 0; i < game.size(); ++i) {
    require_at_most(abs(rounded[i] - exact[i]), fraction(terms, grid), "the error on a grid");
  }
}

void make_threshold_game(GameCase& game) {
  game.weights.assign(game.size(), 1);
  game.k = game.size();
}

}  // namespace

Claims engines_large_games(Profile profile) {
  std::vector<std::size_t> sizes{1000, 3000, 10'000};
  sizes.resize(profile.pick(1, 3, 3));
  const std::vector<std::size_t> walkable{profile.pick(300, 1000, 2000)};
  const Regimes quadratic = with_fixed_case(large_regimes(sizes, Kind::regression)) +
                            large_regimes(sizes, Kind::soft_label, Loss::brier) +
                            large_regimes(sizes, Kind::soft_label, Loss::share);
  const Regimes counted = large_regimes(sizes, Kind::match) + large_regimes(sizes, Kind::majority);
  const auto by_sweep = [](const std::vector<std::size_t>& at) {
    return large_regimes(at, Kind::regression, Loss::absolute) +
           large_regimes(at, Kind::soft_label, Loss::hard);
  };
  const auto ten_neighbours = [](GameCase& game) { game.k = 10; };
  return {
      {"large/efficiency", "Far past the oracle's reach, exact values add up to U(all) - U(empty).",
       quadratic + by_sweep(sizes) + large_regimes(sizes, Kind::vote) + counted,
       check_large_efficiency},
      {"large/equal-to-sweep", "There, moments and the closed forms give what sweep gives.",
       quadratic + counted, check_equals_sweep},
      {"large/enclosures", "There, the exact values are inside the certified engines' balls.",
       varied(quadratic, ten_neighbours) + by_sweep(walkable) + counted, check_large_enclosure},
      {"large/threshold", "So are those of the threshold game.",
       varied(with_fixed_case(large_regimes({1000}, Kind::soft_label, Loss::share)),
              make_threshold_game),
       check_large_closed_form},
      {"large/owen", "Owen values of many points are efficient, and inside their certified balls.",
       varied({sampled("majority, N = 200", profile.cases(4),
                       [] { return draw_large_game(Kind::majority, {}, 200); }),
               sampled("bin, N = 200", profile.cases(2), [] { return draw_game(Kind::bin, 200); })},
              draw_groups),
       check_large_closed_form},
  };
}

}  // namespace shapcert::claims
