#include <functional>
#include <numeric>
#include <set>
#include <utility>

#include "properties/claims/support/support.hpp"

namespace shapcert::claims {
namespace {

Rational prediction_of(const Game& game, Coalition s) {
  return oracles::prediction(game, oracles::members(top(s, game.k)));
}

/// Equation (3) on a window.
Rational mean_of_window(const Game& game, Coalition window, Mutant mutant) {
  Rational moment;
  for (const auto r : oracles::members(window)) moment += game.weights[r] * game.targets[r];
  return moment / (mutant.real("divided by the window's size") ? Rational(size_of(window))
                                                               : sum_over(window, game.weights));
}

/// A sum of per-point terms changes by the same amount whenever i replaces j in a full window.
bool is_additive_on_full_windows(const Game& game,
                                 const std::function<Rational(Coalition)>& predict) {
  for (std::size_t i = 0; i < game.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      std::set<Rational> changes;
      for (Coalition s = 0; s < coalitions(game.size()); ++s) {
        if (size_of(s) + 1 != game.k || contains(s, i) || contains(s, j)) continue;
        changes.insert(predict(s | only(i)) - predict(s | only(j)));
      }
      if (changes.size() > 1) return false;
    }
  }
  return true;
}

void check_weights_cancel_at_one(const GameCase& game, Mutant mutant) {
  if (mutant(as_printed)) {
    const auto predict = [&](Coalition s) { return prediction_of(game, s); };
    return require(!is_additive_on_full_windows(game, predict),
                   "the prediction is additive at K = {}", game.k);
  }
  assume(game.k == 1);
  for (std::size_t r = 0; r < game.size(); ++r)
    require_equal(mean_of_window(game, only(r), mutant), game.targets[r], "a prediction");
  GameCase unweighted = game;
  unweighted.weights.assign(game.size(), 1);
  require_equal(truth(game), truth(unweighted), "the values with weights");
}

void check_additivity_fails(const Size& size, Mutant mutant) {
  assume(size.k >= 2 && size.n >= size.k + 2);
  Game game = games::regression(Values(size.n, 1), Values(size.n), size.k);
  const auto predict = [&](Coalition s) { return mean_of_window(game, s, mutant); };
  // The prediction is linear in the targets, so the unit vectors stand for all of them.
  for (std::size_t r = 0; r < size.n; ++r) {
    game.targets[r] = 1;
    require(is_additive_on_full_windows(game, predict),
            "the unweighted prediction is not additive");
    game.targets[r] = 0;
  }
  game.targets[1] = 1;
  if (!mutant("equal weights")) game.weights[0] = 2;
  require(!is_additive_on_full_windows(game, predict), "the weighted prediction is additive");
}

/// The nearest point has the only target 1, and point K + 1 the only weight 2.
Game positioning_witness(const Size& size) {
  assume(size.k >= 2 && size.n > size.k);
  coalitions(size.n);
  Game game = games::regression(Values(size.n, 1), Values(size.n), size.k);
  game.targets[0] = 1;
  game.weights[size.k] = 2;
  return game;
}

/// Equation (4) on a window of a witness, whose y0 is 0.
Rational witness_utility(const Game& game, Coalition window, Mutant mutant) {
  const Rational mean = mean_of_window(game, window, mutant);
  return -mean * mean;
}

void check_coupled_marginals(const Size& size, Mutant mutant) {
  Game game = positioning_witness(size);
  const Coalition light = nearer_than(size.k) ^ only(0);
  const Coalition heavy = light ^ only(size.k - 1) ^ only(size.k);
  const auto marginal = [&](Coalition s) -> Rational {
    return witness_utility(game, s | only(0), mutant) - witness_utility(game, s, mutant);
  };
  require(marginal(light) != marginal(heavy), "both marginals are {}", marginal(light));
  const auto utility = oracles::utility_of(game);
  require_equal(marginal(heavy), utility(heavy | only(0)) - utility(heavy), "a marginal");
  game.weights.assign(size.n, 1);
  require_equal(marginal(light), marginal(heavy), "a marginal without weights");
}

void check_both_sums_needed(const Size& size, Mutant mutant) {
  const Game game = positioning_witness(size);
  const Coalition all = nearer_than(size.k + 1);
  const Coalition middle = all ^ only(size.k - 1);
  const Coalition same_moment = all ^ only(size.k);
  const Coalition same_weight = all ^ only(0);
  Values moments = game.weights;
  for (std::size_t r = 0; r < size.n; ++r) moments[r] *= game.targets[r];
  require_equal(sum_over(same_moment, moments), sum_over(middle, moments), "the sum of w y");
  require_equal(sum_over(same_weight, game.weights), sum_over(middle, game.weights), "the weight");
  std::set<Rational> utilities;
  for (const Coalition window : {middle, same_moment, same_weight}) {
    utilities.insert(witness_utility(game, window, mutant));
  }
  require_equal(utilities.size(), 3, "the number of different utilities");
  require(utilities.contains(oracles::utility_of(game)(middle)), "the oracle has another utility");
}

void check_copies_are_no_weights(const Size& size, Mutant mutant) {
  Game game = positioning_witness(size);
  std::swap(game.weights[0], game.weights[size.k]);
  std::vector<std::size_t> points(size.n + 1);
  std::iota(points.begin() + 1, points.end(), 0);
  Game copied = games::select_points(game, points);
  copied.weights.assign(copied.size(), 1);
  const Rational weighted = mean_of_window(game, nearer_than(size.k), mutant);
  require(weighted != prediction_of(copied, nearer_than(size.n + 1)), "both predict {}", weighted);
  require_equal(weighted, prediction_of(game, nearer_than(size.n)), "the weighted prediction");
}

void check_two_point_order(const GameCase& game, Mutant mutant) {
  assume(game.size() == 2);
  const Values values = truth(game);
  const Values swapped = oracles::subsets(games::select_points(game, {1, 0}));
  const Values changes{values[0] - swapped[1], values[1] - swapped[0]};
  if (mutant(as_printed)) require(changes != Values(2), "the values do not depend on the order");
  Rational change = oracles::utility(game, {0}) - oracles::utility(game, {1});
  if (!mutant.real("the coefficient 1/2 left out")) change /= 2;
  require_equal(changes, Values(2, game.k == 1 ? change : 0), "the order's effect");
}

void check_one_sum_is_too_few(const GameCase& game, Mutant mutant) {
  Values moments = game.weights;
  for (std::size_t r = 0; r < game.size(); ++r) moments[r] *= game.targets[r];
  const auto utility = oracles::utility_of(game);
  for (Coalition s = 1; s < coalitions(game.size()); ++s) {
    for (Coalition t = 1; t < s && size_of(s) <= game.k; ++t) {
      const Rational moment = sum_over(s, moments);
      if (size_of(t) > game.k || moment != sum_over(t, moments)) continue;
      if (sum_over(s, game.weights) == sum_over(t, game.weights)) continue;
      if (mutant(as_printed)) {
        require(utility(s) != utility(t), "two windows with sum {} both have utility {}", moment,
                utility(s));
      }
      require(moment == 0 || prediction_of(game, s) != prediction_of(game, t),
              "two windows with sum {} predict alike", moment);
    }
  }
}

void check_duplication(const GameCase& game, Mutant mutant) {
  assume(game.k <= 16);
  const std::size_t copies = mutant(as_printed) ? 2 : game.k;
  std::vector<std::size_t> points(copies - 1 + game.size());
  std::iota(points.begin() + static_cast<long>(copies - 1), points.end(), 0);
  const Game duplicated = games::select_points(game, points);
  require_equal(prediction_of(duplicated, coalitions(points.size()) - 1), game.targets[0],
                fmt::format("the prediction with {} copies", copies));
}

}  // namespace

Claims lyu_positioning(Profile profile) {
  using games::regression;
  const Regimes small{all_small_regressions(profile.pick(3, 4, 4))};
  const Regimes sizes{all_sizes(profile.pick(7, 9, 11))};
  const std::string unused =
      " Lemma 1 only motivates the method, and Theorems 1 to 4 do not use it.";
  return {
      note("lyu/lemma-1",
           {"E5",
            "Lemma 1: with non-constant weights, the earlier algorithms do not apply. No "
            "condition is put on K.",
            "The lemma stands: it says that those methods fail in general, which one instance "
            "shows." +
                unused},
           "The lemma is about the general case, and its examples need K >= 2. At K = 1 the "
           "weights cancel, and the game is the unweighted one.",
           Regimes{listed("an example", {GameCase{regression({2, 1}, {1, 0}, 1)}})} + small,
           check_weights_cancel_at_one),
      {"lyu/lemma-1/corrected",
       "For K >= 2 there are weights for which the prediction on full windows is not a sum of "
       "per-point terms; without weights it is one.",
       sizes, check_additivity_fails},
      {"lyu/lemma-1/marginals",
       "Part (a), by one example for each N > K >= 2: two coalitions that differ only in a weight "
       "give the nearest point different marginals. The cited algorithm is not examined.",
       sizes, check_coupled_marginals},
      {"lyu/lemma-1/two-sums",
       "Part (b), by one example for each N > K >= 2: neither sum alone fixes a full window's "
       "utility, which takes three values and so is no threshold. The cited algorithm is not "
       "examined.",
       sizes, check_both_sums_needed},
      {"lyu/lemma-1/duplication",
       "Part (c), by one example for each N > K >= 2: at the same K, two copies of a point predict "
       "otherwise than a weight of 2. The cited algorithm is not examined.",
       sizes, check_copies_are_no_weights},
      note("lyu/erratum/e5",
           {"E5",
            "Proof of Lemma 1(a): an instance of two points with different weights already has "
            "marginals that depend on the order.",
            "No theorem is affected. The sentence asks for one instance, and K = 1 gives one, "
            "though the weights are not the cause."},
           "At K = 1, being nearer adds half of U({i}) - U({j}) to the value of point i of two. "
           "For K >= 2 their order changes nothing.",
           {all_small_regressions(2)}, check_two_point_order),
      erratum("lyu/erratum/e6",
              {"E6",
               "Proof of Lemma 1(b): two coalitions with equal sums of w y and different total "
               "weights have different utilities.",
               GameCase{regression({1, 2}, {2, 1}, 1, Rational(3, 2))}, ErratumKind::error,
               "No theorem is affected, and part (b) needs only one such pair." + unused},
              "Two windows with equal non-zero sums of w y and different total weights have "
              "different predictions. Their utilities may still be equal.",
              small, check_one_sum_is_too_few),
      erratum("lyu/erratum/e7",
              {"E7",
               "Proof of Lemma 1(c): min(t, K) copies of the nearest point occupy the window, and "
               "make its target the prediction.",
               GameCase{regression({2, 1}, {1, 0}, 3)}, ErratumKind::error,
               "No theorem is affected, and part (c) needs only t = K." + unused},
              "K copies of the nearest point make its target the prediction. Fewer need not.",
              small, check_duplication),
  };
}

}  // namespace shapcert::claims
