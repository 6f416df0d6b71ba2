#pragma once

#include "algorithms/exp_sum/kernel/kernel.hpp"

namespace shapcert::algorithms {

/// One double for each node of a group, in the pairs that every processor has. Nothing is fused.
struct NodeLanes {
  using Pair = double __attribute__((vector_size(2 * sizeof(double))));
  Pair a, b, c, d;

  NodeLanes() : NodeLanes(0.0) {}
  NodeLanes(double all) : a{all, all}, b(a), c(a), d(a) {}
  NodeLanes(Pair a, Pair b, Pair c, Pair d) : a(a), b(b), c(c), d(d) {}
  explicit NodeLanes(const LaneValues& x)
      : a{x[0], x[1]}, b{x[2], x[3]}, c{x[4], x[5]}, d{x[6], x[7]} {}

  NodeLanes& operator+=(const NodeLanes& more) { return *this = *this + more; }
  friend NodeLanes operator+(const NodeLanes& x, const NodeLanes& y) {
    return {x.a + y.a, x.b + y.b, x.c + y.c, x.d + y.d};
  }
  friend NodeLanes operator-(const NodeLanes& x, const NodeLanes& y) {
    return {x.a - y.a, x.b - y.b, x.c - y.c, x.d - y.d};
  }
  friend NodeLanes operator*(const NodeLanes& x, const NodeLanes& y) {
    return {x.a * y.a, x.b * y.b, x.c * y.c, x.d * y.d};
  }
  /// Three roundings.
  friend double lane_sum(const NodeLanes& x) {
    const Pair sum = (x.a + x.c) + (x.b + x.d);
    return sum[0] + sum[1];
  }
};
static_assert(sizeof(NodeLanes) == sizeof(LaneValues));

/// For each point, z = node times weight and 2^-z, as the kernel has them.
template <class Number>
struct Decays {
  std::vector<Number> exponents;
  std::vector<Number> decays;
  /// Every node drops the points before this one, and their entries mean nothing. With weights that
  /// fall over many orders, that is most points for most nodes.
  std::size_t first = 0;
};

void find_decays(const std::vector<double>& weights, const NodeGroupValues& group,
                 Decays<NodeLanes>& found);

}  // namespace shapcert::algorithms
