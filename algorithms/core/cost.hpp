#pragma once

#include <string>
#include <string_view>
#include "base/errors.hpp"

namespace shapcert::algorithms {

/// An estimate made before the work starts. It chooses and refuses engines, and enters no value.
struct Cost {
  double steps = 0;  ///< About a nanosecond each.
  double bytes = 0;  ///< Peak memory.

  /// This work, and then the other.
  Cost& operator+=(const Cost& other);
  [[nodiscard]] bool within(const Cost& budget) const {
    return steps <= budget.steps && bytes <= budget.bytes;
  }
};

inline constexpr Cost default_budget{1e12, 1.5e9};

/// Says which limit `cost` passes. For the text of a LimitError, spell with `mention`.
std::string describe_excess(const Cost& cost, const Cost& budget,
                            const Spelling& spelling = as_flag);
/// Throws LimitError, naming `work`, the limit and `way_out`, unless `cost` is within `budget`.
void enforce(const Cost& cost, const Cost& budget, std::string_view work, std::string_view way_out);

double product_steps(double bits, double other_bits);
double gcd_steps(double bits);
double integer_bytes(double bits);
/// Reducing, holding and printing `count` fractions whose two parts have `bits` each.
Cost fractions_cost(double count, double bits);
/// C(n, k), or infinity past the range of a double.
double binomial_estimate(double n, double k);

}  // namespace shapcert::algorithms
