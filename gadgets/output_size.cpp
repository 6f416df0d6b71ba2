#include "gadgets/output_size.hpp"

#include "algorithms/core/flint.hpp"

#include <flint/ulong_extras.h>

#include <algorithm>
#include <span>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace shapcert::gadgets {
namespace {

using Primes = std::span<const unsigned long>;
constexpr std::size_t valuation_cap = 3;

Integer product_of(Primes primes) {
  if (primes.size() == 1) return primes[0];
  const std::size_t half = primes.size() / 2;
  return product_of(primes.first(half)) * product_of(primes.subspan(half));
}

/// A remainder tree: dividing millions of bits by each prime in turn would be quadratic.
void add_valuations(const Integer& x, Primes primes, std::vector<std::size_t>& valuations) {
  Integer rest = x % power(product_of(primes), valuation_cap);
  if (primes.size() > 1) {
    add_valuations(rest, primes.first(primes.size() / 2), valuations);
    add_valuations(rest, primes.subspan(primes.size() / 2), valuations);
    return;
  }
  std::size_t valuation = 0;
  for (; valuation < valuation_cap && rest % primes[0] == 0; rest /= primes[0]) ++valuation;
  valuations.push_back(valuation);
}

void limit_output_size(std::size_t n) {
  if (n == 0) throw InputError("n must be at least 1");
  if (n <= most_output_size_items) return;
  throw LimitError(fmt::format(
      "n = {} is past the limit of {}, as the denominator has about 2.9 times 2^n bits; use a "
      "smaller n, or `solve {} {}` for the value's leading digits",
      n, most_output_size_items, mention("engine", "exp-sum"), mention("epsilon")));
}

}  // namespace

Gadget powers_of_two_gadget(std::size_t n) {
  SubsetSum problem{{}, 1};
  for (std::size_t j = 0; j < n; ++j) problem.items.push_back(power(2, j));
  return make_gadget(problem, 0, 1);
}

std::vector<unsigned long> primes_of_length(std::size_t n) {
  limit_output_size(n);
  flint::clean_up_at_thread_exit();
  std::vector<unsigned long> primes;
  for (unsigned long p = (1UL << (n - 1)) + 1; p <= 1UL << n; ++p) {
    if (n_is_prime(p) != 0) primes.push_back(p);
  }
  return primes;
}

std::vector<std::size_t> capped_valuations(const Integer& x,
                                           const std::vector<unsigned long>& primes) {
  std::vector<std::size_t> valuations;
  if (!primes.empty()) add_valuations(x, primes, valuations);
  return valuations;
}

OutputSize output_size(std::size_t n) {
  const auto primes = primes_of_length(n);
  const Integer denominator = special_value(powers_of_two_gadget(n)).get_den();
  const auto valuations = capped_valuations(denominator, primes);
  const std::size_t squared = std::count(valuations.begin(), valuations.end(), 2);
  return {primes.size(), squared, bit_length(denominator)};
}

}  // namespace shapcert::gadgets
