#include "gadgets/digits.hpp"

namespace shapcert::gadgets {
namespace {

void keep_low_bits(Integer& x, std::size_t bits) {
  mpz_fdiv_r_2exp(x.get_mpz_t(), x.get_mpz_t(), bits);
}

/// A sum that is 2^-scale above / below, with `below` odd and both known modulo 2^precision.
class TwoAdicSum {
 public:
  explicit TwoAdicSum(std::size_t precision) : precision_(precision) {}

  /// Adds coefficient / root^2.
  void add(const Integer& coefficient, const Integer& root) {
    const long twos = two_adic_valuation(root);
    if (2 * twos > scale) {
      above <<= 2 * twos - scale;
      scale = 2 * twos;
    }
    square_ = root >> twos;
    square_ *= square_;
    keep_low_bits(square_, precision_);
    term_ = coefficient << (scale - 2 * twos);
    keep_low_bits(term_, precision_);
    above *= square_;
    add_product(above, below, term_);
    below *= square_;
    keep_low_bits(above, precision_);
    keep_low_bits(below, precision_);
  }

  long scale = 0;
  Integer above = 0;
  Integer below = 1;

 private:
  std::size_t precision_;
  Integer square_;
  Integer term_;
};

/// The coefficients are factorials, whose factors of 2 use up about a bit a point.
std::size_t first_precision(const Gadget& gadget, std::size_t digits) {
  return digits + gadget.points();
}

}  // namespace

long two_adic_valuation(const Integer& x) { return static_cast<long>(mpz_scan1(x.get_mpz_t(), 0)); }

Integer odd_part(const Integer& x) { return x >> two_adic_valuation(x); }

Integer low_bits(const Integer& x, std::size_t bits) {
  Integer result = x;
  keep_low_bits(result, bits);
  return result;
}

Integer low_bits_of_ratio(const Integer& above, const Integer& below, std::size_t bits) {
  Integer inverse;
  mpz_invert(inverse.get_mpz_t(), below.get_mpz_t(), power(2, bits + 1).get_mpz_t());
  return low_bits(above * inverse, bits);
}

Dig dig_of(const Rational& x, std::size_t digits) {
  return {two_adic_valuation(x.get_num()) - two_adic_valuation(x.get_den()),
          low_bits_of_ratio(odd_part(x.get_num()), odd_part(x.get_den()), digits)};
}

Dig dig(const Gadget& gadget, std::size_t digits) {
  const GadgetTerms terms(gadget);
  const Integer& v = gadget.special_weight;
  // The sum is positive, so some precision shows its first `digits` digits.
  for (std::size_t precision = first_precision(gadget, digits);; precision *= 2) {
    TwoAdicSum total(precision);
    terms.for_each(
        [&](const Integer& coefficient, const Integer& root) { total.add(coefficient, root); });
    if (total.above == 0 || two_adic_valuation(total.above) + digits > precision) continue;
    Dig result =
        dig_of(fraction(-v * v * total.above, factorial(gadget.points()) * total.below), digits);
    result.valuation -= total.scale;
    return result;
  }
}

algorithms::Cost dig_cost(const Gadget& gadget, std::size_t digits) {
  const auto bits = static_cast<double>(first_precision(gadget, digits));
  const auto weight_bits = static_cast<double>(bit_length(gadget.special_weight));
  const double term_steps = 300 + 3 * algorithms::product_steps(bits, bits) +
                            algorithms::product_steps(weight_bits, weight_bits) +
                            10 * static_cast<double>(gadget.items.size());
  return {GadgetTerms(gadget).count() * term_steps, 4e8};
}

}  // namespace shapcert::gadgets
