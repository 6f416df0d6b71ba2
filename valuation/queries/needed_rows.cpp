#include "valuation/queries/needed_rows.hpp"

#include <algorithm>

namespace shapcert::valuation {
namespace {

/// The chance that fewer than k of `others` fair coins come up heads.
Rational chance_of_fewer(std::size_t others, std::size_t k) {
  Integer ways = 1;
  Integer total;
  for (std::size_t s = 0; s < k; ++s) {
    total += ways;
    ways = ways * (others - s) / (s + 1);
  }
  return fraction(total, power(2, others));
}

}  // namespace

NeededRows needed_rows(const games::Rules& rules, const games::ValueKind& value, std::size_t n,
                       const Rational& scale, const Rational& allowed) {
  using Name = games::ValueKind::Name;
  constexpr std::size_t largest_k = 1000;
  if (!games::traits_of(rules.kind).window_decides) return {n};
  if (value.name == Name::loo) return {std::min(n, rules.k + 1)};
  if (value.name != Name::banzhaf || allowed == 0 || rules.k > largest_k) return {n};
  // Farther rows change a marginal only if fewer than K of the other near ones are present.
  for (std::size_t count = 2 * rules.k; count < n; count += 1 + count / 64) {
    const Rational error = 2 * scale * chance_of_fewer(count - 1, rules.k);
    if (error <= allowed) return {count, error};
  }
  return {n};
}

}  // namespace shapcert::valuation
