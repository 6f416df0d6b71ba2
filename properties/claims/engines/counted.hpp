#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "algorithms/exp_sum/roundings.hpp"

namespace shapcert::claims::counting {

/// Stands for a double, of which it keeps only this: multiplied out, its expression is a sum of
/// terms, and none has passed through more than `roundings`.
struct Counted {
  enum class Kind { zero, whole, inexact };
  Kind kind;
  long roundings;

  Counted() = default;
  /// A constant of the code. Whole numbers there are far below 2^53, and so stay exact.
  Counted(double constant)
      : kind(constant == 0                      ? Kind::zero
             : constant == std::floor(constant) ? Kind::whole
                                                : Kind::inexact),
        roundings(kind == Kind::inexact ? 1 : 0) {}

  static Counted after(long roundings) {
    Counted x = 0.5;
    x.roundings = roundings;
    return x;
  }
  [[nodiscard]] bool is_zero() const { return kind == Kind::zero; }
  [[nodiscard]] bool is_whole() const { return kind == Kind::whole; }

  friend Counted operator+(Counted a, Counted b) {
    if (a.is_zero() || b.is_zero()) return a.is_zero() ? b : a;
    return a.is_whole() && b.is_whole() ? a : after(std::max(a.roundings, b.roundings) + 1);
  }
  friend Counted operator*(Counted a, Counted b) {
    if (a.is_zero() || b.is_zero()) return 0;
    return a.is_whole() && b.is_whole() ? a : after(a.roundings + b.roundings + 1);
  }
  /// A divisor must be a sum of positive terms, so that their roundings bound its own.
  friend Counted operator/(Counted a, Counted b) {
    return a.is_zero() ? a : after(a.roundings + b.roundings + 1);
  }
  friend Counted operator-(Counted a, Counted b) { return a + b; }
  friend Counted abs(Counted x) { return x; }
  friend Counted lane_sum(Counted x) { return x.is_zero() ? x : after(x.roundings + 3); }
  /// No point is dropped, so that every path is taken.
  friend bool operator<=(Counted /*a*/, Counted /*b*/) { return true; }
  Counted& operator+=(Counted other) { return *this = *this + other; }
};

struct Product {
  Counted value = 1;

  void operator*=(Counted factor) { value = value * factor; }
  [[nodiscard]] Counted times(Counted factor) const { return value * factor; }
};

/// Highway's operations, on vectors of one lane.
struct Tag {
  using T = Counted;
};
inline std::size_t Lanes(Tag /*tag*/) { return 1; }
constexpr std::size_t MaxLanes(Tag /*tag*/) { return 1; }
inline Counted Zero(Tag /*tag*/) { return 0; }
inline Counted Set(Tag /*tag*/, Counted x) { return x; }
inline Counted Load(Tag /*tag*/, const Counted* at) { return *at; }
inline Counted LoadU(Tag /*tag*/, const Counted* at) { return *at; }
inline void Store(Counted x, Tag /*tag*/, Counted* at) { *at = x; }
inline Counted Add(Counted a, Counted b) { return a + b; }
inline Counted Sub(Counted a, Counted b) { return a - b; }
inline Counted Mul(Counted a, Counted b) { return a * b; }
inline Counted Div(Counted a, Counted b) { return a / b; }
inline Counted dot_product(Tag /*tag*/, const Counted* x, const Counted* y) {
  return lane_sum(*x * *y);
}
inline Counted MulAdd(Counted a, Counted b, Counted c) { return a * b + c; }  // As if not fused.
inline Counted Min(Counted x, Counted /*limit*/) { return x; }
/// Its series is counted apart, since its late terms have many roundings and little weight.
inline Counted decay_of(Tag /*tag*/, Counted /*z*/, Counted /*unclamped*/,
                        const std::array<Counted, 14>& /*taylor*/) {
  return Counted::after(algorithms::decay_roundings);
}

}  // namespace shapcert::claims::counting
