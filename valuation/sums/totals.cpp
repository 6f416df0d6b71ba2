#include "valuation/sums/totals.hpp"

#include <algorithm>
#include <cmath>

#include "algorithms/core/double_game.hpp"
#include "base/errors.hpp"

namespace shapcert::valuation {
namespace {

using algorithms::Enclosures;
using algorithms::Solution;
using algorithms::unit_roundoff;
using Width = Arithmetic::Width;

/// x toward zero, for |x| < 2^100. Both halves are exact, and quicker than one wide conversion.
__int128_t whole_part(double x) {
  const auto high = static_cast<std::int64_t>(x * 0x1p-40);
  const auto low = static_cast<std::int64_t>(x - static_cast<double>(high) * 0x1p40);
  return __int128_t{high} * (std::int64_t{1} << 40U) + low;
}

/// Rows come in rank order, so each is a miss in the cache unless it is fetched ahead.
auto& total_at(auto& totals, std::span<const std::uint32_t> rows, std::size_t rank) {
  __builtin_prefetch(&totals[rows[std::min(rank + 24, rows.size() - 1)]], 1);
  return totals[rows[rank]];
}

}  // namespace

void Arithmetic::add(const Rational& term, Rational& total, Rational& error) const {
  // Real weights give each query a denominator of its own, and their sum would grow without end.
  constexpr std::size_t short_bits = 64;
  if (width == Width::exact || bit_length(term.get_den()) <= short_bits) {
    total += term;
    return;
  }
  const Rational grid = unit();
  total += round_down(term / grid) * grid;
  error += grid;
}

void Without::merge(const Without& other) {
  for (const auto& [provider, sums] : other.by_provider) {
    by_provider[provider].first += sums.first;
    by_provider[provider].second += sums.second;
  }
  queries += other.queries;
  is_given_up = is_given_up || other.is_given_up;
}

Totals::Totals(Arithmetic arithmetic, std::size_t rows)
    : arithmetic(arithmetic),
      narrow(arithmetic.width == Width::narrow ? rows : 0),
      values(arithmetic.width == Width::narrow ? 0 : rows),
      errors(arithmetic.width == Width::wide ? rows : 0) {}

void Totals::add(std::span<const std::uint32_t> rows, const Enclosures& enclosures,
                 const Rational& part) {
  const double per_unit = std::ldexp(to_double(part), static_cast<int>(-arithmetic.unit_exponent));
  // Rounding the part costs a value 2u, and the product u. If either underflows, all that is added
  // is far below the unit.
  const double slack = part == 1 ? 0 : 4 * unit_roundoff;
  const double errors_per_unit = per_unit * (1 + 2 * slack);
  for (std::size_t r = 0; r < rows.size(); ++r) {
    Narrow& total = total_at(narrow, rows, r);
    total.value += whole_part(enclosures.values[r] * per_unit);
    // Each of the two truncations loses less than a unit.
    total.error += whole_part((enclosures.error(r) + slack * std::abs(enclosures.values[r])) *
                              errors_per_unit) +
                   2;
  }
}

void Totals::add(std::span<const std::uint32_t> rows, const Solution& solution,
                 const Rational& part) {
  if (arithmetic.width == Width::narrow) {
    Enclosures rounded;
    for (std::size_t r = 0; r < rows.size(); ++r) {
      const double value = to_double(solution.value(r));
      // What underflows here is far below the unit, and the last factor leaves room for it.
      const double error = to_double(solution.error(r)) + 2 * unit_roundoff * std::abs(value);
      rounded.values.push_back(value);
      rounded.errors.push_back((error + 0x1p-1000) * (1 + 8 * unit_roundoff));
    }
    return add(rows, rounded, part);
  }
  const Rational unit = arithmetic.unit();
  const Rational per_unit = part / unit;
  for (std::size_t r = 0; r < rows.size(); ++r) {
    if (arithmetic.width == Width::exact) {
      values[rows[r]] += part * solution.value(r);
    } else {
      values[rows[r]] += round_down(solution.value(r) * per_unit) * unit;
      errors[rows[r]] += (round_up(solution.error(r) * per_unit) + 1) * unit;
    }
  }
}

void Totals::widen(std::span<const std::uint32_t> rows, const Rational& error,
                   std::span<const double> factors) {
  const Rational unit = arithmetic.unit();
  const Integer units = round_up(error / unit);
  const double rounded = to_double(units) * (1 + 8 * unit_roundoff);
  for (std::size_t r = 0; r < rows.size(); ++r) {
    if (arithmetic.width == Width::narrow) {
      total_at(narrow, rows, r).error += whole_part(rounded * factors[r]) + 1;
    } else {
      errors[rows[r]] += round_up(units * Rational(factors[r])) * unit;
    }
  }
}

void Totals::merge(Totals&& other) {
  if (arithmetic != other.arithmetic || narrow.size() != other.narrow.size() ||
      values.size() != other.values.size() || errors.size() != other.errors.size()) {
    throw InputError("the partial results come from different valuations");
  }
  spread.merge(std::move(other.spread));
  says.merge(std::move(other.says));
  without.merge(other.without);
  for (std::size_t row = 0; row < narrow.size(); ++row) {
    narrow[row].value += other.narrow[row].value;
    narrow[row].error += other.narrow[row].error;
  }
  for (std::size_t row = 0; row < values.size(); ++row) values[row] += other.values[row];
  for (std::size_t row = 0; row < errors.size(); ++row) errors[row] += other.errors[row];
  gain += other.gain;
  gain_error += other.gain_error;
  queries += other.queries;
  raised_weights += other.raised_weights;
  fallbacks += other.fallbacks;
  engines.insert(other.engines.begin(), other.engines.end());
}

std::pair<Rational, Rational> Totals::grand_total() const {
  if (arithmetic.width != Width::narrow) return {sum(values), sum(errors)};
  Narrow all;  // Fewer than 2^22 rows and 2^22 queries cannot overflow it.
  for (const auto& total : narrow) {
    all.value += total.value;
    all.error += total.error;
  }
  return {as_integer(all.value) * arithmetic.unit(), as_integer(all.error) * arithmetic.unit()};
}

Solution Totals::divided_by(const Rational& divisor) const {
  if (arithmetic.width != Width::narrow) {
    Values shares = values;
    Values bounds = errors;
    for (auto& share : shares) share /= divisor;
    for (auto& bound : bounds) bound /= divisor;
    return bounds.empty() ? Solution::exact(std::move(shares))
                          : Solution::decimals(std::move(shares), std::move(bounds));
  }
  const double unit = std::ldexp(1, static_cast<int>(arithmetic.unit_exponent));
  const double rounded = to_double(divisor);
  const auto share = [&](__int128_t total) { return static_cast<double>(total) / rounded * unit; };
  // The conversion, the division and the shortest decimal each move a value by at most u, and a
  // divisor that is no double by 2u.
  const double slack = (divisor == rounded ? 4 : 6) * unit_roundoff;
  Enclosures result;
  for (const auto& total : narrow) {
    const double value = share(total.value);
    result.values.push_back(value);
    result.errors.push_back((share(total.error) + slack * std::abs(value)) *
                            (1 + 8 * unit_roundoff));
  }
  return Solution::doubles(std::move(result));
}

}  // namespace shapcert::valuation
