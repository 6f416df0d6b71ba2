#include "algorithms/core/cost.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/errors.hpp"

namespace shapcert::algorithms {
namespace {

double limbs(double bits) { return 1 + bits / 64; }

std::string amount(double x) { return x < 1e300 ? fmt::format("about {:.2g}", x) : "over 1e300"; }

}  // namespace

Cost& Cost::operator+=(const Cost& other) {
  steps += other.steps;
  bytes = std::max(bytes, other.bytes);
  return *this;
}

std::string describe_excess(const Cost& cost, const Cost& budget, const Spelling& spelling) {
  if (cost.bytes <= budget.bytes) {
    return fmt::format("{} steps, past the limit of {:.2g} ({})", amount(cost.steps), budget.steps,
                       spelling("max-steps", ""));
  }
  return fmt::format("{} GB of memory, past the limit of {:.2g} GB ({})", amount(cost.bytes / 1e9),
                     budget.bytes / 1e9, spelling("max-memory", ""));
}

void enforce(const Cost& cost, const Cost& budget, std::string_view work,
             std::string_view way_out) {
  if (cost.within(budget)) return;
  throw LimitError(
      fmt::format("{} needs {}; {}", work, describe_excess(cost, budget, mention), way_out));
}

// The exponents are fits to GMP's sub-quadratic algorithms.
double product_steps(double bits, double other_bits) {
  const double shorter = limbs(std::min(bits, other_bits));
  return 6 + 0.6 * limbs(std::max(bits, other_bits)) *
                 std::min({shorter, 5 * std::sqrt(shorter), 400.0});
}

double gcd_steps(double bits) { return 150 * limbs(bits) + 40 * std::pow(limbs(bits), 1.45); }

double integer_bytes(double bits) { return 40 + bits / 8; }

Cost fractions_cost(double count, double bits) {
  return {count * 2 * gcd_steps(bits), count * 2 * integer_bytes(bits)};
}

double binomial_estimate(double n, double k) {
  if (k < 0 || k > n) return 0;
  double result = 1;
  for (int j = 1; j <= std::min(k, n - k) && std::isfinite(result); ++j) result *= (n + 1 - j) / j;
  return result;
}

}  // namespace shapcert::algorithms
