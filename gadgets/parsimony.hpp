#pragma once

#include "gadgets/formula.hpp"
#include "gadgets/subset_sum.hpp"

/// Lemma 18 of Lyu (arXiv:2607.11956): from counting models to counting subsets.
namespace shapcert::gadgets {

/// Slack numbers 1 and 2 with clause target 4, or the textbook's 1 and 1 with target 3.
enum class Slack { parsimonious, textbook };

/// The items are those of x_1, not x_1, x_2, ..., and then two slack numbers a clause.
SubsetSum to_subset_sum(const Formula& formula, Slack slack);

/// Whether reading the variable items maps the solutions of `problem` one-to-one onto the models.
bool solutions_are_the_models(const Formula& formula, const SubsetSum& problem);

/// Bounds the work of searching the formula's Subset-Sum instance twice.
algorithms::Cost parsimony_cost(const Formula& formula);

}  // namespace shapcert::gadgets
