#pragma once

#include "algorithms/flint.hpp"

namespace shapcert::algorithms {

/// The trapezoidal rule for 1/W^2 = integral of l exp(-l W) dl, in the variable log l.
struct ExpSumNodes {
  double step = 1;       ///< h, at most 1.
  double first_log = 0;  ///< Node q is exp(first_log + q h), with both doubles taken as exact.
  std::size_t count = 0;
  /// Whether node 0 also stands for the nodes below it, which makes their error cubic in l_0 W and
  /// saves a sixth of the nodes. Its term is then multiplied by first_weight().
  bool lumped = false;

  /// 1 / (1 - exp(-2h)) if lumped, and else 1.
  [[nodiscard]] flint::Ball first_weight(long precision) const;

  [[nodiscard]] flint::Ball node(std::size_t q, long precision) const;

  /// A proven eta with |h sum_q (l_q W)^2 exp(-l_q W) - 1| <= eta for least <= W <= most.
  [[nodiscard]] Rational error_bound(const Rational& least, const Rational& most) const;
};

/// Nodes whose error bound on [least, most] is at most eta, in a multiple of `lanes`.
/// Only the choice is made in doubles; error_bound vouches for it.
ExpSumNodes choose_nodes(const Rational& least, const Rational& most, const Rational& eta,
                         std::size_t lanes = 1, bool lumped = false);

}  // namespace shapcert::algorithms
