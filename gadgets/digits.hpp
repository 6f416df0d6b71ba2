#pragma once

#include "gadgets/family.hpp"

/// DIG, the 2-adic digit access of Lyu's equation (70).
namespace shapcert::gadgets {

/// The exponent of 2 in x, which must not be 0.
long two_adic_valuation(const Integer& x);
Integer odd_part(const Integer& x);
/// x modulo 2^bits, from 0.
Integer low_bits(const Integer& x, std::size_t bits);
/// above / below modulo 2^bits, for an odd `below`.
Integer low_bits_of_ratio(const Integer& above, const Integer& below, std::size_t bits);

/// A number is 2^valuation times a ratio of odd numbers, which is `unit` modulo 2^digits.
struct Dig {
  long valuation = 0;
  Integer unit;

  bool operator==(const Dig&) const = default;
  /// Equation (60).
  [[nodiscard]] long denominator_valuation() const { return valuation < 0 ? -valuation : 0; }
};

Dig dig_of(const Rational& x, std::size_t digits);

/// DIG of the special point's value. The sum is taken in the 2-adic numbers, so the fraction is
/// never formed.
Dig dig(const Gadget& gadget, std::size_t digits);
algorithms::Cost dig_cost(const Gadget& gadget, std::size_t digits);

/// All that a reduction may learn of a value.
using DigOracle = std::function<Dig(const Gadget&, std::size_t digits)>;

}  // namespace shapcert::gadgets
