#include <algorithm>

#include "algorithms/exp_sum/nodes.hpp"
#include "gadgets/output_size.hpp"
#include "properties/claims/support/support.hpp"

namespace shapcert::claims {
namespace {

using flint::Ball;

/// Lemma 17's value is minus the sum over S of c(|S|) / (1 + W(S))^2. Under the expansion, the
/// sums over S of one size are the coefficients of the product of 1 + x exp(-l 2^j).
algorithms::Solution enclose_lemma_17(std::size_t n, const Rational& eta, Mutant mutant) {
  const long precision = 100 - binary_exponent(eta);
  const auto nodes = algorithms::choose_nodes(1, power(2, n), eta);
  const auto bits = static_cast<std::size_t>(precision);
  require_at_most(nodes.count, bits * (bits + n) / 16, "the number of nodes");
  const bool first_power = mutant.real("1/W expanded for 1/W^2");
  std::vector<Ball> by_size(n + 1);
  for (std::size_t q = 0; q < nodes.count; ++q) {
    const Ball node = nodes.node(q, precision + 2 * static_cast<long>(n));
    std::vector<Ball> product(n + 1);
    Ball decay;
    arb_neg(decay, node);
    arb_exp(decay, decay, precision + 2 * static_cast<long>(n));
    arb_mul(product[0], node, decay, precision);
    if (!first_power) arb_mul(product[0], product[0], node, precision);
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
      enclose_lemma_17(size.n, mutant("nodes for 90 digits") ? number("1e-90") : allowed, mutant);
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
  const auto direct = enclose_lemma_17(size.n, *game.epsilon, mutant);
  require_at_most(engine.error(size.n), *game.epsilon, "the certificate");
  require_at_most(abs(engine.value(size.n) - direct.value(0)),
                  engine.error(size.n) + direct.error(0),
                  "the distance between the two enclosures");
}

void check_fine_approximation(const GameCase& game, Mutant mutant) {
  assume(game.loss == Loss::squared && game.epsilon.value() < Rational(1, 256));
  const Rational epsilon = game.epsilon.value();
  require_enclosure(solution_by("exp-sum", game), truth(game), epsilon);
  const Rational least = *std::min_element(game.weights.begin(), game.weights.end());
  const Rational most = largest_magnitude(game.weights) * game.k;
  auto nodes = algorithms::choose_nodes(least, most, epsilon);
  if (mutant.real("every second term left out")) {
    nodes.step *= 2;
    nodes.count = nodes.count / 2 + 1;
  }
  require_at_most(nodes.error_bound(least, most), epsilon, "the expansion's relative error");
  const long p = -binary_exponent(epsilon);
  const auto b = static_cast<long>(bit_length(round_up(most / least)));
  require_at_most(nodes.count, fraction((p + 16) * (p + b + 16), 16), "the number of terms");
}

GameCase draw_wide_weights() {
  GameCase game = draw_regression(draw_count(2, 6), true);
  game.loss = Loss::squared;
  for (auto& weight : game.weights) weight += power(2, draw_count(0, 100));
  game.epsilon = signed_power(2, -draw(60, 120));
  return game;
}

}  // namespace

Claims lyu_open_question(Profile profile) {
  const std::size_t engine_items = profile.pick(4, 64, 64);
  return {
      {"lyu/open-question/real-approximation",
       fmt::format(
           "Lemma 17's value at n = 64, whose denominator has at least 2^63 bits, is {} to "
           "100 digits. This is one instance of the fine approximation that C-I asks about.",
           lemma_17_at_64),
       {spot_checks("n = 3 and 8, against the exact value", {Size{3}, Size{8}}),
        spot_checks("n = 64", {Size{64}})},
       check_real_approximation},
      {"lyu/open-question/any-weights",
       "For squared loss, the exp-sum engine encloses each value within 2^-p. Its expansion of "
       "1/W^2 has at most (p + 16)(p + b + 16)/16 terms at the relative error 2^-p, where K max w "
       "/ min w has b bits. This engine's running time is argued, not checked.",
       {sampled("N <= 6, weights of up to 100 bits, p from 60 to 120", profile.cases(6),
                draw_wide_weights)},
       check_fine_approximation},
      {"engine/exp-sum/lemma-17",
       "At two sizes, the exp-sum engine and a direct expansion agree on Lemma 17's value to 100 "
       "digits.",
       {spot_checks(fmt::format("n = 2 and {}", engine_items), {Size{2}, Size{engine_items}})},
       check_engine_on_lemma_17},
  };
}

}  // namespace shapcert::claims
