#include <algorithm>

#include "properties/claims/lyu/perturbation.hpp"

namespace shapcert::claims {
namespace {

using algorithms::Rounding;

void check_lipschitz_range(const GameCase& game, Mutant mutant) {
  const Rational largest = largest_magnitude(game.targets);
  const Rational reach = largest + abs(game.query_target);
  const Rational step = (mutant(as_printed) ? reach : largest) / 2;
  const auto loss = [&](int j) -> Rational {
    const Rational miss = j * step - game.query_target;
    return miss * miss;
  };
  for (int j = -2; j < 2; ++j) {
    require_at_most(abs(loss(j + 1) - loss(j)), 2 * reach * step, "the loss's change");
  }
  // The loss is convex, so it is steepest at the ends.
  for (const int j : {-2, 2}) {
    require_at_most(2 * abs(j * step - game.query_target), 2 * reach, "the slope at an end");
  }
}

void check_least_weight(const GameCase& game, Mutant mutant) {
  const Rounding rounding = algorithms::round_to_lattice(game, 1, 1);
  const Rational least = mutant(as_printed)
                             ? *std::min_element(game.weights.begin(), game.weights.end())
                             : rounding.least_weight;
  for (const auto& window : perturbations(game, rounding.rounded)) {
    require_at_most(window.prediction_change, window.first_order() / least,
                    "a prediction's change");
  }
}

void check_reach(const GameCase& game, Mutant mutant) {
  assume(game.loss == Loss::squared);
  const Rounding rounding = algorithms::round_to_lattice(game, 1, 1);
  const Rational reach = mutant(as_printed)
                             ? largest_magnitude(game.targets) + abs(game.query_target)
                             : rounding.reach();
  for (const auto& window : perturbations(game, rounding.rounded)) {
    require_at_most(window.utility_change, 2 * reach * window.prediction_change,
                    "a utility's change");
  }
}

void check_target_step(const GameCase& game, Mutant mutant) {
  const Rounding rounding = algorithms::choose_scales(game, game.epsilon.value());
  const Rational step =
      mutant(as_printed) ? rounding.weight_step * rounding.largest_target / rounding.largest_weight
                         : rounding.target_step;
  require(step > 0, "delta_y is {}, and (33) divides by it", step);
  const Values exact = truth(game);
  const Values rounded = oracles::subsets(rounding.rounded);
  for (std::size_t i = 0; i < game.size(); ++i) {
    require_at_most(abs(rounded[i] - exact[i]), game.epsilon.value(), "a value's error");
  }
}

/// At unit scales, which (54) allows when Y = w_max.
void check_second_order_term(const GameCase& game, Mutant mutant) {
  const Rounding r = algorithms::round_to_lattice(game, 1, 1);
  assume(game.loss == Loss::squared && r.largest_target == r.largest_weight && r.least_weight >= 1);
  const Rational unit = r.reach() * game.k * r.largest_target / r.least_weight;
  Rational second = unit / r.largest_weight;
  if (mutant(as_printed)) second = 0;
  if (mutant.real("the second-order term subtracted")) second = -second;
  require_at_most(r.certificate(), 6 * unit + second, "the certificate");
  require_at_most(second, unit, "the second-order term");
}

/// The constant 60 is that of lyu/theorem-2/size.
void check_capped_lattice(const GameCase& game, Mutant mutant) {
  assume(game.loss == Loss::squared);
  const Rational epsilon = game.epsilon.value();
  const Rounding rounding = algorithms::choose_scales(game, epsilon);
  const Rational range = 1 + sum(rounding.rounded.weights) / rounding.weight_step;
  const Rational ratio = mutant.real("N for the weight ratio")
                             ? Rational(game.size())
                             : sum(game.weights) / std::ranges::min(game.weights);
  const Rational reach = largest_magnitude(game.targets) + abs(game.query_target);
  const int for_the_cap = mutant(as_printed) ? 0 : 3;
  require_at_most(game.size() + 1, range, "N + 1");
  require_at_most(range, ratio * (for_the_cap + 60 * game.k * reach * reach / epsilon), "D_w");
}

void balance_scales(GameCase& game) {
  game.loss = Loss::squared;
  for (auto& weight : game.weights) weight += 1;
  game.targets = game.weights;
  for (auto& target : game.targets) target *= draw_from({-1, 1});
}

}  // namespace

Claims lyu_errata_certificate(Profile profile) {
  using games::regression;
  const Regimes fractions{sampled("small fractions", profile.cases(200),
                                  [] { return draw_regression(draw_count(1, 5), true); })};
  const Regimes roundings = rounding_regimes(profile.cases(20));
  const char* const only_the_sketch =
      "No theorem is affected. Only the sketch lacks this, and the proof of Theorem 2 in Appendix "
      "B has the right constants.";
  return {
      erratum("lyu/erratum/e8",
              {"E8", "IV-C and the proof of Lemma 12: squared loss is 2B-Lipschitz on [-B, B].",
               GameCase{regression({1}, {1}, 1, 1)}, ErratumKind::error,
               "No theorem is affected. Lemma 12 and Theorem 2 stand, since every non-empty "
               "coalition predicts within the smaller interval."},
              "Squared loss is 2B-Lipschitz on [-y_absmax, y_absmax].", fractions,
              check_lipschitz_range),
      erratum("lyu/erratum/e9",
              {"E9",
               "IV-C: (11) bounds a prediction's change, where D_min is the least weight before "
               "rounding.",
               GameCase{regression({Rational(4, 3)}, {Rational(2, 3)}, 1)}, ErratumKind::gap,
               only_the_sketch},
              "(11) holds if D_min bounds the rounded weights too, as in (36).", fractions,
              check_least_weight),
      erratum("lyu/erratum/e9/reach",
              {"E9",
               "IV-C: the loss moves by at most 2B times the prediction's change, where B comes "
               "from the targets before rounding.",
               GameCase{regression({1}, {Rational(3, 4)}, 1)}, ErratumKind::gap, only_the_sketch},
              "The loss moves by at most 2B times the prediction's change if B covers the rounded "
              "targets too, as in (36).",
              fractions, check_reach),
      erratum("lyu/erratum/e10",
              {"E10",
               "(54) sets delta_y = delta_w y_absmax / w_max. That is 0 if all targets are 0, and "
               "by (36) both constants depend on the steps being chosen.",
               GameCase{regression({1, Rational(1, 3)}, {0, 0}, 2, 1, 3), {}, Rational(1, 10)},
               ErratumKind::gap, "Theorem 2 stands, once choose_scales is completed in this way."},
              "With the constants of (54) taken before rounding, and delta_y = 1 if all targets "
              "are 0, the step is positive and the values are within epsilon.",
              roundings, check_target_step),
      note("lyu/erratum/e11",
           {"E11",
            "B-F: the certificate is at most 6 B K y_absmax delta_w / D_min + O(delta_w^2), and "
            "the last term only tightens the bound.",
            "No theorem is affected. The printed bound is right. Only the word \"tightens\" is "
            "loose, since the term is added."},
           "The second-order term of (55) adds at most a sixth, so the certificate is at most "
           "7 B K y_absmax delta_w / D_min. We try unit steps that satisfy (54).",
           Regimes{spot_checks("w = y = 3/2",
                               {GameCase{regression({Rational(3, 2)}, {Rational(3, 2)}, 1)}})} +
               varied(fractions, balance_scales),
           check_second_order_term),
      note("lyu/erratum/e22",
           {"E22", "(56) to (58): D_w = O((sum w) K B^2 / (epsilon D_min)).",
            "No theorem is affected. A bound in 1/epsilon is about small epsilon, and (58) holds "
            "for epsilon <= K B^2. For larger ones the cap delta_w <= min w keeps D_w above N."},
           "For squared loss, N + 1 <= D_w <= (3 + 60 K B^2 / epsilon) (sum w)/D_min, with B "
           "and D_min taken before rounding.",
           Regimes{listed("a large epsilon",
                          {GameCase{regression({1, 1000}, {1, 1}, 1), {}, Rational(1'000'000)}})} +
               varied(roundings, [](GameCase& game) { game.loss = Loss::squared; }),
           check_capped_lattice),
  };
}

}  // namespace shapcert::claims
