#include "algorithms/core/coefficients.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "base/cancellation.hpp"

namespace shapcert::algorithms {

using games::ValueKind;

namespace {

/// For t = 1..count, the mean of by_horizon[first + p] over the t-subsets of the level, where p is
/// the place of a subset's last point. C(p - 1, t - 1) of them have each p, which makes the sum an
/// iterated suffix sum.
Values means_over_places(const Values& by_horizon, games::Level level, std::size_t count) {
  Integer unit = 1;
  for (std::size_t p = 1; p <= level.size; ++p)
    cover_denominator(unit, by_horizon[level.first + p]);
  std::vector<Integer> sums(level.size + 2);
  for (std::size_t p = 1; p <= level.size; ++p)
    sums[p] = numerator_over(by_horizon[level.first + p], unit);
  Values means(count + 2);
  for (std::size_t t = 1; t <= count; ++t) {
    stop_if_cancelled();
    for (std::size_t p = level.size; p >= t; --p) sums[p] += sums[p + 1];
    means[t] =
        fraction(sums[t], unit * binomial(static_cast<long>(level.size), static_cast<long>(t)));
  }
  return means;
}

void share_level(WindowCoefficients& coefficients, games::Level level, const Integer& grid) {
  const std::size_t k = coefficients.both_short.size();
  const Values both = means_over_places(coefficients.both_full, level, std::min(level.size, k));
  const Values early = means_over_places(coefficients.out_full, level, std::min(level.size, k + 1));
  for (std::size_t t = 1; t <= std::min(level.size, k); ++t) {
    const Rational same = on_grid(early[t + 1] * fraction(t, t + 1), grid);
    const Rational late = on_grid(early[t], grid) - same;
    const Rational nearer = on_grid(both[t], grid);
    coefficients.tied[level.first + t - 1] = {nearer, nearer - late, same, late};
  }
}

}  // namespace

Urn urn_of(const ValueKind& value) {
  switch (value.name) {
    case ValueKind::Name::shapley: return {1, 1, 1};
    case ValueKind::Name::banzhaf: return {1, 1, 0};
    case ValueKind::Name::loo: return {1, 0, 0};
    case ValueKind::Name::beta: {
      const Integer unit = lcm(value.alpha.get_den(), value.beta.get_den());
      return {numerator_over(value.beta, unit), numerator_over(value.alpha, unit), unit};
    }
    case ValueKind::Name::owen: break;
  }
  throw std::invalid_argument("the Owen value is not a semivalue");
}

Integer WindowCoefficients::common_denominator() const {
  Integer multiple = 1;
  for (const Values* list : {&both_full, &out_full, &both_short, &out_short}) {
    for (const auto& coefficient : *list) cover_denominator(multiple, coefficient);
  }
  for (const auto& level : tied) {
    for (const auto* coefficient : {&level.both, &level.own_out, &level.late})
      cover_denominator(multiple, *coefficient);
  }
  return multiple;
}

WindowCoefficients window_coefficients(const ValueKind& value, std::size_t n, std::size_t k,
                                       const Integer& grid, const games::TiedLevels& ties) {
  // A shared coefficient is rounded twice, and three of them may meet in one window.
  const Integer fine = ties.empty() ? grid : Integer(4 * grid);
  const Urn urn = urn_of(value);
  WindowCoefficients result{Values(n + 1), Values(n + 1), Values(k), Values(k)};
  Integer in = urn.in;
  Integer out = urn.out;
  Rational m = 1;  // m(a, b), while `in` and `out` are the odds at (a, b).
  for (std::size_t a = 0; a + 1 < k; ++a, in += urn.growth) m *= fraction(in, in + out);
  result.both_full[k] = on_grid(m, fine);
  for (std::size_t h = k + 1; h <= n; ++h, out += urn.growth) {
    stop_if_cancelled();
    // m(k-1, h-k-1) = m(k, h-k-1) + m(k-1, h-k), which is both(k, h).
    result.both_full[h] = on_grid(m, fine);
    result.out_full[h] = on_grid(m * fraction(in, in + out), fine);
    m *= fraction(out, in + out);
  }
  for (std::size_t s = k - 1; s > 0; --s, out += urn.growth) {
    stop_if_cancelled();
    in -= urn.growth;
    Rational one_fewer = m * fraction(out, in);  // From m(s, n-s-1) to m(s-1, n-s).
    result.out_short[s] = on_grid(m, fine);
    result.both_short[s] = on_grid(m + one_fewer, fine);
    m = std::move(one_fewer);
  }
  result.out_short[0] = on_grid(m, fine);
  result.tied.resize(ties.empty() ? 0 : n);
  for (const auto& level : ties) share_level(result, level, fine);
  return result;
}

double common_coefficient_bits(const ValueKind& value, std::size_t n,
                               const games::TiedLevels& ties) {
  if (!ties.empty()) {
    const auto largest = std::ranges::max(ties, {}, &games::Level::size).size;
    return common_coefficient_bits(value, n) + 1.45 * static_cast<double>(largest);
  }
  const Urn urn = urn_of(value);
  if (urn.out == 0) return 1;
  const auto points = static_cast<double>(n);
  if (urn.growth == 0) return points;
  if (urn.growth == 1) return 1.45 * std::min(points + to_double(urn.in + urn.out), 20 * points);
  return points * (3 + 2 * static_cast<double>(bit_length(urn.in + urn.out + urn.growth)));
}

double coefficient_bits(const ValueKind& value, std::size_t n, std::size_t k) {
  const Urn urn = urn_of(value);
  const double common = common_coefficient_bits(value, n);
  if (urn.growth != 1) return common;
  return std::min(common, to_double(urn.in + urn.out + k) * std::log2(static_cast<double>(n + 2)));
}

Rational on_grid(const Rational& x, const Integer& grid) {
  return grid == 0 ? x : fraction(round_down(x * grid), grid);
}

Integer grid_for(const Rational& spacing) {
  return power(2, std::max(0L, 1 - binary_exponent(spacing)));
}

Integer coefficient_grid(std::size_t n, std::size_t k, const Rational& utility_bound,
                         const Rational& error) {
  if (error == 0) return 0;
  // Each window has two coefficients.
  const Integer windows = power(2, std::min(n, k * bit_length(n + 1)));
  return grid_for(error / (2 * windows * utility_bound));
}

}  // namespace shapcert::algorithms
