#include "algorithms/core/lowest_terms.hpp"

#include <algorithm>

#include "base/cancellation.hpp"

namespace shapcert::algorithms {
namespace {

void divide_exactly(Integer& x, const Integer& divisor) {
  mpz_divexact(x.get_mpz_t(), x.get_mpz_t(), divisor.get_mpz_t());
}

/// Values of neighbouring ranks cancel nearly the same factors of the unit. Once those that all
/// share are out, one long gcd, of their product, gives a short multiple of each one's own gcd.
void divide_block(std::span<Rational> wholes, Integer unit) {
  Integer shared = unit;
  for (const auto& x : wholes) shared = gcd(shared, x.get_num());
  divide_exactly(unit, shared);
  Integer product = 1;
  for (auto& x : wholes) {
    divide_exactly(x.get_num(), shared);
    if (x != 0) product = product * x.get_num() % unit;
  }
  const Integer cancelling = gcd(product, unit);
  for (auto& x : wholes) {
    if (x == 0) continue;
    const Integer own = gcd(x.get_num(), cancelling);
    divide_exactly(x.get_num(), own);
    divide_exactly(x.get_den() = unit, own);
  }
}

}  // namespace

void divide_all(std::span<Rational> wholes, const Integer& unit) {
  constexpr std::size_t block = 32;
  for (std::size_t first = 0; first < wholes.size(); first += block) {
    stop_if_cancelled();
    divide_block(wholes.subspan(first, std::min(block, wholes.size() - first)), unit);
  }
}

}  // namespace shapcert::algorithms
