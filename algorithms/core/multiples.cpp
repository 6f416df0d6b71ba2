#include "algorithms/core/multiples.hpp"

#include "base/errors.hpp"
#include "base/limits.hpp"

namespace shapcert::algorithms {

Multiples as_multiples(const Values& numbers) {
  Integer below = 1;
  for (const auto& x : numbers) {
    cover_denominator(below, x);
    if (bit_length(below) * numbers.size() > limits::instance_bits) {
      throw LimitError(
          "over a common denominator the numbers are past the limit of 256 MiB; "
          "round them, or use " +
          mention("engine", "exp-sum") + " with " + mention("epsilon"));
    }
  }
  Multiples result;
  result.counts.reserve(numbers.size());
  Integer common;
  for (const auto& x : numbers) {
    result.counts.push_back(numerator_over(x, below));
    if (common != 1) common = gcd(common, result.counts.back());
  }
  if (common == 0) common = 1;
  if (common != 1) {
    for (auto& count : result.counts) count /= common;
  }
  result.unit = fraction(common, below);
  return result;
}

}  // namespace shapcert::algorithms
