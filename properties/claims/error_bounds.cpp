#include <algorithm>

#include "algorithms/coefficients.hpp"
#include "algorithms/exp_sum_nodes.hpp"
#include "algorithms/mean_coefficients.hpp"
#include "gadgets/output_size.hpp"
#include "properties/claims/support.hpp"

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

Ball expansion_at(const algorithms::ExpSumNodes& nodes, const Rational& weight, long precision) {
  Ball total = expansion_term(nodes.first_node(precision), weight, precision);
  arb_mul(total, total, nodes.first_weight(precision), precision);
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
      const Ball value = expansion_at(nodes, weight, 64 - binary_exponent(eta));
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

void check_rounding_masses(const Size& size, Mutant mutant) {
  assume(size.k <= size.n);
  const std::size_t n = size.n;
  const std::size_t k = size.k;
  const bool per_rank = !mutant("the same roundings at every horizon");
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

/// Lemma 17's value is minus the sum over S of c(|S|) / (1 + W(S))^2. Under the expansion, the
/// sums over S of one size are the coefficients of the product of 1 + x exp(-l 2^j).
algorithms::Solution enclose_lemma_17(std::size_t n, const Rational& eta) {
  const long precision = 100 - binary_exponent(eta);
  const auto nodes = algorithms::choose_nodes(1, power(2, n), eta);
  const auto bits = static_cast<std::size_t>(precision);
  require_at_most(nodes.count, bits * (bits + n) / 16, "the number of nodes");
  std::vector<Ball> by_size(n + 1);
  for (std::size_t q = 0; q < nodes.count; ++q) {
    const Ball node = nodes.node(q, precision + 2 * static_cast<long>(n));
    std::vector<Ball> product(n + 1);
    Ball decay;
    arb_neg(decay, node);
    arb_exp(decay, decay, precision + 2 * static_cast<long>(n));
    arb_mul(product[0], node, node, precision);
    arb_mul(product[0], product[0], decay, precision);
    for (std::size_t j = 0; j < n;
         ++j, arb_sqr(decay, decay, precision + 2 * static_cast<long>(n))) {
      for (std::size_t s = j + 1; s > 0; --s)
        arb_addmul(product[s], product[s - 1], decay, precision);
    }
    for (std::size_t s = 0; s <= n; ++s) arb_add(by_size[s], by_size[s], product[s], precision);
  }
  Ball total;
  for (std::size_t s = 0; s <= n; ++s) {
    const Rational weight = oracles::coalition_weight({}, n + 1, s) * Rational(nodes.step);
    arb_submul(total, by_size[s], flint::ball(weight, precision), precision);
  }
  const Rational bound = nodes.error_bound(1, power(2, n));
  const Rational low = flint::lower_bound(total) / (1 - bound);
  const Rational high = flint::upper_bound(total) / (1 + bound);
  return algorithms::Solution::decimals({(low + high) / 2}, Rational((high - low) / 2));
}

constexpr const char* lemma_17_at_64 =
    "-0."
    "0154862937762762624239145475226512010156332760113852849965901802437636480293858508703725811315"
    "9307297";

void check_real_approximation(const Size& size, Mutant mutant) {
  assume(size.n <= 12 || size.n == 64);
  const Rational allowed = number("1e-102");
  const auto enclosure =
      enclose_lemma_17(size.n, mutant("nodes for 90 digits") ? number("1e-90") : allowed);
  require_at_most(enclosure.error(0), allowed, "the enclosure's radius");
  if (size.n == 64) {
    return require_at_most(abs(enclosure.value(0) - number(lemma_17_at_64)) + enclosure.error(0),
                           number("0.5e-101"), "the distance to the stated digits");
  }
  const Rational exact = gadgets::special_value(gadgets::powers_of_two_gadget(size.n));
  require_at_most(abs(enclosure.value(0) - exact), enclosure.error(0), "the error");
}

void check_engine_on_lemma_17(const Size& size, Mutant mutant) {
  assume(size.n <= 64);
  GameCase game{gadgets::powers_of_two_gadget(size.n).game(), {}, number("1e-102")};
  if (mutant("the special weight off by 1e-90")) game.weights.back() += number("1e-90");
  const auto engine = solution_by("exp-sum", game);
  const auto direct = enclose_lemma_17(size.n, *game.epsilon);
  require_at_most(engine.error(size.n), *game.epsilon, "the certificate");
  require_at_most(abs(engine.value(size.n) - direct.value(0)),
                  engine.error(size.n) + direct.error(0),
                  "the distance between the two enclosures");
}

}  // namespace

Claims error_bounds(Profile profile) {
  std::vector<Input> ranges;
  for (std::size_t digits = 2; digits <= profile.pick(14, 40, 80); digits += 4) {
    for (const std::size_t decades : {0, 2, 30}) ranges.emplace_back(Size{digits, decades + 1});
  }
  const std::size_t engine_items = profile.pick(4, 64, 64);
  return {
      {"engine/exp-sum/bound",
       "The sum of exponentials is within its bound eta of 1/W^2, evaluated in Arb at 16 weights "
       "near the ends of each range.",
       {spot_checks("listed precisions, on 0, 2 and 30 decades", ranges)},
       check_expansion_bound},
      {"engine/rounding-bound",
       "The bound on rounding in doubles is the sum over windows that docs/error-analysis.md "
       "states.",
       {all_sizes(profile.pick(8, 11, 13))},
       check_rounding_masses},
      {"lyu/open-question/real-approximation",
       fmt::format("For squared loss, approximation to 2^-p takes polynomial time (open in C-I): "
                   "Lemma 17's value at n = 64, a fraction of 5e19 bits, is {} to 100 digits. The "
                   "exact threshold question, absolute loss and small growing K stay open.",
                   lemma_17_at_64),
       {spot_checks("n = 3 and 8, against the exact value", {Size{3}, Size{8}}),
        spot_checks("n = 64", {Size{64}})},
       check_real_approximation},
      {"engine/exp-sum/lemma-17",
       "The exp-sum engine encloses Lemma 17's value to 100 digits as well.",
       {spot_checks(fmt::format("n = 2 and {}", engine_items), {Size{2}, Size{engine_items}})},
       check_engine_on_lemma_17},
  };
}

}  // namespace shapcert::claims
