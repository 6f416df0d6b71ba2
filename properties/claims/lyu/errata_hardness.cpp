#include "properties/claims/lyu/subset_counts.hpp"

namespace shapcert::claims {
namespace {

using gadgets::Window;

void check_empty_shift(const GameCase& game, Mutant mutant) {
  GameCase neutral = game;
  neutral.default_target = game.query_target;
  Rational term = oracles::utility(game, {});
  if (!mutant.real("the coefficient c(0) left out"))
    term *= oracles::coalition_weight({}, game.size(), 0);
  require_equal(truth(game).back() - truth(neutral).back(), mutant(as_printed) ? term : -term,
                "the shift");
}

/// A many-one reduction ends when it has named the gadget and t, so it subtracts nothing.
void check_decision_default(const SubsetSum& problem, Mutant mutant) {
  const auto require_decided = [&](const Rational& default_target, bool subtracts) {
    const auto decision = gadgets::decide(problem, Window::full,
                                          [&](const gadgets::Gadget& gadget, std::size_t digits) {
                                            Game game = gadget.game();
                                            game.default_target = default_target;
                                            Rational value = oracles::subsets(game).back();
                                            if (subtracts)
                                              value += oracles::utility(game, {}) / game.size();
                                            return gadgets::dig_of(value, digits);
                                          });
    require(decision.solvable() == (sum(solutions_by_size(problem)) > 0),
            "the valuation {} against t = {} gives the wrong answer", decision.valuation,
            decision.t);
  };
  const Rational other_default(1, 256);
  require_decided(other_default, true);
  require_decided(mutant(as_printed) ? other_default : Rational(0), false);
}

void check_odd_denominator(const SubsetSum& problem, Mutant mutant) {
  const auto instance = gadgets::decision_instance(problem, Window::full);
  const Integer denominator = special_value_by_oracle(instance.gadget).get_den();
  const Integer odd = gadgets::odd_part(denominator);
  require((odd == 1) == mutant(as_printed), "the denominator's odd part has {} bits",
          bit_length(odd));
  const Integer dyadic =
      mutant.real("the odd part's digits counted too") ? denominator : Integer(denominator / odd);
  require_equal(bit_length(dyadic) - 1, gadgets::decide(problem, Window::full).valuation,
                "the number of dyadic digits");
}

void check_call_count(const SubsetSum& problem, Mutant mutant) {
  assume(!problem.is_degenerate() && !problem.has_odd_target());
  auto calls = gadgets::counting_calls(problem, Window::full);
  require_equal(calls.size(), problem.items.size() + (mutant(as_printed) ? 1 : 2),
                "the number of calls");
  if (mutant.real("no call for the added item")) calls.pop_back();
  require_equal(gadgets::count_by_size(problem, calls), solutions_by_size(problem), "the counts");
}

void check_largest_verified(const Dummies& dummies, Mutant mutant) {
  const SubsetSum problem{std::vector<Integer>(dummies.size() - 1, 1), 1};
  for (const auto m : Dummies(dummies.rbegin(), dummies.rend())) {
    require_at_most(gadgets::make_gadget(problem, m, 1).points(), mutant(as_printed) ? 12 : 17,
                    "N'");
  }
}

}  // namespace

Claims lyu_errata_hardness(Profile profile) {
  Game half_default = gadgets::make_gadget({{1, 2}, 1}, 0, 1).game();
  half_default.default_target = Rational(1, 2);
  const Regimes problems{all_subset_sums(3, static_cast<long>(profile.pick(4, 8, 12)))};
  return {
      note("lyu/erratum/e14",
           {"E14",
            "Proof of Lemma 14: under another convention for U(empty), the value shifts by the "
            "known constant c(0) U(empty).",
            "No theorem is affected. The sentence gives the shift's size, and no direction."},
           "The shift has that size, and is -c(0) U(empty).",
           {listed("a gadget", {GameCase{half_default}}), all_small_regressions(3)},
           check_empty_shift),
      erratum("lyu/erratum/e14/reduction",
              {"E14",
               "Proof of Lemma 14: the reductions can subtract that shift, and nothing else "
               "changes. But that of Theorem 3(b) is many-one: it outputs a gadget and t, and "
               "never holds a value. We try that output with y_def = 1/256.",
               SubsetSum{{2, 4}, 3}, ErratumKind::gap,
               "No theorem is affected, since Theorem 3 is proved for y_def = y0 = 0. The aside "
               "needs a reduction that sees the value."},
              "With the value in hand, taking off the shift of y_def = 1/256 decides rightly. The "
              "many-one reduction decides rightly with y_def = y0 = 0.",
              problems, check_decision_default),
      note("lyu/erratum/e15",
           {"E15", "I-C and C-D: it is NP-hard to decide how many dyadic digits the value needs.",
            "No theorem is affected. The phrase is a gloss on a problem that C-D states exactly."},
           "The dyadic digits are the exponent of 2 in the value's denominator. The binary "
           "expansion need not end, as for the items 1 to 5 with T = 5.",
           {spot_checks("the first example of C-D", {SubsetSum{{1, 2, 3, 4, 5}, 5}})},
           check_odd_denominator),
      note("lyu/erratum/e16",
           {"E16", "C-F: there are n + 1 calls on the shifted instance, which has n + 1 items.",
            "No theorem is affected. The sentence uses n before and after renaming it, and ends "
            "with the right count."},
           "An even target with n items takes n + 2 calls, as Theorem 3(c) says, and they give the "
           "counts.",
           problems, check_call_count),
      erratum("lyu/erratum/e17",
              {"E17",
               "C-H: the verified instances have N' <= 12. The same section lists the dummy counts "
               "2, 3, 5, 7, 8, 11.",
               Dummies{2, 3, 5, 7, 8, 11}, ErratumKind::error,
               "No theorem is affected. The paper understates its own tests."},
              "Six dummy counts serve five items, so those instances reach N' = 17.", {},
              check_largest_verified),
  };
}

}  // namespace shapcert::claims
