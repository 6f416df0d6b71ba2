#pragma once

#include "algorithms/exp_sum/nodes.hpp"

namespace shapcert::algorithms {

/// The same nodes as a rule for a logarithm. With the weight (count - q) h on node q,
/// h sum_q weight_q (l_q W)^2 exp(-l_q W) is about ln W + top_log() - psi(2).
/// One node, at their centroid, stands for node 0 and all below it.
struct LogNodes {
  ExpSumNodes nodes;

  /// Of the node after the last.
  [[nodiscard]] Rational top_log() const;
  [[nodiscard]] flint::Ball first_node(long precision) const;
  [[nodiscard]] flint::Ball first_weight(long precision) const;
  /// Of the rule's sum, for the weights that it was chosen for.
  [[nodiscard]] double sum_bound() const;
  /// A certified bound on the absolute error, for least <= W <= most.
  [[nodiscard]] Rational error_bound(const Rational& least, const Rational& most) const;
};

/// As choose_nodes, for an absolute error of about `error`.
ExpSumNodes choose_log_nodes(const Rational& least, const Rational& most, double error,
                             std::size_t lanes);

}  // namespace shapcert::algorithms
