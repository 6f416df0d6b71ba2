#pragma once

#include <initializer_list>
#include <vector>

#include "properties/claims/support/dividend_truth.hpp"

/// Bax's formulas term by term, as docs/theory/dividends.md states them. The engine rearranges them
/// for speed, and has no room for a fault.
namespace shapcert::claims {

/// A mistake in one formula.
enum class Slip {
  none,
  next_coefficient,  ///< (s + 1)/(t + 1) for s/(t + 1).
  whole_binomial,    ///< C(A + B, A + B) for C(A + B, a + b).
  certain_start,     ///< The forced recursion starts at 1, not at 1/2.
  unmarked,          ///< H for H1.
  no_decision,       ///< f does not subtract the payoff for no decision.
  ties_alone         ///< The critical set lacks its second diagonal.
};

/// Asks for each of `slips` as a real mutant.
Slip slip_among(Mutant mutant, std::initializer_list<Slip> slips);

/// H, or H1 if `marked`.
Rational chance_by_formula(Tally all, Tally before, bool marked, Slip slip);
/// P of Lemma 4.2, or P* of Lemma 5.4 if `forced`.
Chances groups_by_formula(const std::vector<Tally>& others, bool forced, Slip slip);
/// Requires that those are the engine's chances.
void require_groups_formula(const std::vector<Tally>& others, bool forced, Slip slip);

/// Theorem 4.3 for an Owen value, and otherwise Theorem 4.1.
Values bin_by_formula(const GameCase& game, Slip slip);
/// f' of Lemma 5.6 for an Owen value, and otherwise f of Lemma 5.1.
Values creating_by_formula(const GameCase& game, Slip slip);
/// g' of Lemma 5.5 for an Owen value, and otherwise g of Lemma 5.2.
Values flipping_by_formula(const GameCase& game, Slip slip);

}  // namespace shapcert::claims
