#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace shapcert {

using Integer = mpz_class;
using Rational = mpq_class;
using Values = std::vector<Rational>;

/// Reads "12", "-0.25", "1e-300" or "-7/3" exactly. Throws InputError or LimitError.
Rational parse_number(std::string_view text);

/// The reduced fraction. The denominator must not be zero.
Rational fraction(Integer numerator, Integer denominator);

Integer as_integer(__int128_t x);
Integer as_integer(__uint128_t x);

Integer factorial(std::size_t n);
/// C(n, k), which is 0 unless 0 <= k <= n.
Integer binomial(long n, long k);
Integer power(const Integer& base, std::size_t exponent);
/// base^exponent for an exponent of either sign.
Rational signed_power(const Integer& base, long exponent);

/// The bits of |x|; 0 has none.
std::size_t bit_length(const Integer& x);
/// The bits of the numerator and the denominator together.
std::size_t bit_size(const Rational& x);
/// An e with 2^(e-1) < |x| < 2^(e+1), for x != 0.
long binary_exponent(const Rational& x);

Integer round_down(const Rational& x);
Integer round_up(const Rational& x);
/// The nearest integer, halves upward.
Integer round_nearest(const Rational& x);
/// x within a relative 2^-52 if that is in the normal range; infinite above it.
double to_double(const Rational& x);

Rational largest_magnitude(const Values& numbers);

/// Sums by binary splitting, so that many distinct denominators cost near-linear time.
class FractionSum {
 public:
  void add(Rational term);
  [[nodiscard]] Rational total() const;

 private:
  Values partial_;  // One sum for each set bit of count_, the longest first.
  std::size_t count_ = 0;
};

Rational sum(const Values& terms);

inline void add_product(Integer& total, const Integer& a, const Integer& b) {
  mpz_addmul(total.get_mpz_t(), a.get_mpz_t(), b.get_mpz_t());
}

/// x as a whole number of 1/denominator, for a multiple of x's own denominator.
Integer numerator_over(const Rational& x, const Integer& denominator);
/// Makes `multiple` the least common multiple of itself and x's denominator.
void cover_denominator(Integer& multiple, const Rational& x);

}  // namespace shapcert
