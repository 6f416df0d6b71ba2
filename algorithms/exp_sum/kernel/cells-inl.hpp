// The vectors of exp-sum. Highway includes this file once for each SIMD target.
#if defined(SHAPCERT_EXP_SUM_CELLS) == defined(HWY_TARGET_TOGGLE)
#ifdef SHAPCERT_EXP_SUM_CELLS
#undef SHAPCERT_EXP_SUM_CELLS
#else
#define SHAPCERT_EXP_SUM_CELLS
#endif

#include <hwy/highway.h>

#include <array>

#include "algorithms/exp_sum/kernel/kernel.hpp"

HWY_BEFORE_NAMESPACE();
namespace shapcert::algorithms::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
// Unqualified, so that another kind of number can bring its own.
using hn::Add;
using hn::Div;
using hn::MaxLanes;
using hn::Min;
using hn::Mul;
using hn::MulAdd;
using hn::Sub;

/// A point is dropped from a node's windows when its z is above this.
constexpr double largest_exponent = 96;
/// For each lane, a layer holds the sum over its subsets of 1, that of |X|^2, and that of X in each
/// direction. A form that reads them is laid out alike.
constexpr std::size_t squares_at = node_lanes;
constexpr std::size_t first_moment_at(std::size_t direction) {
  return (2 + direction) * node_lanes;
}
constexpr std::size_t layer_size_for(std::size_t directions) { return first_moment_at(directions); }
/// With one direction.
constexpr std::size_t layer_size = layer_size_for(1);

template <class Tag>
HWY_INLINE auto taylor_series(Tag tag, decltype(Zero(tag)) x,
                              const std::array<typename Tag::T, 14>& taylor) {
  auto series = Set(tag, taylor.back());
#pragma GCC unroll 13
  for (int j = 12; j >= 0; --j) series = MulAdd(series, x, Set(tag, taylor[j]));
  return series;
}

/// 2^-z for 0 <= z <= 96, within `decay_roundings`; 0 if z was cut down from `unclamped`.
template <class Tag, class Vector>
HWY_INLINE Vector decay_of(Tag tag, Vector z, Vector unclamped,
                           const std::array<double, 14>& taylor) {
  // Adding 1.5 2^52 rounds z to an integer and leaves it in the low bits.
  const Vector shifted = Add(z, Set(tag, 0x1.8p52));
  const Vector series = taylor_series(tag, Sub(z, Sub(shifted, Set(tag, 0x1.8p52))), taylor);
  const hn::RebindToUnsigned<Tag> bits;
  const auto exponent = hn::ShiftLeft<52>(hn::BitCast(bits, shifted));
  return hn::IfThenZeroElse(hn::Gt(unclamped, z),
                            hn::BitCast(tag, Sub(hn::BitCast(bits, series), exponent)));
}

/// In the order of Cells::lane_sum, whatever the width.
template <class Tag>
HWY_INLINE double dot_product(Tag tag, const double* x, const double* y) {
  const hn::CappedTag<double, 2> pair;
  const auto products = [&](std::size_t at)
                            HWY_ATTR { return Mul(Load(pair, x + at), Load(pair, y + at)); };
  const auto quarter = [&](std::size_t at) HWY_ATTR {
    return Add(Add(products(at), products(at + 4)), Add(products(at + 2), products(at + 6)));
  };
  if constexpr (MaxLanes(tag) == 1) return GetLane(quarter(0)) + GetLane(quarter(1));
  return GetLane(SumOfLanes(pair, quarter(0)));
}

template <class Tag>
struct Cells {
  using Number = typename Tag::T;
  using Vector = decltype(Zero(Tag()));

  static HWY_INLINE Vector all(Number x) { return Set(Tag(), x); }
  static HWY_INLINE Vector load(const Number* at) { return Load(Tag(), at); }
  static HWY_INLINE void store(Vector x, Number* at) { Store(x, Tag(), at); }

  /// The sums of 1, X and X^2, in a layer with one direction.
  static HWY_INLINE void load(const Number* at, Vector& x0, Vector& x1, Vector& x2) {
    x0 = load(at);
    x1 = load(at + first_moment_at(0));
    x2 = load(at + squares_at);
  }
  static HWY_INLINE void store(Vector x0, Vector x1, Vector x2, Number* at) {
    store(x0, at);
    store(x1, at + first_moment_at(0));
    store(x2, at + squares_at);
  }
  static HWY_INLINE void add(Vector factor, Vector x, Number* to) {
    store(MulAdd(factor, x, load(to)), to);
  }

  static HWY_INLINE Number dot(const Number* x, const Number* y) {
    return dot_product(Tag(), x, y);
  }
  static Number lane_sum(const Number* x) {
    return ((x[0] + x[4]) + (x[2] + x[6])) + ((x[1] + x[5]) + (x[3] + x[7]));
  }
};

}  // namespace shapcert::algorithms::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
