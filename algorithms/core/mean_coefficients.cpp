#include "algorithms/core/mean_coefficients.hpp"

#include <algorithm>
#include <numeric>
#include <span>

#include "algorithms/core/mean_walk.hpp"
#include "algorithms/core/wide_product.hpp"
#include "base/floating_point.hpp"

namespace shapcert::algorithms {

MeanCoefficients::MeanCoefficients(const games::ValueKind& value, std::size_t n, std::size_t k)
    : both_full(n + 1), out_full(n + 1), both_short(k), out_short(k) {
  const StandardFloatingPoint mode;
  fill_mean_coefficients<double, WideProduct>(*this, value,
                                              [](const Rational& x) { return to_double(x); });
}

std::vector<double> MeanCoefficients::masses(double fixed, double per_rank,
                                             const games::TiedLevels& ties) const {
  const std::size_t points = both_full.size() - 1;
  const auto n = static_cast<double>(points);
  const auto k = static_cast<double>(both_short.size());
  double later = 0;
  for (std::size_t s = 1; s < both_short.size(); ++s) {
    later += (both_short[s] * static_cast<double>(s) / n + out_short[s]) * (fixed + per_rank * n);
  }
  std::vector<double> result(points);
  double inverse = 1 / n;
  for (std::size_t rank = points; rank > 0; --rank) {
    const auto h = static_cast<double>(static_cast<long>(rank));
    // Of the k-subsets of 1..h, a share k/h ends at h, and (k-1)/(h-1) of those hold a given i < h.
    const double ending_here = k * inverse * (fixed + per_rank * h);
    inverse = 1 / std::max(h - 1, 1.0);
    const double out = out_full[rank] * ending_here;
    const double both = both_full[rank] * ending_here;
    result[rank - 1] = later + (out + both);
    later += out + both * ((k - 1) * inverse);
  }
  // A tied point is at each place of its level equally often.
  for (const auto& level : ties) {
    const std::span own(&result[level.first], level.size);
    std::ranges::fill(
        own, std::accumulate(own.begin(), own.end(), 0.0) / static_cast<double>(level.size));
  }
  return result;
}

std::vector<LevelCoefficient<double>> MeanCoefficients::shared_by(
    const games::TiedLevels& ties) const {
  const StandardFloatingPoint mode;
  return level_masses<double>(*this, ties);
}

std::vector<double> rounding_bounds(const MeanCoefficients& coefficients, double fixed,
                                    double scale, double empty_scale,
                                    const games::TiedLevels& ties) {
  if (!ties.empty()) fixed += static_cast<double>(level_roundings(coefficients.both_short.size()));
  auto bounds = coefficients.masses(fixed, roundings_per_rank, ties);
  const double empty = coefficients.out_short[0] * empty_scale *
                       (fixed + roundings_per_rank * static_cast<double>(bounds.size()));
  const double underflow = 0x1p-850 * (1 + scale + empty_scale);
  for (double& bound : bounds) bound = error_per_rounding * (bound * scale + empty) + underflow;
  return bounds;
}

}  // namespace shapcert::algorithms
