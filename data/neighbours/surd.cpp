#include "data/neighbours/surd.hpp"

#include <algorithm>

#include "base/cancellation.hpp"

namespace shapcert::tables {
namespace {

/// sqrt(a / b), if it is rational.
std::optional<Rational> root_ratio(const Integer& a, const Integer& b) {
  if (a == b) return 1;
  const Integer product = a * b;
  if (mpz_perfect_square_p(product.get_mpz_t()) == 0) return std::nullopt;
  return fraction(sqrt(product), b);
}

}  // namespace

void Surd::add(const Rational& factor, const Rational& radicand) {
  if (factor == 0 || radicand == 0) return;
  terms_.push_back({factor / radicand.get_den(), radicand.get_num() * radicand.get_den()});
}

Surd Surd::plus(const Rational& factor, const Surd& other) const {
  Surd total = *this;
  for (const auto& term : other.terms_)
    total.terms_.push_back({factor * term.factor, term.radicand});
  return total;
}

std::vector<Surd::Term> Surd::merged() const {
  std::vector<Term> distinct;
  for (const auto& term : terms_) {
    const auto absorbs = [&](Term& known) {
      const auto ratio = root_ratio(term.radicand, known.radicand);
      if (ratio) known.factor += term.factor * *ratio;
      return ratio.has_value();
    };
    if (std::none_of(distinct.begin(), distinct.end(), absorbs)) distinct.push_back(term);
  }
  std::erase_if(distinct, [](const Term& term) { return term.factor == 0; });
  return distinct;
}

Surd::Enclosure Surd::enclose(std::size_t bits) const {
  Enclosure bounds;
  for (const auto& [factor, radicand] : terms_) {
    const Rational step = factor >> bits;
    const Rational below = step * Integer(sqrt(radicand << (2 * bits)));
    bounds.low += step < 0 ? below + step : below;
    bounds.high += step < 0 ? below : below + step;
  }
  return bounds;
}

int Surd::sign() const {
  Surd rest = *this;
  // Merging takes time in the square of the terms, and many terms rarely cancel.
  if (terms_.size() <= 4) rest.terms_ = merged();
  for (std::size_t bits = 128; !rest.terms_.empty(); bits *= 2) {
    stop_if_cancelled();
    const auto [low, high] = rest.enclose(bits);
    if (low > 0 || high < 0) return sgn(low);
    rest.terms_ = rest.merged();
  }
  return 0;
}

std::optional<Rational> Surd::over(const Surd& divisor) const {
  const Term first = divisor.merged().at(0);
  Rational quotient;
  for (const auto& term : terms_) {
    quotient += term.factor / first.factor * root_ratio(term.radicand, first.radicand).value_or(0);
  }
  return plus(-quotient, divisor).sign() == 0 ? std::optional(quotient) : std::nullopt;
}

}  // namespace shapcert::tables
