#pragma once

#include "algorithms/core/flint.hpp"

namespace shapcert::algorithms {

/// The trapezoidal rule for 1/W^2 = integral of l exp(-l W) dl, in the variable log l.
struct ExpSumNodes {
  double step = 1;       ///< h, at most 1.
  double first_log = 0;  ///< Node q is exp(first_log + q h), with both doubles taken as exact.
  std::size_t count = 0;
  /// Whether one node, at their centroid, stands for node 0 and all below it. Their error is then
  /// of fourth order in l_0 W, which saves a quarter of the nodes.
  bool lumped = false;

  [[nodiscard]] flint::Ball node(std::size_t q, long precision) const;
  /// The node that the rule takes for node 0, and the weight of its term. With
  /// S_m = 1/(1 - exp(-m h)) they are l_0 S_3/S_2 and S_2^3/S_3^2 if lumped, and else l_0 and 1.
  [[nodiscard]] flint::Ball first_node(long precision) const;
  [[nodiscard]] flint::Ball first_weight(long precision) const;
  /// A certified eta with |h sum_q (l_q W)^2 exp(-l_q W) - 1| <= eta for least <= W <= most.
  [[nodiscard]] Rational error_bound(const Rational& least, const Rational& most) const;
};

/// Of the rule over all integers q, for a step of at most 1.
Rational aliasing_bound(double step);
/// S_m, the sum over j >= 0 of exp(-m j h).
flint::Ball geometric_sum(int m, double step, long precision);

/// Nodes whose error bound on [least, most] is at most eta, in a multiple of `lanes`.
/// Only the choice is made in doubles; error_bound vouches for it.
ExpSumNodes choose_nodes(const Rational& least, const Rational& most, const Rational& eta,
                         std::size_t lanes = 1, bool lumped = false);

}  // namespace shapcert::algorithms
