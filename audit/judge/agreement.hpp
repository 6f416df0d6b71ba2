#pragma once

#include <optional>
#include <vector>

namespace shapcert::audit {

/// How near approximate values come to the exact ones.
struct Agreement {
  double max_error = 0;
  double rms_error = 0;
  /// Kendall's tau over the pairs whose exact values differ.
  std::optional<double> tau = {};
  /// The share of its top tenth that belongs to the exact top tenth, or ties with it.
  std::optional<double> overlap = {};
};

/// How tight a valuator's bounds on its errors are.
struct Tightness {
  double worst_ratio = 0;  ///< Of an error to its bound, among the bounds above 0.
  double widest_bound = 0;
  bool is_vacuous = false;  ///< No bound is below the scale of the utilities.
};

/// Exact values within `resolution` count as equal. Ranks are compared from ten rows on, unless
/// all exact values are equal.
Agreement measure_agreement(const std::vector<double>& exact, const std::vector<double>& got,
                            double resolution);

}  // namespace shapcert::audit
