#include <algorithm>

#include "algorithms/core/coefficients.hpp"
#include "algorithms/core/mean_coefficients.hpp"
#include "algorithms/core/mean_walk.hpp"
#include "algorithms/exp_sum/kernel/blocks.hpp"
#include "algorithms/exp_sum/many_classes.hpp"
#include "algorithms/exp_sum/nodes.hpp"
#include "properties/claims/support/support.hpp"

namespace shapcert::claims {
namespace {

using flint::Ball;

/// (l W)^2 exp(-l W)
Ball expansion_term(const Ball& node, const Rational& weight, long precision) {
  Ball z = flint::ball(weight, precision);
  Ball term;
  arb_mul(z, z, node, precision);
  arb_neg(term, z);
  arb_exp(term, term, precision);
  arb_mul(term, term, z, precision);
  arb_mul(term, term, z, precision);
  return term;
}

Ball expansion_at(const algorithms::ExpSumNodes& nodes, const Rational& weight, long precision,
                  Mutant mutant) {
  Ball total = expansion_term(nodes.first_node(precision), weight, precision);
  if (!mutant.real("the lumped node without its weight")) {
    arb_mul(total, total, nodes.first_weight(precision), precision);
  }
  for (std::size_t q = 1; q < nodes.count; ++q) {
    arb_add(total, total, expansion_term(nodes.node(q, precision), weight, precision), precision);
  }
  arb_mul(total, total, flint::ball(nodes.step, precision), precision);
  return total;
}

void require_expansion_bound(const algorithms::ExpSumNodes& nodes, const Rational& most,
                             Mutant mutant) {
  Rational eta = nodes.error_bound(1, most);
  if (mutant("the bound less a quarter")) eta *= Rational(3, 4);
  // The tails are worst at the ends, and the aliasing has the period h in log W.
  for (int j = 0; j < 8; ++j) {
    const Rational factor = std::min<Rational>(1 + j * Rational(nodes.step) / 7, most);
    for (const Rational& weight : Values{factor, most / factor}) {
      const Ball value = expansion_at(nodes, weight, 64 - binary_exponent(eta), mutant);
      require_at_most(flint::upper_bound(value) - 1, eta, "the expansion's excess");
      require_at_most(1 - flint::lower_bound(value), eta, "the expansion's shortfall");
    }
  }
}

/// n digits, on weights from 1 to 10^(k - 1).
void check_expansion_bound(const Size& size, Mutant mutant) {
  assume(size.n <= 200);
  const Rational most = power(10, size.k - 1);
  const Rational wanted = signed_power(10, -static_cast<long>(size.n));
  for (const bool lumped : {false, true}) {
    const auto nodes = algorithms::choose_nodes(1, most, wanted, 1, lumped);
    require_at_most(nodes.error_bound(1, most), wanted, "the bound of the chosen nodes");
    require_expansion_bound(nodes, most, mutant);
    // With fewer nodes at one end, the tail at that end is most of the bound.
    auto cut = nodes;
    cut.count -= 1;
    if (size.n >= 4) require_expansion_bound(cut, most, mutant);
    cut.first_log += cut.step;
    require_expansion_bound(cut, most, mutant);
  }
}

/// What cutting exp(-l (W - centre)) after so many terms costs, summed in size over the nodes.
Rational truncation_at(const algorithms::ExpSumNodes& nodes, const Rational& centre,
                       const Rational& weight, std::size_t terms) {
  constexpr long precision = 256;
  Rational total;
  for (std::size_t q = 0; q < nodes.count; ++q) {
    const Rational node = flint::lower_bound(q == 0 ? nodes.first_node(64) : nodes.node(q, 64));
    Rational series;
    Rational term = weight * weight / (centre * centre);
    for (std::size_t j = 0; j < terms; term *= node * (centre - weight) / ++j) series += term;
    const auto at = [&](const Rational& w) {
      return flint::upper_bound(expansion_term(flint::ball(node, precision), w, precision));
    };
    total += abs(series * at(centre) - at(weight)) *
             (q == 0 ? flint::upper_bound(nodes.first_weight(precision)) : Rational(1));
  }
  return total * nodes.step;
}

/// With nodes for n digits, and a spread of 2^-(4 + k).
void check_series_bound(const Size& size, Mutant mutant) {
  assume(size.n <= 16 && size.k <= 16);
  const double spread = std::ldexp(algorithms::widest_spread, 1 - static_cast<int>(size.k));
  const auto nodes =
      algorithms::choose_nodes(1, 4, signed_power(10, -static_cast<long>(size.n)), 1, true);
  for (std::size_t terms = 0; terms <= algorithms::most_block_terms; ++terms) {
    const Rational bound = Rational(algorithms::truncation_error(spread, terms)) /
                           (mutant.real("the factor J + 1 left out") ? terms + 1 : 1);
    for (const Rational& centre : numbers("1.04 1.5 2.2 3.8")) {
      for (const Rational side : {-spread, spread})
        require_at_most(truncation_at(nodes, centre, centre * (1 + side), terms), bound,
                        "the error");
    }
  }
}

void check_rounding_masses(const Size& size, Mutant mutant) {
  assume(size.k <= size.n);
  const std::size_t n = size.n;
  const std::size_t k = size.k;
  const bool per_rank = !mutant.real("the same roundings at every horizon");
  for (const char* name : {"shapley", "banzhaf", "loo", "beta:1/2,7/3"}) {
    const auto value = games::parse_value_kind(name);
    const auto exact = algorithms::window_coefficients(value, n, k);
    const auto bounds = algorithms::rounding_bounds({value, n, k}, 100, 3, 5);
    for (std::size_t i = 0; i < n; ++i) {
      Rational mass = 5 * exact.out_short[0] * (100 + 20 * n);
      for (Coalition window = 1; window < coalitions(n); ++window) {
        const std::size_t s = size_of(window);
        if (s > k) continue;
        const std::size_t h = s == k ? std::bit_width(window) : n;
        const std::size_t roundings = 100 + (per_rank ? 20 * h : 0);
        if (contains(window, i))
          mass += 3 * roundings * (s == k ? exact.both_full[h] : exact.both_short[s]);
        if (i < h) mass += 3 * roundings * (s == k ? exact.out_full[h] : exact.out_short[s]);
      }
      const Rational stated = mass * signed_power(2, -53) * Rational(5, 4);
      require_at_most(abs(bounds[i] - stated), stated / power(2, 40) + signed_power(2, -800),
                      "the distance between the computed and the stated rounding bound");
    }
  }
}

void check_joined_masses(const Size& size, Mutant mutant) {
  const std::size_t n = size.n;
  const std::size_t k = size.k;
  assume(4 * k < n);
  const auto repeats = [&](std::size_t ranks) {
    const Rational r = fraction(k, ranks - k + 1);
    const Rational x = ranks * r * r / (1 - r);
    return to_double(1 + x + x * x / 2);
  };
  const algorithms::MeanCoefficients means({}, n, k);
  auto heavier = means;
  for (std::size_t h = 4 * k + 1; h <= n; ++h) {
    heavier.both_full[h] *= repeats(h - 1);
    heavier.out_full[h] *= repeats(h - 1);
  }
  for (std::size_t s = 1; s < k; ++s) {
    heavier.both_short[s] *= repeats(n);
    heavier.out_short[s] *= repeats(n);
  }
  const auto single = algorithms::rounding_bounds(heavier, 100, 3, 5);
  const auto bounds = mutant.real("the bound of one channel")
                          ? algorithms::rounding_bounds(means, 100, 3, 5)
                          : algorithms::joined_rivals_rounding(means, 100, 3, 5);
  for (std::size_t i = 0; i < n; ++i) {
    const Rational stated = 2 * single[i];
    require_at_most(abs(bounds[i] - stated), stated / power(2, 40),
                    "the distance between the computed and the stated rounding bound");
  }
}

void check_coefficient_grid(const Size& size, Mutant mutant) {
  const Rational error(1, 1000);
  const bool ignores_utilities = mutant("the size of the utilities left out");
  Integer windows;
  for (std::size_t s = 0; s <= std::min(size.k, size.n); ++s) windows += binomial(size.n, s);
  for (const Rational& largest : numbers("1 1e6 1e30")) {
    const Integer grid =
        algorithms::coefficient_grid(size.n, size.k, ignores_utilities ? 1 : largest, error);
    require_at_most(2 * windows * largest / grid, error, "the error if every cut is a whole step");
  }
}

struct PlainProduct {
  double value = 1;

  void operator*=(double factor) { value *= factor; }
  [[nodiscard]] double times(double factor) const { return value * factor; }
};

void check_mean_coefficients(const Size& size, Mutant mutant) {
  assume(size.k <= size.n);
  const auto n = static_cast<long>(size.n);
  const auto k = static_cast<long>(size.k);
  const long per_rank = mutant("no rounding at all") ? 0 : 15;
  const auto require_close = [&](double mean, const Rational& coefficient, long horizon, long s) {
    const Rational exact = coefficient * binomial(horizon, s);
    require_at_most(abs(mean - exact),
                    exact * per_rank * (horizon + k) / power(2, 53) + signed_power(2, -1070),
                    "a coefficient's rounding");
  };
  for (const char* name : {"shapley", "banzhaf", "loo", "beta:1/2,7/3"}) {
    const auto value = games::parse_value_kind(name);
    const auto exact = algorithms::window_coefficients(value, n, k);
    algorithms::MeanCoefficients means(value, n, k);
    if (mutant.real("a plain running product")) {
      algorithms::fill_mean_coefficients<double, PlainProduct>(
          means, value, [](const Rational& x) { return to_double(x); });
    }
    for (long h = k; h <= n; ++h) {
      require_close(means.both_full[h], exact.both_full[h], h, k);
      require_close(means.out_full[h], exact.out_full[h], h, k);
    }
    for (long s = 0; s < k; ++s) {
      require_close(means.both_short[s], exact.both_short[s], n, s);
      require_close(means.out_short[s], exact.out_short[s], n, s);
    }
  }
}

/// Each weight serves as an error or a spacing, and each target as a value.
void check_printing_and_grids(const GameCase& game, Mutant mutant) {
  for (std::size_t r = 0; r < game.size(); ++r) {
    const Rational& value = game.targets[r];
    const Rational& error = game.weights[r];
    const auto printed =
        algorithms::print_decimal(value, mutant("a smaller error") ? error / 2 : error);
    require_at_most(abs(number(printed.value) - value) + error,
                    mutant("the value's own rounding left out") ? error : number(printed.error),
                    "the far end of the enclosure");
    require_at_most(algorithms::before_printing(number(printed.error)), error, "a printed error");
    const Integer grid = algorithms::grid_for(error);
    require_at_most(fraction(1, grid), error, "a grid's spacing");
    const Rational loss = (value - algorithms::on_grid(value, grid)) * grid;
    require(round_down(loss) == 0, "rounding down loses {} steps", loss);
  }
}

}  // namespace

Claims engines_error_bounds(Profile profile) {
  std::vector<Input> ranges;
  for (std::size_t digits = 2; digits <= profile.pick(14, 40, 80); digits += 4) {
    for (const std::size_t decades : {0, 2, 30}) ranges.emplace_back(Size{digits, decades + 1});
  }
  return {
      {"engine/exp-sum/bound",
       "The sum of exponentials is within its bound eta of 1/W^2, evaluated in Arb at 16 weights "
       "near the ends of each range.",
       {spot_checks("listed precisions, on 0, 2 and 30 decades", ranges)},
       check_expansion_bound},
      {"engine/exp-sum/blocks/series",
       "Summed over the nodes, J terms of a block's series miss a utility by at most "
       "1.6 (J + 1) (delta/(1 - delta))^J of its bound.",
       {spot_checks("coarse and fine nodes", {Size{1, 1}, Size{2, 4}, Size{6, 1}, Size{10, 6}})},
       check_series_bound},
      {"engine/rounding-bound",
       "The bound on rounding in doubles is the sum over windows that "
       "docs/theory/error-analysis.md states.",
       {all_sizes(profile.pick(8, 11, 13))},
       check_rounding_masses},
      {"engine/exp-sum/many-classes/rounding-bound",
       "So is the larger bound of the pass for all rival classes.",
       {all_sizes(profile.pick(16, 30, 60))},
       check_joined_masses},
      {"engine/coefficient-grid",
       "Cutting both coefficients of every window to the grid costs at most the allowed error, for "
       "utilities of size 1, 1e6 and 1e30.",
       {all_sizes(profile.pick(12, 30, 60))},
       check_coefficient_grid},
      {"engine/mean-coefficients",
       "The coefficients in doubles are within their stated roundings, also where a plain product "
       "would underflow.",
       {all_sizes(profile.pick(12, 30, 60)),
        spot_checks("N = 1000 with K = 5, and N = 1300 with K = 1100",
                    {Size{1000, 5}, Size{1300, 1100}})},
       check_mean_coefficients},
      {"engine/printing",
       "Printing a value, or putting it on a grid, stays within what is claimed.",
       regression_regimes(profile.cases(20), 8), check_printing_and_grids},
  };
}

}  // namespace shapcert::claims
