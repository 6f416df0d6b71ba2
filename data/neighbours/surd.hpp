#pragma once

#include <optional>
#include <vector>

#include "base/number.hpp"

namespace shapcert::tables {

/// A sum of rational multiples of square roots of rationals, as every exact distance is.
class Surd {
 public:
  struct Enclosure {
    Rational low;
    Rational high;
  };

  Surd() = default;
  Surd(const Rational& x) { add(x, 1); }

  /// Adds factor sqrt(radicand), for a radicand of at least 0.
  void add(const Rational& factor, const Rational& radicand);
  [[nodiscard]] Surd plus(const Rational& factor, const Surd& other) const;

  [[nodiscard]] int sign() const;
  /// Each root is taken to a relative 2^-bits.
  [[nodiscard]] Enclosure enclose(std::size_t bits) const;
  /// The quotient by a non-zero divisor, if that is rational.
  [[nodiscard]] std::optional<Rational> over(const Surd& divisor) const;

 private:
  struct Term {
    Rational factor;
    Integer radicand;
  };

  /// With no two roots in a rational ratio. Such roots are independent over the rationals, so the
  /// sum is 0 only if no term is left.
  [[nodiscard]] std::vector<Term> merged() const;

  std::vector<Term> terms_;
};

/// The sign of a - b.
inline int compare(const Surd& a, const Surd& b) { return a.plus(-1, b).sign(); }

}  // namespace shapcert::tables
