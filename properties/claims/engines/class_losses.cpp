#include "algorithms/exp_sum/exp_sum.hpp"
#include "algorithms/exp_sum/log_nodes.hpp"
#include "algorithms/exp_sum/schedule.hpp"
#include "properties/claims/engines/slips.hpp"

namespace shapcert::claims {
namespace {

GameCase draw_log_game() {
  const std::size_t n = draw_count(1, 7);
  GameCase game = draw_soft_label(n, draw_count(1, 4));
  game.loss = Loss::log;
  game.smoothing = number(draw_from({"1/1000", "1/1000", "1/2", "1e-30"}));
  const long decades = draw_from({0, 0, 15});
  for (auto& weight : game.weights) weight *= signed_power(10, draw(-decades, decades));
  game.epsilon = signed_power(10, -draw(1, 9));
  draw_semivalue(game);
  return game;
}

void check_log_loss(const GameCase& game, Mutant mutant) {
  const Values expected = oracles::subsets_within(game, game.value, 200);
  const Rational& epsilon = game.epsilon.value();
  for (const char* engine : {"exp-sum", "sweep", "windows", "auto"})
    require_enclosure(solution_by(engine, game), expected, epsilon);
  auto rounded = algorithms::as_doubles(game).value();
  const Rational chance = game.default_probability(game.query_label);
  if (mutant.real("the empty coalition's prediction not smoothed") && chance > 0)
    rounded.empty_utility = std::log(to_double(chance));
  if (mutant.real("the query's class given no share of the smoothing"))
    rounded.own_share = to_double(1 - game.smoothing);
  const auto found =
      algorithms::exp_sum_in_doubles(rounded, {game.value, game.size(), rounded.k},
                                     algorithms::double_target({game.value, epsilon}));
  require_enclosure(algorithms::Solution::doubles(found.value()), expected, epsilon, mutant);
}

/// For weights from 1 to 2^n, and an error of 100^-k.
void check_log_rule(const Size& size, Mutant mutant) {
  constexpr long precision = 128;
  constexpr long points = 23;
  assume(size.k <= 8 && size.n <= 1000);
  const Rational most = power(2, size.n);
  const Rational wanted = signed_power(100, -static_cast<long>(size.k));
  const algorithms::LogNodes rule{algorithms::choose_log_nodes(1, most, to_double(wanted), 8)};
  const auto& nodes = rule.nodes;
  const Rational bound = rule.error_bound(1, most);
  require_at_most(bound, wanted, "the bound");
  const bool as_for_squares = mutant.real("the lumped node placed as for 1/W^2");
  flint::Ball digamma = flint::ball(2, precision);
  arb_digamma(digamma, digamma, precision);
  for (long j = 0; j <= points; ++j) {
    const flint::Ball log_weight = [&] {
      flint::Ball x = flint::ball(most, precision);
      arb_log(x, x, precision);
      arb_mul(x, x, flint::ball(fraction(j, points), precision), precision);
      return x;
    }();
    flint::Ball weight, miss, z, term;
    arb_exp(weight, log_weight, precision);
    for (std::size_t q = 0; q < nodes.count; ++q) {
      arb_mul(z, weight,
              q > 0            ? nodes.node(q, precision)
              : as_for_squares ? nodes.first_node(precision)
                               : rule.first_node(precision),
              precision);
      arb_neg(term, z);
      arb_exp(term, term, precision);
      arb_sqr(z, z, precision);
      arb_mul(term, term, z, precision);
      arb_addmul(miss, term,
                 q > 0 ? flint::ball(Rational(nodes.step) * (nodes.count - q), precision)
                       : rule.first_weight(precision),
                 precision);
    }
    arb_mul(miss, miss, flint::ball(nodes.step, precision), precision);
    require_at_most(flint::upper_bound(miss), rule.sum_bound(), "the rule's sum");
    arb_sub(miss, miss, log_weight, precision);
    arb_sub(miss, miss, flint::ball(rule.top_log(), precision), precision);
    arb_add(miss, miss, digamma, precision);
    arb_abs(miss, miss);
    require_at_most(flint::upper_bound(miss), bound, "the rule's error");
  }
}

GameCase draw_game_of_many_classes() {
  GameCase game = draw_soft_label(draw_count(70, 100), draw_count(14, 20));
  game.loss = Loss::brier;
  game.k = draw_count(1, 5);
  const long ratio = draw_from({2, 1000, 1'000'000});
  game.weights = draw_values(game.size(), [=] { return draw_from({1L, 1L, ratio}); });
  game.epsilon = signed_power(10, -draw(3, 10));
  draw_semivalue(game);
  return game;
}

void check_many_classes(const GameCase& game, Mutant mutant) {
  const auto rounded = algorithms::as_doubles(game).value();
  const auto schedule =
      algorithms::schedule_exp_sum(rounded, {game.value, game.size(), rounded.k}, 1);
  assume(schedule && schedule->joins_rivals);
  GameCase exact = game;
  exact.epsilon.reset();
  const auto found = exp_sum_from_parts(game, mutant);
  assume(found.has_value());
  require_enclosure(found.value(), exact_by("moments", exact), game.epsilon.value(), mutant);
}

}  // namespace

Claims engines_class_losses(Profile profile) {
  std::vector<Input> ranges;
  for (const std::size_t bits : {1, 10, 100}) {
    for (const std::size_t digits : {1, 3, 5, 7}) ranges.emplace_back(Size{bits, digits});
  }
  return {
      {"engine/log-loss",
       "Every engine for log loss gives semivalues within their certificates, and those within "
       "epsilon.",
       {sampled("N <= 7", profile.cases(50), draw_log_game)},
       check_log_loss},
      {"engine/log-loss/bound",
       "At 24 weights across its range, the sum of exponentials for ln W is within its bound.",
       {spot_checks("weights up to 2^N, errors of 100^-K", ranges)},
       check_log_rule},
      {"engine/exp-sum/many-classes",
       "With all rival classes in one pass, the values of Brier loss are within their "
       "certificates.",
       {sampled("N from 70 to 100, 14 to 20 classes", profile.cases(12),
                draw_game_of_many_classes)},
       check_many_classes},
  };
}

}  // namespace shapcert::claims
