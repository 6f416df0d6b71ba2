#pragma once

#include "gadgets/digits.hpp"
#include "gadgets/matrix.hpp"

/// The reductions of Lyu's Theorem 3(b) and 3(c). They see a value only through a DigOracle.
namespace shapcert::gadgets {

/// K = N', or K = n + 1 < N' as in appendix C-G.
enum class Window { full, truncated };

/// The gadget with v = 2^t - T, and the constants of (65) and (73).
struct TunedGadget {
  Gadget gadget;
  std::size_t weight_bits;  ///< L
  std::size_t count_bits;   ///< V
  std::size_t t;

  /// M, the digits that determine A_T.
  [[nodiscard]] std::size_t digits() const { return 2 * t - 2 * weight_bits; }
};

/// For 1 <= T <= A.
TunedGadget tuned_gadget(const SubsetSum& problem, std::size_t dummies, Window window);

/// Theorem 3(b): the problem is solvable exactly if 2^t divides the denominator of the value.
/// Degenerate targets give fixed instances, and an even target is first made odd.
TunedGadget decision_instance(const SubsetSum& problem, Window window);

struct Decision {
  std::size_t t;
  long valuation;  ///< Of the value's denominator.

  [[nodiscard]] bool solvable() const { return valuation >= static_cast<long>(t); }
};
Decision decide(const SubsetSum& problem, Window window, const DigOracle& oracle = dig);

/// Step 1 of Theorem 3(c): A_T from one call. The odd part of v is inverted, so T may be even.
Integer extract_hits(const TunedGadget& call, const DigOracle& oracle = dig);

/// The calls that Theorem 3(c) makes; none for a degenerate target. An even target is made odd,
/// which adds an item and a call, unless `dummies` has just n + 1 counts. Without `dummies` the
/// counts run from 0, or from 1 when truncated.
std::vector<TunedGadget> counting_calls(const SubsetSum& problem, Window window,
                                        const Dummies& dummies = {});

/// Theorem 3(c): the number of solutions of each size, 0..n.
Values count_by_size(const SubsetSum& problem, const std::vector<TunedGadget>& calls,
                     const DigOracle& oracle = dig);

/// Estimates the work of `dig` on all the calls.
algorithms::Cost calls_cost(const std::vector<TunedGadget>& calls);

}  // namespace shapcert::gadgets
