(** One theorem for each proved statement, under the statement's name. [scripts/check-proofs] checks
    the type of each, and the axioms that it rests on. *)

From Shapcert Require Statements RealStatements ApproximationStatements.
From Shapcert Require AbsoluteLoss InverseSquare SeriesTables.
From Shapcert Require Semivalues Jia Moments ProductForm Quadrature Check.
From Shapcert Require Chance Orders Efficiency WindowIdentity OwenWindows SharedWindows.
From Shapcert Require Algorithm1 Sweep Games States Perturbation Rounding Halving.

(** * Values *)

Theorem shapley_is_the_mean_over_orders : Statements.shapley_is_the_mean_over_orders.
Proof. exact Orders.shapley_mean_over_orders. Qed.

Theorem efficiency : Statements.efficiency.
Proof. exact Efficiency.shapley_efficient. Qed.

Theorem owen_efficiency : Statements.owen_efficiency.
Proof. exact Efficiency.owen_efficient. Qed.

Theorem lemma_13 : Statements.lemma_13.
Proof. exact Chance.shapley_weights_sum_to_one. Qed.

Theorem window_identity : Statements.window_identity.
Proof. exact WindowIdentity.semivalue_by_windows. Qed.

Theorem owen_window_identity : Statements.owen_window_identity.
Proof. exact OwenWindows.owen_by_windows. Qed.

(** * Tied points *)

Theorem shared_window_identity : Statements.shared_window_identity.
Proof. exact SharedWindows.shared_semivalue_by_windows. Qed.

(** * Algorithm 1, and the sweep *)

Theorem lemma_7 : Statements.lemma_7.
Proof. exact Algorithm1.tail_weight_closed_form. Qed.

Theorem algorithm_1_is_right : Statements.algorithm_1_is_right.
Proof. exact Algorithm1.algorithm_1_shapley. Qed.

Theorem sweep_is_right : Statements.sweep_is_right.
Proof. exact Sweep.sweep_semivalue. Qed.

(** * Theorems 1, 2 and 4 *)

Theorem theorem_1 : Statements.theorem_1.
Proof. exact Games.lattice_values_shapley. Qed.

Theorem theorem_1_states : Statements.theorem_1_states.
Proof. exact States.lattice_table_size. Qed.

Theorem proposition_1 : Statements.proposition_1.
Proof. exact Perturbation.perturbation_bound. Qed.

Theorem theorem_2 : Statements.theorem_2.
Proof. exact Rounding.rounding_error. Qed.

Theorem halving_ends : Statements.halving_ends.
Proof. exact Halving.choose_scales_ends. Qed.

Theorem theorem_4 : Statements.theorem_4.
Proof. exact Games.class_values_shapley. Qed.

Theorem theorem_4_states : Statements.theorem_4_states.
Proof. exact States.class_table_size. Qed.

(** * The program of [verified-solve] *)

From Shapcert Require SolverStatements Losses.

Theorem verified_regression : SolverStatements.verified_regression.
Proof. exact Losses.regression_values_shapley. Qed.

Theorem verified_soft_label : SolverStatements.verified_soft_label.
Proof. exact Losses.soft_label_values_shapley. Qed.

(** * Theorem 3 *)

From Shapcert Require GadgetValue SubsetSum OutputSize Threshold Valuation Inversion Parsimony.

Theorem lemmas_14_and_20 : Statements.lemmas_14_and_20.
Proof. exact GadgetValue.gadget_closed_form. Qed.

Theorem lemma_15 : Statements.lemma_15.
Proof. exact SubsetSum.odd_target_shifts_sizes. Qed.

Theorem lemma_16 : Statements.lemma_16.
Proof. exact SubsetSum.dummies_are_inert. Qed.

Theorem lemma_16_no_dummy : Statements.lemma_16_no_dummy.
Proof. exact SubsetSum.solutions_hold_no_dummy. Qed.

Theorem lemma_17 : Statements.lemma_17.
Proof. exact OutputSize.primes_divide_twice. Qed.

Theorem theorem_3a : Statements.theorem_3a.
Proof. exact OutputSize.denominator_is_long. Qed.

Theorem theorem_3b : Statements.theorem_3b.
Proof. exact Valuation.denominator_decides. Qed.

Theorem theorem_3_size : Statements.theorem_3_size.
Proof. exact Threshold.threshold_is_polynomial. Qed.

Theorem theorem_3c_extraction : Statements.theorem_3c_extraction.
Proof. exact Valuation.digits_give_weighted_count. Qed.

Theorem lemma_19 : Statements.lemma_19.
Proof. exact Inversion.coefficient_matrix_invertible. Qed.

Theorem theorem_3c_inversion : Statements.theorem_3c_inversion.
Proof. exact Inversion.inversion_gives_counts. Qed.

Theorem lemma_18 : Statements.lemma_18.
Proof. exact Parsimony.solutions_are_the_models. Qed.

(** * Theorem 3 from end to end *)

From Shapcert Require Reductions.

Theorem theorem_3b_decides : Statements.theorem_3b_decides.
Proof. exact Reductions.decision_instance_decides. Qed.

Theorem theorem_3c_counts : Statements.theorem_3c_counts.
Proof. exact Reductions.counting_calls_count. Qed.

Theorem theorem_3c_any_dummies : Statements.theorem_3c_any_dummies.
Proof. exact Reductions.any_dummies_count. Qed.

Theorem lemma_18_as_built : Statements.lemma_18_as_built.
Proof. exact Parsimony.built_solutions_are_the_models. Qed.

Theorem theorem_3c_counts_models : Statements.theorem_3c_counts_models.
Proof. exact Reductions.digits_count_models. Qed.

(** * The builders of gadget-vectors.jsonl *)

From Shapcert Require BuilderStatements Binary.

Theorem builders_decide : BuilderStatements.builders_decide.
Proof. exact Binary.decision_instance_as_stated. Qed.

Theorem builders_count : BuilderStatements.builders_count.
Proof. exact Binary.counting_calls_as_stated. Qed.

Theorem builders_translate : BuilderStatements.builders_translate.
Proof. exact Binary.to_subset_sum_as_stated. Qed.

(** * Bax's formulas *)

From Shapcert Require Tallies Providers Bin Majority.

Theorem bax_order_chances : Statements.bax_order_chances.
Proof. exact Tallies.order_chances_are_right. Qed.

Theorem bax_theorem_4_1 : Statements.bax_theorem_4_1.
Proof. exact Bin.bin_shapley_value. Qed.

Theorem bax_theorem_4_1_binned : Statements.bax_theorem_4_1_binned.
Proof. exact Bin.binned_shapley_value. Qed.

Theorem bax_lemma_4_2 : Statements.bax_lemma_4_2.
Proof. exact Providers.earlier_groups_are_right. Qed.

Theorem bax_theorem_4_3 : Statements.bax_theorem_4_3.
Proof. exact Bin.bin_owen_value. Qed.

Theorem bax_lemma_5_1 : Statements.bax_lemma_5_1.
Proof. exact Majority.creating_shapley_value. Qed.

Theorem bax_lemma_5_2 : Statements.bax_lemma_5_2.
Proof. exact Majority.flipping_shapley_value. Qed.

Theorem bax_theorem_5_3 : Statements.bax_theorem_5_3.
Proof. exact Majority.majority_shapley_value. Qed.

Theorem bax_too_few_points : Statements.bax_too_few_points.
Proof. exact Majority.no_vote_no_value. Qed.

Theorem bax_lemma_5_4 : Statements.bax_lemma_5_4.
Proof. exact Providers.forced_groups_are_right. Qed.

Theorem bax_lemma_5_5 : Statements.bax_lemma_5_5.
Proof. exact Majority.flipping_owen_value. Qed.

Theorem bax_lemma_5_6 : Statements.bax_lemma_5_6.
Proof. exact Majority.creating_owen_value. Qed.

Theorem bax_theorem_5_7 : Statements.bax_theorem_5_7.
Proof. exact Majority.majority_owen_value. Qed.

(** * Lyu's other lemmas *)

From Shapcert Require Positioning Branches Tables Corollary Predictions.

Theorem lemma_1_one_neighbour : Statements.lemma_1_one_neighbour.
Proof. exact Positioning.one_weight_cancels. Qed.

Theorem lemma_1_weighted : Statements.lemma_1_weighted.
Proof. exact Positioning.weights_break_additivity. Qed.

Theorem lemma_1_unweighted : Statements.lemma_1_unweighted.
Proof. exact Positioning.unweighted_is_additive. Qed.

Theorem lemma_2 : Statements.lemma_2.
Proof. exact Branches.state_gives_utility. Qed.

Theorem lemma_3 : Statements.lemma_3.
Proof. exact Branches.saturated_marginal. Qed.

Theorem lemma_4 : Statements.lemma_4.
Proof. exact Branches.two_branches. Qed.

Theorem lemma_5 : Statements.lemma_5.
Proof. exact Branches.no_drop_is_its_branch. Qed.

Theorem lemma_6 : Statements.lemma_6.
Proof. exact Branches.drops_split_uniquely. Qed.

Theorem lemma_7_completions : Statements.lemma_7_completions.
Proof. exact Branches.completions_weigh_the_tail. Qed.

Theorem lemma_8 : Statements.lemma_8.
Proof. exact Branches.drop_is_its_branch. Qed.

Theorem tables_count_subsets : Statements.tables_count_subsets.
Proof. exact Tables.sum_overE. Qed.

Theorem shapley_weights_are_consistent : Statements.shapley_weights_are_consistent.
Proof. exact Chance.chance_consistent. Qed.

Theorem theorem_1_corollary : Statements.theorem_1_corollary.
Proof. exact Corollary.windows_give_values. Qed.

Theorem lemma_10 : Statements.lemma_10.
Proof. exact Predictions.window_sums_move. Qed.

Theorem lemma_11 : Statements.lemma_11.
Proof. exact Predictions.prediction_moves. Qed.

Theorem lemma_12 : Statements.lemma_12.
Proof. exact Predictions.utility_moves. Qed.

Theorem lemma_13_positive : Statements.lemma_13_positive.
Proof. exact Chance.chance_gt0. Qed.

Theorem lemmas_21_and_22 : Statements.lemmas_21_and_22.
Proof. exact Predictions.soft_prediction_is_exact. Qed.

(** * What the default engines rest on *)

Theorem other_semivalues_are_consistent : Statements.other_semivalues_are_consistent.
Proof. exact Semivalues.others_consistent. Qed.

Theorem jia_formula : Statements.jia_formula.
Proof. exact Jia.match_values. Qed.

Theorem squared_channel : Statements.squared_channel.
Proof. exact Moments.squared_is_a_channel. Qed.

Theorem brier_channels : Statements.brier_channels.
Proof. exact Moments.brier_by_channels. Qed.

Theorem three_moments : Statements.three_moments.
Proof. exact Moments.next_point. Qed.

Theorem product_form : RealStatements.product_form.
Proof. exact ProductForm.nodes_factor. Qed.

Theorem quadrature : RealStatements.quadrature.
Proof. exact Quadrature.fixed_step_rule. Qed.

(** * The checker of a table's values *)

Theorem verified_enclosures : RealStatements.verified_enclosures.
Proof. exact Check.enclose_encloses. Qed.

Theorem verified_check : RealStatements.verified_check.
Proof. exact Check.check_is_justified. Qed.

(** * Fine approximation *)

Theorem absolute_loss_counts : ApproximationStatements.absolute_loss_counts.
Proof. exact AbsoluteLoss.second_difference_counts. Qed.

Theorem absolute_loss_decides : ApproximationStatements.absolute_loss_decides.
Proof. exact AbsoluteLoss.second_difference_decides. Qed.

Theorem inverse_square_series : ApproximationStatements.inverse_square_series.
Proof. exact InverseSquare.series_is_close. Qed.

Theorem squared_loss_by_series : ApproximationStatements.squared_loss_by_series.
Proof. exact SeriesTables.series_values_are_close. Qed.

Theorem series_tables_are_small : ApproximationStatements.series_tables_are_small.
Proof. exact SeriesTables.tables_are_small. Qed.
