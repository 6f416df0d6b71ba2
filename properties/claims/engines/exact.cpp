#include <numeric>

#include "algorithms/closed_forms/engine.hpp"
#include "algorithms/core/coefficients.hpp"
#include "algorithms/exact/sweep.hpp"
#include "algorithms/exact/windows.hpp"
#include "properties/claims/engines/slips.hpp"
#include "properties/claims/support/free_utilities.hpp"

namespace shapcert::claims {
namespace {

std::vector<games::ValueKind> some_semivalues() {
  std::vector<games::ValueKind> values;
  for (const char* name : {"shapley", "banzhaf", "loo", "beta:16,1", "beta:1/2,7/3"}) {
    values.push_back(games::parse_value_kind(name));
  }
  return values;
}

void check_window_coefficients(const Size& size, const games::ValueKind& value, Mutant mutant) {
  const std::size_t n = size.n;
  const std::size_t k = std::min(size.k, n);
  const auto engine = algorithms::window_coefficients(value, n, k);
  Values weights;
  for (std::size_t s = 0; s < n; ++s) weights.push_back(oracles::coalition_weight(value, n, s));
  const std::size_t early = mutant.real("the horizon one rank early") ? 1 : 0;
  for (std::size_t i = 0; i < n; ++i) {
    Values defined(coalitions(n));
    for (Coalition s = 0; s < defined.size(); ++s) {
      if (contains(s, i)) continue;
      defined[top(s | only(i), k)] += weights[size_of(s)];
      defined[top(s, k)] -= weights[size_of(s)];
    }
    for (Coalition window = 0; window < defined.size(); ++window) {
      const std::size_t s = size_of(window);
      if (s > k) continue;
      const std::size_t horizon = s == k ? std::bit_width(window) - early : n;
      Rational coefficient;
      if (contains(window, i))
        coefficient += s == k ? engine.both_full[horizon] : engine.both_short[s];
      if (i < horizon) coefficient -= s == k ? engine.out_full[horizon] : engine.out_short[s];
      require_equal(coefficient, defined[window], "a window's coefficient");
    }
  }
}

void check_tail_closed_form(const Size& size, Mutant mutant) {
  assume(size.k < size.n);
  const auto printed = algorithms::counting_weights(size.n, size.k);
  const auto engine = algorithms::window_coefficients({}, size.n, size.k);
  const auto k = static_cast<long>(size.k);
  for (long e = k + 1; e <= static_cast<long>(size.n); ++e) {
    const Rational closed = fraction(1, e * binomial(mutant.real("C(e, K)") ? e : e - 1, k));
    require_equal(fraction(printed.tail[size.n - e], printed.denominator), closed, "TS(N - e)");
    require_equal(engine.out_full[e], closed, "out(K, e)");
  }
}

void check_passes_freely(const Size& size, Mutant mutant) {
  for (const auto& value : some_semivalues()) {
    const auto game = free_game(size, value);
    auto coefficients = algorithms::window_coefficients(value, game.n, game.k);
    if (mutant.real("the empty window left out")) coefficients.out_short[0] = 0;
    const Values expected = free_game_truth(game, value);
    require_equal(algorithms::sweep(game, coefficients), expected, "the sweep engine");
    require_equal(algorithms::windows(game, coefficients), expected, "the windows engine");
  }
}

void require_exact_engine(std::string_view engine, const GameCase& game, Mutant mutant) {
  GameCase subject = with_common_faults(game, mutant);
  if (!game.value.is_efficient() && mutant("Shapley's coefficients")) subject.value = {};
  const Values expected = truth(game);
  require_equal(exact_by(engine, subject), expected, engine);
  const Values by_parts =
      game.value.is_owen() ? by_definition(game, mutant) : exact_from_parts(engine, game, mutant);
  require_equal(by_parts, expected, "its parts, put together");
}

GameCase draw_hard_game(std::size_t n, std::size_t most_k = 9) {
  GameCase game = draw_soft_label(n, draw_count(2, 6));
  game.loss = Loss::hard;
  game.weights = draw_values(n, [] { return draw(1, 3); });
  game.k = draw_count(1, most_k);
  return game;
}

void check_large_classes(const GameCase& game, Mutant mutant) {
  const Values expected = exact_by("sweep", game);
  require_equal(exact_or_slipped("classes", game, mutant), expected, "the classes engine");
  GameCase certified = game;
  certified.epsilon = Rational(1, 1000);
  require_enclosure(solution_by("classes", certified), expected, *certified.epsilon);
}

/// The closed form without ties: a point of the window gives its seat to the next one.
Values leave_one_out_by_formula(const GameCase& game, Mutant mutant) {
  const bool seat_stays_empty = mutant.real("the freed seat left empty");
  return sum_of_parts(game, [&](const algorithms::AdditiveGame& part) {
    const auto utility_without = [&](std::size_t absent) {
      algorithms::State state(part.steps.size());
      std::size_t size = 0;
      for (std::size_t r = 0; r < (seat_stays_empty ? part.k : part.n) && size < part.k; ++r) {
        if (r == absent) continue;
        for (std::size_t c = 0; c < state.size(); ++c) state[c] += part.steps[c][r];
        ++size;
      }
      return size == 0 ? part.empty_utility : part.utility(size, state);
    };
    Values values(part.k);
    for (std::size_t r = 0; r < part.k; ++r)
      values[r] = utility_without(part.n) - utility_without(r);
    return values;
  });
}

void check_choice(const GameCase& game, Mutant mutant) {
  require_exact_engine("auto", game, mutant);
  if (game.kind != Kind::match) return;
  const auto formula = algorithms::closed_form_engine();
  if (formula.serves({game, game.size(), true}, {game.value}) ||
      mutant.real("a closed form chosen for any value")) {
    require_equal(formula.plan(game, {game.value}).run().values(), truth(game), "the closed form");
  }
}

}  // namespace

Claims engines_exact(Profile profile) {
  const std::size_t count = profile.cases(60);
  const Regimes every_game = varied(game_regimes(count, 8), draw_semivalue);
  Regimes named = soft_label_regimes(count / 4, 8);
  for (auto& regime : named) regime.name += ", soft labels";
  named = regression_regimes(count / 4, 8) + named;
  return {
      {"engine/window-coefficients",
       "Inside minus Outside gives each window the oracle's coefficient, for Shapley, Banzhaf, "
       "leave-one-out and two Beta values.",
       {all_sizes(profile.pick(9, 14, 16))},
       [](const Size& size, Mutant mutant) {
         for (const auto& value : some_semivalues()) check_window_coefficients(size, value, mutant);
       }},
      {"engine/tail-weight",
       "The tail weight has a closed form: TS(N - e) = 1/(e C(e - 1, K)).",
       {all_sizes(profile.pick(30, 60, 120))},
       check_tail_closed_form},
      {"engine/free-utilities",
       "The code of sweep and of windows gives each window the oracle's coefficient, for the same "
       "five values.",
       {all_sizes(profile.pick(6, 9, 10))},
       check_passes_freely},
      {"engine/sweep", "The sweep engine gives every game's semivalues exactly.",
       every_game + varied(named, draw_semivalue),
       [](const GameCase& game, Mutant mutant) { require_exact_engine("sweep", game, mutant); }},
      {"engine/moments",
       "The moments engine gives the semivalues of squared, Brier and share loss.",
       varied({sampled("N <= 8", 6 * count, [] { return draw_quadratic_game(draw_count(1, 8)); })},
              draw_semivalue) +
           varied(regression_regimes(count / 4, 8),
                  [](GameCase& game) { game.loss = Loss::squared; }),
       [](const GameCase& game, Mutant mutant) { require_exact_engine("moments", game, mutant); }},
      {"engine/classes",
       "The classes engine gives the semivalues of hard loss exactly, also with many tied votes.",
       varied({sampled("N <= 8, 2 to 6 classes, weights 1..3", 4 * count,
                       [] { return draw_hard_game(draw_count(1, 8)); })},
              draw_semivalue),
       [](const GameCase& game, Mutant mutant) { require_exact_engine("classes", game, mutant); }},
      {"engine/classes/large",
       "Past the oracle's reach it gives what sweep gives, and with an epsilon encloses that.",
       varied({sampled("N = 60, K <= 4", profile.cases(8), [] { return draw_hard_game(60, 4); })},
              draw_semivalue),
       check_large_classes},
      {"engine/windows", "The windows engine gives every game's semivalues exactly.", every_game,
       [](const GameCase& game, Mutant mutant) { require_exact_engine("windows", game, mutant); }},
      {"engine/leave-one-out", "The closed form gives every game's leave-one-out values.",
       varied(game_regimes(count, 8),
              [](GameCase& game) { game.value = games::parse_value_kind("loo"); }),
       [](const GameCase& game, Mutant mutant) {
         GameCase subject = game;
         if (game.has_k() && game.k < game.size() && mutant("the next point not let in")) {
           std::vector<std::size_t> window(game.k);
           std::iota(window.begin(), window.end(), 0);
           static_cast<Game&>(subject) = games::select_points(game, window);
         }
         Values values = exact_by("closed-form", subject);
         values.resize(game.size());
         const Values expected = truth(game);
         require_equal(values, expected, "the closed form");
         if (!game.has_ties())
           require_equal(leave_one_out_by_formula(game, mutant), expected, "its formula");
       }},
      {"engine/auto", "Whichever engine is chosen gives the exact values.", every_game,
       check_choice},
      {"engine/auto/owen", "The same for Owen values.",
       varied(game_regimes(count / 2, 7), draw_groups), check_choice},
  };
}

}  // namespace shapcert::claims
