// One moment of a block's local cell. Highway includes this file once for each SIMD target.
#if defined(SHAPCERT_EXP_SUM_SERIES) == defined(HWY_TARGET_TOGGLE)
#ifdef SHAPCERT_EXP_SUM_SERIES
#undef SHAPCERT_EXP_SUM_SERIES
#else
#define SHAPCERT_EXP_SUM_SERIES
#endif

#include <type_traits>

#include "algorithms/exp_sum/kernel/cells-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace shapcert::algorithms::HWY_NAMESPACE {

/// Calls `visit` with a block's number of terms as a constant.
template <std::size_t least = 1, class Visit>
HWY_INLINE void with_terms(std::size_t terms, const Visit& visit) {
  if constexpr (least < most_block_terms) {
    if (terms > least) return with_terms<least + 1>(terms, visit);
  }
  visit(std::integral_constant<std::size_t, least>());
}

/// Sums of X^j for j < `terms`, or a form that reads them. They are meant to stay in registers, so
/// every loop is unrolled.
template <class Tag, std::size_t terms>
struct TaylorSeries {
  using Number = typename Tag::T;
  using Vector = decltype(Zero(Tag()));
  static constexpr std::size_t width = MaxLanes(Tag());

  Vector at[terms];  // NOLINT(modernize-avoid-c-arrays): std::array drops a vector's attributes.

  // A defaulted one would lack the target's attributes, which a vector's constructor needs on Arm.
  HWY_INLINE TaylorSeries() {}

  template <class Term>
  static HWY_INLINE TaylorSeries of(const Term& term) {
    TaylorSeries series;
#pragma GCC unroll 8
    for (std::size_t j = 0; j < terms; ++j) series.at[j] = term(j);
    return series;
  }
  static HWY_INLINE TaylorSeries read(const Number* from) {
    return of([&](std::size_t j) HWY_ATTR { return Load(Tag(), from + j * width); });
  }
  /// first x^j
  static HWY_INLINE TaylorSeries powers(Vector first, Vector x) {
    return of([&](std::size_t j) HWY_ATTR { return j == 0 ? first : first = Mul(first, x); });
  }

  HWY_INLINE void write(Number* to) const {
#pragma GCC unroll 8
    for (std::size_t j = 0; j < terms; ++j) Store(at[j], Tag(), to + j * width);
  }
  [[nodiscard]] HWY_INLINE TaylorSeries times(Vector factor) const {
    return of([&](std::size_t j) HWY_ATTR { return Mul(factor, at[j]); });
  }
  [[nodiscard]] HWY_INLINE TaylorSeries plus(const TaylorSeries& more) const {
    return of([&](std::size_t j) HWY_ATTR { return Add(at[j], more.at[j]); });
  }
  [[nodiscard]] HWY_INLINE TaylorSeries plus(Vector factor, const TaylorSeries& more) const {
    return of([&](std::size_t j) HWY_ATTR { return MulAdd(factor, more.at[j], at[j]); });
  }
  [[nodiscard]] HWY_INLINE Vector dot(const TaylorSeries& other) const {
    Vector sum = Mul(at[0], other.at[0]);
#pragma GCC unroll 8
    for (std::size_t j = 1; j < terms; ++j) sum = MulAdd(at[j], other.at[j], sum);
    return sum;
  }
  [[nodiscard]] HWY_INLINE Vector value_at(Vector x) const {
    Vector sum = at[terms - 1];
#pragma GCC unroll 8
    for (std::size_t j = terms - 1; j > 0; --j) sum = MulAdd(sum, x, at[j - 1]);
    return sum;
  }

  /// With x added to every X, by Pascal's triangle.
  [[nodiscard]] HWY_INLINE TaylorSeries shifted(Vector x) const {
    TaylorSeries series = *this;
#pragma GCC unroll 8
    for (std::size_t round = 1; round < terms; ++round) {
#pragma GCC unroll 8
      for (std::size_t j = terms - 1; j >= round; --j)
        series.at[j] = MulAdd(x, series.at[j - 1], series.at[j]);
    }
    return series;
  }
  /// Its transpose.
  [[nodiscard]] HWY_INLINE TaylorSeries shifted_back(Vector x) const {
    TaylorSeries series = *this;
#pragma GCC unroll 8
    for (std::size_t round = terms - 1; round > 0; --round) {
#pragma GCC unroll 8
      for (std::size_t j = round; j < terms; ++j)
        series.at[j - 1] = MulAdd(x, series.at[j], series.at[j - 1]);
    }
    return series;
  }
};

}  // namespace shapcert::algorithms::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
