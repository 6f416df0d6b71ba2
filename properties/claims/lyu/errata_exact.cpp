#include <algorithm>
#include <numeric>
#include <set>

#include "algorithms/closed_forms/jia.hpp"
#include "properties/claims/support/support.hpp"

namespace shapcert::claims {
namespace {

GameCase hand_instance(const Rational& default_target) {
  return {games::regression({2, 1, 1}, {10, 0, 4}, 2, 5, default_target)};
}

void check_hand_default(const GameCase& game, Mutant mutant) {
  assume(game == hand_instance(game.default_target));
  const Rational miss = game.default_target - 5;
  const Rational shift = mutant(as_printed) ? 0 : Rational((miss * miss - 25) / 3);
  require_equal(truth(game)[0], Rational(40, 9) + shift, "phi_1");
}

/// If all points are equidistant, the reverse order is as good as the given one.
void check_tie_order(const GameCase& game, Mutant mutant) {
  std::vector<std::size_t> points(game.size());
  std::iota(points.rbegin(), points.rend(), 0);
  const GameCase reversed{games::select_points(game, points)};
  const bool order_ignored = mutant(as_printed);
  Values expected = truth(order_ignored ? game : reversed);
  if (order_ignored) std::reverse(expected.begin(), expected.end());
  require_equal(counting_with_faults(reversed, algorithms::Branch::both, mutant), expected,
                "the values in the other order");
}

void check_state_bound(const GameCase& game, Mutant mutant) {
  Values moments = game.weights;
  Rational spread;
  for (std::size_t r = 0; r < game.size(); ++r) {
    assume(game.weights[r].get_den() == 1 && game.targets[r].get_den() == 1);
    moments[r] *= game.targets[r];
    spread += abs(moments[r]);
  }
  if (mutant.real("the magnitude of the sum for the sum of magnitudes")) spread = abs(sum(moments));
  if (!mutant(as_printed)) spread += 1;
  std::set<Rational> sums;
  std::set<std::pair<Rational, Rational>> states;
  for (Coalition s = 0; s < coalitions(game.size()); ++s) {
    const Rational moment = sum_over(s, moments);
    sums.insert(moment);
    states.emplace(sum_over(s, game.weights), moment);
  }
  require_at_most(states.size(), (1 + sum(game.weights)) * spread, "the number of states");
  require_at_most(sums.size(), spread, "the number of sums M");
}

void check_boundary_point(const Size& size, Mutant mutant) {
  const bool printed = mutant(as_printed);
  const bool from_afar = mutant.real("counted from the farthest point");
  for (std::size_t i = 0; i < size.n; ++i) {
    for (Coalition s = 0; s < coalitions(size.n); ++s) {
      const std::size_t a = size_of(s & nearer_than(i));
      if (contains(s, i) || size_of(s) < size.k || a >= size.k) continue;
      auto counted = oracles::members(printed ? s : s & ~nearer_than(i));
      if (from_afar) std::ranges::reverse(counted);
      const std::size_t named = counted[size.k - a - 1];
      require((top(s, size.k) & ~top(s | only(i), size.k)) == only(named),
              "point {} does not displace point {} from {:#b}", i + 1, named + 1, s);
    }
  }
}

void check_equal_class_sums(const GameCase& game, Mutant mutant) {
  const std::size_t compared = mutant(as_printed) ? game.classes : 1;
  std::set<Values> sums;
  std::set<std::pair<Values, Rational>> sums_and_totals;
  for (Coalition s = 1; s < coalitions(game.size()); ++s) {
    Values by_class(game.classes);
    for (const auto r : oracles::members(top(s, game.k)))
      by_class[game.labels[r]] += game.weights[r];
    const Rational total =
        mutant.real("W summed over the one class alone") ? by_class[0] : sum(by_class);
    by_class.resize(compared);
    sums.insert(by_class);
    sums_and_totals.emplace(by_class, total);
  }
  require(sums_and_totals.size() > sums.size(), "equal class sums always have equal totals");
}

/// Theorem 1 of Jia et al. (arXiv:1908.08619), with max(N, K) in its base case.
Values channel_recursion(const Game& game, Mutant mutant) {
  const std::size_t n = game.size();
  const auto in_class = [&](std::size_t r) { return game.agrees(r) ? 1 : 0; };
  const bool uncapped = mutant.real("K for min(K, i)");
  Values values(n);
  values[n - 1] = fraction(in_class(n - 1), std::max(n, game.k));
  for (std::size_t i = n - 1; i > 0; --i) {
    values[i - 1] = values[i] + (in_class(i - 1) - in_class(i)) *
                                    fraction(uncapped ? game.k : std::min(game.k, i), game.k * i);
  }
  return values;
}

void check_jia_on_channels(const GameCase& game, Mutant mutant) {
  const Game channel = games::soft_label(Values(game.size(), 1), game.labels, game.k, 2,
                                         game.query_label, Loss::share);
  games::validate(channel);
  const Values expected = oracles::subsets(mutant(as_printed) ? channel : game);
  require_equal(channel_recursion(game, mutant), expected, "Jia's recursion");
  require_equal(algorithms::match_shapley(game), expected, "the engine's recursion");
  for (Coalition s = 1; s < coalitions(game.size()); ++s) {
    if (size_of(s) < game.k) continue;
    const Values p = oracles::class_probabilities(channel, oracles::members(top(s, game.k)));
    require_equal(p[game.query_label], oracles::utility_of(game)(s), "p_c on a full window");
  }
}

void check_early_boundaries(const Size& size, Mutant mutant) {
  const auto k = static_cast<long>(size.k);
  for (long e = 2; e <= std::min(k, static_cast<long>(size.n)); ++e) {
    for (long i = 1; i < e; ++i) {
      for (long a = 0; a < k; ++a) {
        const Integer left = mutant(as_printed) ? 1 : binomial(i - 1, a);
        require(left * binomial(e - i - 1, k - 1 - a) == 0,
                "for i = {}, e = {} and a = {} the count is not 0", i, e, a);
      }
    }
  }
}

}  // namespace

Claims lyu_errata_exact(Profile profile) {
  std::vector<Input> defaults;
  for (int thirds = -30; thirds <= 60; ++thirds)
    defaults.emplace_back(hand_instance(fraction(thirds, 3)));
  const Regimes small{all_small_regressions(profile.pick(3, 4, 5))};
  const Regimes sizes{all_sizes(profile.pick(8, 12, 14))};
  return {
      erratum(
          "lyu/erratum/e1",
          {"E1", "A-H: the hand instance has phi_1 = 40/9. Neither the loss nor y_def is named.",
           hand_instance(Rational(14, 3)), ErratumKind::gap,
           "No theorem is affected. The number is right for squared loss and y_def = 0."},
          "With squared loss phi_1 = 40/9 + ((y_def - 5)^2 - 25)/3, so y_def must be 0 or 10, "
          "not the mean target that III-A suggests.",
          {spot_checks("defaults from -10 to 20 in thirds", defaults)}, check_hand_default),
      note("lyu/erratum/e2",
           {"E2",
            "A-F: the result does not depend on how ties are broken, if one strict order is used "
            "throughout.",
            "No theorem is affected. We take the result to be Theorem 1, and not the values, "
            "which do depend on the order."},
           "Algorithm 1 is exact for whichever strict order is fixed.", small, check_tie_order),
      note("lyu/erratum/e3",
           {"E3",
            "IV-A and (31): there are at most D_w D_y states, where D_y is the spread of the sums "
            "M. The spread is not defined.",
            "No theorem is affected. The proof of Lemma 17 gives {0, 1} the spread 2, so the paper "
            "counts values, as we do."},
           "With D_y = 1 + sum |a_r b_r|, M takes at most D_y values, and (31) holds.", small,
           check_state_bound),
      note("lyu/erratum/e4",
           {"E4",
            "IV-B: the point that i pushes out is the (K - a)-th nearest present neighbour. We "
            "take a from A-B: the number of present points nearer than i.",
            "No theorem is affected. The sentence identifies the point, and its count starts from "
            "i, as in (22)."},
           "The displaced point is the (K - a)-th nearest of those present and farther than i.",
           sizes, check_boundary_point),
      note("lyu/erratum/e18",
           {"E18",
            "D.5 argues from two coalitions with equal per-class weight sums M_c and different "
            "totals W.",
            "No theorem is affected. The same sentence goes on to speak of one class's channel, "
            "so we take the sums to be equal in that class. By (79) they cannot be in all."},
           "Two windows can have equal sums in one class and different totals.",
           {listed("an example", {GameCase{games::soft_label({1, 1}, {0, 1}, 2, 2)}})},
           check_equal_class_sums),
      note("lyu/erratum/e19",
           {"E19",
            "D.5: without weights, and for |S| >= K, each neighbour adds 1/K to its class, and "
            "Jia's recursion applies to each class channel.",
            "No theorem is affected. We read the channel as the class count over K. For |S| < K, "
            "p_c of (77) differs from that, and so do its Shapley values."},
           "Without weights, p_c on a full window is the class count over K, and Jia's recursion "
           "gives the Shapley values of that count over K.",
           {all_labellings(Kind::match, 6)}, check_jia_on_channels),
      erratum("lyu/erratum/e20",
              {"E20", "D.3: for a boundary point e <= K, the tables R of (95) are empty.",
               Size{2, 2}, ErratumKind::error,
               "No theorem is affected. The terms of (96) still vanish, which is all that Theorem "
               "4 needs."},
              "For e <= K, in each product of a table L with a table R in (96), one of the two is "
              "empty.",
              sizes, check_early_boundaries),
  };
}

}  // namespace shapcert::claims
