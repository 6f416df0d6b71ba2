#pragma once

#include <vector>

#include "algorithms/core/coefficients.hpp"

namespace shapcert::algorithms {

/// WindowCoefficients in doubles, each multiplied by C(horizon, size) to keep it in range.
/// Each is within 16 (horizon + k) roundings of the truth, or has underflowed.
struct MeanCoefficients {
  MeanCoefficients(const games::ValueKind& value, std::size_t n, std::size_t k);

  /// For each point, the sum of |coefficient| (fixed + per_rank horizon) over the non-empty
  /// windows of its Inside and of its Outside.
  [[nodiscard]] std::vector<double> masses(double fixed, double per_rank,
                                           const games::TiedLevels& ties = {}) const;
  /// WindowCoefficients::tied, each multiplied by the number of its windows.
  [[nodiscard]] std::vector<LevelCoefficient<double>> shared_by(
      const games::TiedLevels& ties) const;

  std::vector<double> both_full;
  std::vector<double> out_full;
  std::vector<double> both_short;
  std::vector<double> out_short;
};

/// Turns a count of roundings into a relative error. The quarter more covers higher orders, the
/// exponential sum's excess over 1, and the rounding of the bound itself.
inline constexpr double error_per_rounding = 1.25 * 0x1p-53;

inline constexpr int roundings_per_rank = 20;
/// What a term may pass through besides, in a game with tied points.
inline std::size_t level_roundings(std::size_t k) { return 16 * k + 128; }

/// Bounds the rounding of every value of a game whose non-empty windows have utilities of size at
/// most `scale`, each through at most 20 horizon + `fixed` roundings
/// (docs/theory/error-analysis.md).
std::vector<double> rounding_bounds(const MeanCoefficients& coefficients, double fixed,
                                    double scale, double empty_scale,
                                    const games::TiedLevels& ties = {});

}  // namespace shapcert::algorithms
