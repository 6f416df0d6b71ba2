#include "algorithms/core/mean_coefficients.hpp"

#include <algorithm>
#include <cmath>

#include "algorithms/core/mean_walk.hpp"
#include "base/floating_point.hpp"

namespace shapcert::algorithms {
namespace {

/// A running product that cannot underflow: Banzhaf's coefficients start at 2^-k and then grow.
class WideProduct {
 public:
  WideProduct& operator*=(double factor) {
    mantissa_ *= factor;
    if (mantissa_ != 0 && (mantissa_ < 0x1p-500 || mantissa_ > 0x1p500)) {
      int shift = 0;
      mantissa_ = std::frexp(mantissa_, &shift);
      exponent_ += shift;
    }
    return *this;
  }
  [[nodiscard]] double times(double factor) const {
    if (exponent_ == 0) return mantissa_ * factor;
    return std::ldexp(mantissa_ * factor, static_cast<int>(std::max(exponent_, -100'000L)));
  }

 private:
  double mantissa_ = 1;
  long exponent_ = 0;
};

}  // namespace

MeanCoefficients::MeanCoefficients(const games::ValueKind& value, std::size_t n, std::size_t k)
    : both_full(n + 1), out_full(n + 1), both_short(k), out_short(k) {
  const StandardFloatingPoint mode;
  fill_mean_coefficients<double, WideProduct>(*this, value,
                                              [](const Rational& x) { return to_double(x); });
}

std::vector<double> MeanCoefficients::masses(double fixed, double per_rank) const {
  const std::size_t points = both_full.size() - 1;
  const auto n = static_cast<double>(points);
  const auto k = static_cast<double>(both_short.size());
  double later = 0;
  for (std::size_t s = 1; s < both_short.size(); ++s) {
    later += (both_short[s] * static_cast<double>(s) / n + out_short[s]) * (fixed + per_rank * n);
  }
  std::vector<double> result(points);
  for (std::size_t rank = points; rank > 0; --rank) {
    const auto h = static_cast<double>(rank);
    const double weight = fixed + per_rank * h;
    // Of the k-subsets of 1..h, a share k/h ends at h, and (k-1)/(h-1) of those hold a given i < h.
    const double ending_here = k / h * weight;
    later += out_full[rank] * ending_here;
    result[rank - 1] = later + both_full[rank] * ending_here;
    if (rank > 1) later += both_full[rank] * ending_here * (k - 1) / (h - 1);
  }
  return result;
}

std::vector<double> rounding_bounds(const MeanCoefficients& coefficients, double fixed,
                                    double scale, double empty_scale) {
  auto bounds = coefficients.masses(fixed, roundings_per_rank);
  const double empty = coefficients.out_short[0] * empty_scale *
                       (fixed + roundings_per_rank * static_cast<double>(bounds.size()));
  const double underflow = 0x1p-850 * (1 + scale + empty_scale);
  for (double& bound : bounds) bound = error_per_rounding * (bound * scale + empty) + underflow;
  return bounds;
}

}  // namespace shapcert::algorithms
