#include "properties/claims/support/proved.hpp"

namespace shapcert::claims {

std::vector<checker::NumberedStatement> numbered_statements() {
  using Form = checker::NumberedStatement::Form;
  const char* const lyu = "Lyu";
  const char* const bax = "Bax";
  const char* const own = "shapcert";
  const auto by = [](const std::vector<const char*>& theorems) {
    return checker::Proof{{theorems.begin(), theorems.end()}};
  };
  return {
      {lyu, "Theorem 1", "lyu/theorem-1",
       by({"theorem_1", "algorithm_1_is_right", "theorem_1_states"}),
       "Algorithm 1 gives the exact values, with tables no larger than (31) for D_y = 1 + sum |a_r "
       "b_r|.",
       "The bounds on time and space are argued by Lyu, and not checked here.", Form::but_for_time},
      {lyu, "Corollary in IV-B", "lyu/theorem-1/corollary",
       by({"theorem_1_corollary", "window_identity"}),
       "A sum over the windows gives the exact values, for any positive weights.",
       "Its running time is argued by Lyu, and not checked here.", Form::but_for_time},
      {lyu, "Theorem 2", "lyu/theorem-2", by({"theorem_2", "halving_ends", "proposition_1"}),
       "Rounding errs by O(step), on integers of size O(1/step). The halving of choose_scales, as "
       "we complete it, ends within epsilon.",
       "Its running time, which makes it an FPTAS, is argued by Lyu, and not checked here.",
       Form::but_for_time},
      {lyu, "Theorem 3(a)", "lyu/theorem-3a", by({"theorem_3a", "lemma_17"}),
       "For n >= 18, the denominator of Lemma 17's value has at least 2^n/2 bits.",
       "What that implies for running time is argued by Lyu, and not checked here."},
      {lyu, "Theorem 3(b)", "lyu/theorem-3b",
       by({"theorem_3b", "theorem_3b_decides", "theorem_3_size", "builders_decide"}),
       "The reduction is right: for positive items, Subset-Sum is solvable exactly if 2^t divides "
       "a value's "
       "denominator, and t is polynomially bounded.",
       "That Subset-Sum is NP-hard, and the model of running time, are cited.", Form::reduction},
      {lyu, "Theorem 3(c)", "lyu/theorem-3c",
       by({"theorem_3c_counts", "theorem_3c_counts_models", "theorem_3c_any_dummies",
           "theorem_3c_extraction", "theorem_3c_inversion", "theorem_3_size", "builders_count"}),
       "The reduction is right: the leading 2-adic digits of at most n + 2 values count the "
       "solutions, and so a 3-CNF formula's models.",
       "That #3SAT is #P-hard, and the model of running time, are cited.", Form::reduction},
      {lyu, "Theorem 4", "lyu/theorem-4", by({"theorem_4", "theorem_4_states"}),
       "Algorithm 1 on class counts gives the exact values for any score, with tables no larger "
       "than (97).",
       "Its running time is argued by Lyu, and not checked here.", Form::but_for_time},
      {lyu, "Proposition 1", "lyu/proposition-1", by({"proposition_1"}),
       "Rounding moves a value by at most the certificate, with the constants of (35) and (36)."},
      {lyu, "Proposition 2", "lyu/proposition-2",
       by({"theorem_4", "lemma_4", "lemma_5", "lemma_8", "tables_count_subsets"}),
       "The two branches give the exact soft-label values."},
      {lyu, "Lemma 1", "lyu/lemma-1",
       by({"lemma_1_one_neighbour", "lemma_1_weighted", "lemma_1_unweighted"}),
       "For K >= 2, some weights make the prediction no sum over points, as part (a) needs. At "
       "K = 1 the weights change nothing.",
       "Parts (b) and (c) speak of other papers' algorithms, and have examples but no theorem. The "
       "conclusion about those algorithms is not checked.",
       Form::in_part},
      {lyu, "Lemma 2", "lyu/lemma-2", by({"lemma_2"}), "The state (W, M) gives the utility."},
      {lyu, "Lemma 3", "lyu/lemma-3", by({"lemma_3", "lemma_2"}),
       "A point with K closer members has the marginal 0."},
      {lyu, "Lemma 4", "lyu/lemma-4", by({"lemma_4", "lemma_3"}),
       "A value is its NO-DROP part plus its DROP part."},
      {lyu, "Lemma 5", "lyu/lemma-5", by({"lemma_5", "tables_count_subsets"}),
       "The NO-DROP part is the sum (21) over counts."},
      {lyu, "Lemma 6", "lyu/lemma-6", by({"lemma_6"}),
       "Each DROP coalition splits in exactly one way."},
      {lyu, "Lemma 7", "lyu/lemma-7", by({"lemma_7_completions", "lemma_7"}),
       "The completions' weights add up to the tail weight (28), which has a closed form."},
      {lyu, "Lemma 8", "lyu/lemma-8", by({"lemma_8", "tables_count_subsets"}),
       "The DROP part is the sum (29) over counts."},
      {lyu, "Lemma 9", "lyu/lemma-9", by({}), "",
       "It holds by definition, since a window depends on ranks and not on weights."},
      {lyu, "Lemma 10", "lyu/lemma-10", by({"lemma_10"}),
       "Rounding moves a window's two sums by at most (38)."},
      {lyu, "Lemma 11", "lyu/lemma-11", by({"lemma_11"}), "It moves a prediction by at most (41)."},
      {lyu, "Lemma 12", "lyu/lemma-12", by({"lemma_12", "lemma_11"}),
       "It moves a utility by at most 2B times that, or once for absolute loss."},
      {lyu, "Lemma 13", "lyu/lemma-13", by({"lemma_13", "lemma_13_positive"}),
       "The Shapley coefficients are positive, and add up to 1."},
      {lyu, "Lemma 14", "lyu/lemma-14", by({"lemmas_14_and_20"}),
       "The special point's value is the sum (63) over coalitions, when it is the farthest.",
       "Its other ranks, which at K = N' change nothing, and the regrouping by n(s, W).",
       Form::in_part},
      {lyu, "Lemma 15", "lyu/lemma-15", by({"lemma_15"}),
       "The shift to an odd target keeps the count of solutions of each size, one item larger.",
       "The map between the solutions, and the range of the new target.", Form::in_part},
      {lyu, "Lemma 16", "lyu/lemma-16", by({"lemma_16", "lemma_16_no_dummy"}),
       "No solution has a dummy."},
      {lyu, "Lemma 17", "lyu/lemma-17", by({"lemma_17", "theorem_3a"}),
       "Each prime in (2^(n-1), 2^n] divides the denominator exactly twice, and for n >= 18 that "
       "has 2^n/2 bits.",
       "The instance's D_w, D_y and length are read off its definition."},
      {lyu, "Lemma 18", "lyu/lemma-18", by({"lemma_18", "lemma_18_as_built", "builders_translate"}),
       "A formula has as many models as its Subset-Sum instance has solutions.",
       "That #3SAT is #P-hard, and the model of running time, are cited.", Form::reduction},
      {lyu, "Lemma 19", "lyu/lemma-19", by({"lemma_19"}), "The matrix B is invertible."},
      {lyu, "Lemma 20", "lyu/lemma-20", by({"lemmas_14_and_20"}),
       "With K < N', the special point's value is the sum (75) over coalitions.",
       "The regrouping by n(s, W).", Form::in_part},
      {lyu, "Lemma 21", "lyu/lemma-21", by({"lemmas_21_and_22"}),
       "The soft prediction is the window's integer class counts over their sum."},
      {lyu, "Lemma 22", "lyu/lemma-22", by({"lemmas_21_and_22"}),
       "Any two classes compare as their integer weights do."},
      {bax, "Lemmas 3.1 to 3.3", "bax/ordering-chances", by({}), "",
       "Our source cites them and does not state them. The two chances that it draws from them "
       "have a theorem of their own.",
       Form::unseen},
      {bax, "The chances H and H1", "bax/ordering-chances", by({"bax_order_chances"}),
       "They are the chances of what precedes a point in a random order."},
      {bax, "Theorem 4.1", "bax/theorem-4.1", by({"bax_theorem_4_1", "bax_theorem_4_1_binned"}),
       "The bin game's Shapley value is a sum over all tallies.",
       "That the terms outside the critical set are 0.", Form::in_part},
      {bax, "Lemma 4.2", "bax/lemma-4.2", by({"bax_lemma_4_2"}),
       "With the coefficient s/(t + 1), the recursion summed over s gives what the earlier groups "
       "bring.",
       "The form in our source, a damaged translation, which fails on a counterexample.",
       Form::corrected},
      {bax, "Theorem 4.3", "bax/theorem-4.3", by({"bax_theorem_4_3"}),
       "With C(A + B, a' + b'), the double sum is the bin game's Owen value.",
       "The form in our source, a damaged translation, which fails on a counterexample.",
       Form::corrected},
      {bax, "Lemma 5.1", "bax/lemma-5.1", by({"bax_lemma_5_1", "bax_too_few_points"}),
       "For n >= k, f is the part of the Shapley value that creates the vote. For n < k that part "
       "is 0."},
      {bax, "Lemma 5.2", "bax/lemma-5.2", by({"bax_lemma_5_2"}),
       "g, with our reading of a damaged binomial, is the part that flips the vote.",
       "The linear recursion that follows it."},
      {bax, "Theorem 5.3", "bax/theorem-5.3", by({"bax_theorem_5_3", "bax_too_few_points"}),
       "For n >= k, the majority game's Shapley value is f + g. For n < k it is 0."},
      {bax, "Lemma 5.4", "bax/lemma-5.4", by({"bax_lemma_5_4", "bax_lemma_4_2"}),
       "With s/(t + 1) and the start 1/2, which we supply, the same holds when one group must come "
       "earlier.",
       "The form in our source, a damaged translation, which fails on a counterexample.",
       Form::corrected},
      {bax, "Lemma 5.5", "bax/lemma-5.5", by({"bax_lemma_5_5"}),
       "g' is the part of the Owen value that flips the vote, given the corrected Lemma 5.4."},
      {bax, "Lemma 5.6", "bax/lemma-5.6", by({"bax_lemma_5_6"}),
       "f' is the part of the Owen value that creates the vote.",
       "Bax's own statement, before which our source ends.", Form::ours},
      {bax, "Theorem 5.7", "bax/theorem-5.7", by({"bax_theorem_5_7"}),
       "The majority game's Owen value is f' + g'. The number 5.7 is ours.",
       "Whatever Bax states after our source ends.", Form::ours},
      {own, "The Shapley value", "oracle/agreement", by({"shapley_is_the_mean_over_orders"}),
       "The sum over subsets is the mean marginal over orders.", "", Form::ours},
      {own, "Efficiency", "axiom/efficiency", by({"efficiency", "owen_efficiency"}),
       "Shapley and Owen values add up to U(all) - U(empty).", "", Form::ours},
      {own, "The window identity", "engine/window-coefficients",
       by({"window_identity", "shapley_weights_are_consistent", "other_semivalues_are_consistent"}),
       "A semivalue with consistent weights is a sum over windows. Shapley, Banzhaf, leave-one-out "
       "and Beta weights are consistent.",
       "", Form::ours},
      {own, "The window identity with ties", "engine/levels/free-utilities",
       by({"shared_window_identity", "shapley_weights_are_consistent",
           "other_semivalues_are_consistent"}),
       "So is the mean of such a value over all orders of tied points.",
       "The engines' passes over levels.", Form::ours},
      {own, "The sweep", "engine/sweep", by({"sweep_is_right"}),
       "One forward and one backward pass give all those values, for any additive state.", "",
       Form::ours},
      {own, "Jia's formula", "game/match", by({"jia_formula"}),
       "The formula of Jia et al. gives the match game's Shapley values, for every N and K.",
       "Its form for tied points, and its rounding in doubles.", Form::ours},
      {own, "Channels and moments", "engine/moments",
       by({"squared_channel", "brier_channels", "three_moments"}),
       "On a window, squared loss is one term (X/W)^2, and Brier loss a sum of such terms. The "
       "sums "
       "of f(W) X^d for d = 0, 1 and 2 give those with one more point.",
       "Share loss, and the passes that moments and exp-sum make of this step.", Form::ours},
      {own, "The product form", "engine/exp-sum", by({"product_form"}),
       "Where f is a sum of exponentials of W, each node's term is a product over the window's "
       "points.",
       "The engine's passes, its blocks, and its rounding in doubles.", Form::ours},
      {own, "The quadrature at one step", "engine/exp-sum/bound", by({"quadrature"}),
       "With the step ln(9/7), the trapezoidal rule gives 1/W^2 within a relative 1e-13, if its "
       "nodes reach from 1e-7/W to 50/W.",
       "Every other step, and so the bound that the engine uses for its own steps.", Form::ours},
      {own, "The Owen window coefficient", "oracle/owen", by({"owen_window_identity"}),
       "An Owen value is a sum over windows, each with 0 or a signed product of two Shapley "
       "weights.",
       "", Form::ours},
      {own, "verified-solve", "engine/verified-values",
       by({"verified_regression", "verified_soft_label"}),
       "The sweep on binary integers gives the Shapley values, for all five losses.",
       "Extraction, Zarith, the reader and the printer are trusted.", Form::ours},
      {own, "verified-check", "valuation/verified-enclosures",
       by({"verified_check", "verified_enclosures"}),
       "From a table's numbers on, with real weights and ties: if it confirms, each claimed "
       "interval "
       "holds its row's true Shapley value, and a row that it refutes is wrong. Its own enclosures "
       "hold the true values. It serves squared and Brier loss and the match game, under the "
       "Euclidean distance.",
       "That it ever decides. The step from files to a witness, extraction, Zarith, the reader and "
       "the printer are trusted.",
       Form::ours},
      {own, "The answer for absolute loss", "lyu/open-question/absolute",
       by({"absolute_loss_counts", "absolute_loss_decides"}),
       "Fine approximation is hard, even without weights. For positive items and target, and K = "
       "N, "
       "three numbers that are each within 1/(4 N^2 2^N) of one point's values decide Subset-Sum.",
       "That Subset-Sum is NP-hard, and the model of running time, are cited. The reduction takes "
       "K = N and an error near 2^-N, so it leaves slowly growing K open.",
       Form::reduction},
      {own, "The answer for squared loss", "lyu/open-question/series",
       by({"inverse_square_series", "squared_loss_by_series", "series_tables_are_small"}),
       "Fine approximation is easy. For any positive weights and any K, exact tables of the sums "
       "of "
       "X^a W^m, for a <= 2 and m <= 2 K p, give every value within 4 K range^2 / 2^p. A table has "
       "3 (K + 1) (2 K p + 1) entries, and for whole weights and targets each is a whole number of "
       "polynomially many bits.",
       "That a value takes polynomially many tables is read off the program, and the model of "
       "running time is cited. The exact threshold question, whether a value is at least q, stays "
       "open.",
       Form::but_for_time},
  };
}

}  // namespace shapcert::claims
