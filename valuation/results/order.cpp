#include "valuation/results/order.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/floating_point.hpp"
#include "games/levels.hpp"

namespace shapcert::valuation {

Order order_of(const algorithms::Solution& values, const Rational& scale) {
  const StandardFloatingPoint mode;
  const std::size_t n = values.size();
  const long exponent = binary_exponent(scale);
  const Rational unit = signed_power(2, exponent);
  const auto in_units = [&](const Rational& x) {
    return std::abs(exponent) < 500 ? std::ldexp(to_double(x), static_cast<int>(-exponent))
                                    : to_double(x / unit);
  };
  Order order{std::vector<std::size_t>(n), std::vector<double>(n)};
  std::vector<double> reach(n);
  for (std::size_t row = 0; row < n; ++row) {
    order.scaled[row] = in_units(values.value(row));
    // Widened for every rounding here, underflow included.
    reach[row] = in_units(values.error(row)) * (1 + 0x1p-48) +
                 std::abs(order.scaled[row]) * 0x1p-50 + 0x1p-500;
    order.certified_signs += std::abs(order.scaled[row]) > reach[row] ? 1 : 0;
    order.certified_negative += order.scaled[row] < -reach[row] ? 1 : 0;
  }
  const auto& value = order.scaled;
  std::iota(order.rising.begin(), order.rising.end(), 0);
  std::stable_sort(order.rising.begin(), order.rising.end(),
                   [&](auto a, auto b) { return value[a] < value[b]; });
  std::vector<double> least_above(n, INFINITY);
  for (std::size_t i = n - 1; i > 0; --i) {
    least_above[i - 1] = std::min(least_above[i], value[order.rising[i]] - reach[order.rising[i]]);
  }
  double most_below = -INFINITY;
  for (std::size_t i = 0; i < n; ++i) {
    const std::size_t row = order.rising[i];
    const double high = value[row] + reach[row];
    order.certified_ranks += most_below < value[row] - reach[row] && high < least_above[i] ? 1 : 0;
    most_below = std::max(most_below, high);
  }
  return order;
}

Rational rounding_noise(const algorithms::Solution& values, const Rational& scale) {
  const Rational reach = std::max(scale, largest_magnitude(values.values()));
  return signed_power(2, binary_exponent(reach) - 46);
}

std::vector<std::size_t> rising_by_keys(const algorithms::Solution& values, const Rational& scale,
                                        std::span<const std::uint64_t> keys) {
  Order order = order_of(values, scale);
  const double noise =
      to_double(rounding_noise(values, scale) / signed_power(2, binary_exponent(scale)));
  auto& rows = order.rising;
  const auto is_like_last = [&](std::size_t at) {
    return order.scaled[rows[at]] - order.scaled[rows[at - 1]] <= noise;
  };
  for (const games::Level run : games::tied_levels(rows.size(), is_like_last))
    std::ranges::sort(std::span(rows).subspan(run.first, run.size), {},
                      [&](auto row) { return keys[row]; });
  return std::move(rows);
}

}  // namespace shapcert::valuation
