#include "algorithms/core/states.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "base/errors.hpp"
#include "base/pick.hpp"

namespace shapcert::algorithms {
namespace {

using games::Game;
using games::Kind;
using games::Label;
using Points = std::vector<std::size_t>;

constexpr std::size_t most_class_steps = 10'000'000;

double bits_of(const Rational& x) { return static_cast<double>(bit_size(x)); }

AdditiveGame blank_game(std::size_t n, std::size_t k) { return {n, std::min(k, n)}; }

/// Estimates the sizes of utilities that divide by a power of the window's weight.
void estimate_sizes(AdditiveGame& state, const std::vector<Integer>& weights, double power,
                    double other_bits) {
  const Integer heaviest = *std::max_element(weights.begin(), weights.end()) * state.k;
  state.utility_bits = power * (bits_of(heaviest) + other_bits);
  state.common_bits = power * (window_weight_lcm_bits(weights, state.k) + other_bits);
}

AdditiveGame regression_state(const Game& game) {
  AdditiveGame state = blank_game(game.size(), game.k);
  const auto a = as_multiples(game.weights).counts;
  auto b = as_multiples(game.targets);
  const LossDefinition loss = definition_of(game.loss);
  const auto utility = std::get<MissLoss>(loss.formula).utility;
  const Rational reach = largest_magnitude(game.targets) + abs(game.query_target);
  state.empty_utility = empty_utility(game);
  state.utility_bound = -std::min(utility(reach), state.empty_utility);
  estimate_sizes(state, a, loss.weight_power, bits_of(b.unit) + bits_of(reach));
  for (std::size_t r = 0; r < a.size(); ++r) b.counts[r] *= a[r];
  state.steps = {a, std::move(b.counts)};
  // unit M/W - y0 = (scale M - offset W) / (below W), in integers.
  const Integer below = lcm(b.unit.get_den(), game.query_target.get_den());
  state.utility = [utility, below, scale = numerator_over(b.unit, below),
                   offset = numerator_over(game.query_target, below)](std::size_t, const State& x) {
    return utility(fraction(scale * x[1] - offset * x[0], below * x[0]));
  };
  return state;
}

/// The query's class first, then the other classes that occur.
std::vector<Label> classes_in_play(const Game& game) {
  std::set<Label> rivals(game.labels.begin(), game.labels.end());
  rivals.erase(game.query_label);
  std::vector<Label> classes{game.query_label};
  classes.insert(classes.end(), rivals.begin(), rivals.end());
  if (classes.size() * game.size() > most_class_steps) {
    throw LimitError(
        "points times classes is past the limit of 1e7 for a state with one count a "
        "class; use " +
        mention("engine", "moments") + " or exp-sum");
  }
  return classes;
}

AdditiveGame class_count_state(const Game& game) {
  AdditiveGame state = blank_game(game.size(), game.k);
  const auto a = as_multiples(game.weights).counts;
  const auto classes = classes_in_play(game);
  for (const Label label : classes) {
    auto& coordinate = state.steps.emplace_back(game.size());
    for (std::size_t r = 0; r < game.size(); ++r) {
      if (game.labels[r] == label) coordinate[r] = a[r];
    }
  }
  const LossDefinition loss = definition_of(game.loss);
  state.utility = [utility = std::get<ClassLoss>(loss.formula).utility, classes](
                      std::size_t, const State& counts) { return utility(classes, counts); };
  state.empty_utility = empty_utility(game);
  state.utility_bound = std::max<Rational>(2, traits_of(game.loss).range(1));
  if (loss.weight_power > 0) estimate_sizes(state, a, loss.weight_power, 1);
  return state;
}

/// The lead over each rival, where the loss needs no more: one coordinate fewer than the class
/// counts.
AdditiveGame margin_state(const Game& game) {
  AdditiveGame state = class_count_state(game);
  for (std::size_t c = 1; c < state.steps.size(); ++c) {
    for (std::size_t r = 0; r < state.n; ++r) {
      state.steps[c][r] = state.steps[0][r] - state.steps[c][r];
    }
  }
  state.steps.erase(state.steps.begin());
  state.utility = [classes = classes_in_play(game)](std::size_t, const State& leads) -> Rational {
    for (std::size_t c = 0; c < leads.size(); ++c) {
      if (!beats(leads[c], classes[0], classes[c + 1])) return 0;
    }
    return 1;
  };
  return state;
}

/// The window's weight, and that of the query's class.
AdditiveGame log_state(const Game& game, const Rational& error) {
  if (error <= 0) throw InputError("the values of log loss are irrational");
  const auto bits = static_cast<std::size_t>(std::max(0L, 2 - binary_exponent(error)));
  const auto shares = shares_of(game);
  AdditiveGame state = blank_game(game.size(), game.k);
  state.steps.assign(2, as_multiples(game.weights).counts);
  for (std::size_t r = 0; r < game.size(); ++r) {
    if (!game.agrees(r)) state.steps[1][r] = 0;
  }
  state.utility = [shares, bits](std::size_t, const State& x) {
    return log_utility(shares, fraction(x[1], x[0]), bits);
  };
  state.empty_utility = log_utility(shares, game.default_probability(game.query_label), bits);
  state.utility_bound = 1 + traits_of(game.loss).range(1 / shares.rival);
  state.common_bits = static_cast<double>(bits) + bits_of(state.utility_bound);
  // A logarithm costs about as much as a fraction of ten times its length.
  state.utility_bits = 10 * state.common_bits;
  return state;
}

/// The sum of the window's targets.
AdditiveGame jia_regression_state(const Game& game) {
  AdditiveGame state = blank_game(game.size(), game.k);
  auto targets = as_multiples(game.targets);
  const Rational reach = largest_magnitude(game.targets) + abs(game.query_target);
  state.steps = {std::move(targets.counts)};
  state.utility = [unit = Rational(targets.unit / game.k), query = game.query_target](
                      std::size_t, const State& total) -> Rational {
    const Rational miss = unit * total[0] - query;
    return -miss * miss;
  };
  state.empty_utility = -game.query_target * game.query_target;
  state.utility_bound = 1 + reach * reach;
  state.utility_bits = state.common_bits = 2 * (bits_of(targets.unit / game.k) + bits_of(reach));
  return state;
}

AdditiveGame duel_state(const Game& game, const std::vector<Integer>& weights,
                        const Points& voters) {
  AdditiveGame state = blank_game(voters.size(), game.k);
  auto& leads = state.steps.emplace_back();
  for (const auto r : voters) leads.emplace_back(weights[r] * (game.agrees(r) ? 1 : -1));
  state.utility = [least = game.tie == games::Tie::win ? 0 : 1](std::size_t, const State& lead) {
    return Rational(lead[0] >= least ? 1 : 0);
  };
  return state;
}

void for_each_duel(const Game& game, const std::function<void(Part)>& visit) {
  const auto weights = as_multiples(game.weights).counts;
  std::map<Label, Points> rivals;
  Points own;
  for (std::size_t r = 0; r < game.size(); ++r) {
    (game.agrees(r) ? own : rivals[game.labels[r]]).push_back(r);
  }
  const auto duel = [&](const Points& rival, std::size_t copies) {
    Points voters;
    std::merge(own.begin(), own.end(), rival.begin(), rival.end(), std::back_inserter(voters));
    if (voters.empty() || copies == 0) return;
    visit({voters, fraction(copies, game.classes - 1), duel_state(game, weights, voters)});
  };
  for (const auto& rival : rivals) duel(rival.second, 1);
  duel({}, game.classes - 1 - rivals.size());
}

Rational payoff(const games::Payoffs& payoffs, bool decided, std::size_t size,
                std::size_t agreeing) {
  if (!decided) return payoffs.none;
  return 2 * agreeing > size ? payoffs.correct : payoffs.wrong;
}

/// For a game whose utility follows from a window's size and how many of its points agree.
using CountUtility = Rational (*)(const Game& game, std::size_t size, std::size_t agreeing);

Rational match_utility(const Game& game, std::size_t /*size*/, std::size_t agreeing) {
  return fraction(agreeing, game.k);
}

Rational majority_utility(const Game& game, std::size_t size, std::size_t agreeing) {
  return payoff(game.payoffs, size >= game.k, size, agreeing);
}

Rational bin_utility(const Game& game, std::size_t size, std::size_t agreeing) {
  if (!game.table.empty()) return game.table[agreeing][size - agreeing];
  return payoff(game.payoffs, 2 * agreeing != size, size, agreeing);
}

/// The result refers to `game`.
AdditiveGame count_state(const Game& game, const Points& points, CountUtility utility) {
  AdditiveGame state = blank_game(points.size(), game.has_k() ? game.k : points.size());
  auto& agreeing = state.steps.emplace_back();
  for (const auto r : points) agreeing.emplace_back(game.agrees(r) ? 1 : 0);
  state.utility = [&game, utility](std::size_t size, const State& count) {
    return utility(game, size, count[0].get_ui());
  };
  state.empty_utility = utility(game, 0, 0);
  Values outcomes{1, game.payoffs.correct, game.payoffs.wrong, game.payoffs.none};
  for (const auto& row : game.table) outcomes.insert(outcomes.end(), row.begin(), row.end());
  state.utility_bound = largest_magnitude(outcomes);
  state.common_bits = bits_of(as_multiples(outcomes).unit) + bits_of(state.utility_bound) + 32;
  state.utility_bits = state.common_bits;
  return state;
}

}  // namespace

double window_weight_lcm_bits(const std::vector<Integer>& weights, std::size_t k) {
  const Integer heaviest = *std::max_element(weights.begin(), weights.end()) * k;
  const auto sizes = layer_sizes({weights.size(), k, {weights}});
  // lcm(1..W) has about 1.45 W bits.
  return std::min(1.45 * to_double(heaviest),
                  std::accumulate(sizes.begin(), sizes.end(), 0.0) * bits_of(heaviest));
}

AdditiveGame printed_state(const Game& game) {
  if (!game.has_loss() || game.is_logarithmic())
    throw InputError("the paper prints no state for this game");
  return game.has_targets() ? regression_state(game) : class_count_state(game);
}

void for_each_part(const Game& game, const std::function<void(const Part&)>& visit) {
  for_each_part(game, 0, visit);
}

void for_each_part(const Game& game, const Rational& error,
                   const std::function<void(const Part&)>& visit) {
  const auto visit_part = [&](Part part) {
    part.game.ties = games::tied_levels(pick(game.levels, part.points));
    visit(part);
  };
  Points points(game.size());
  std::iota(points.begin(), points.end(), 0);
  const auto by_counts = [&](CountUtility utility) {
    std::erase_if(points, [&](std::size_t r) { return game.labels[r] == games::outside_bin; });
    if (!points.empty()) visit_part({points, 1, count_state(game, points, utility)});
  };
  switch (game.kind) {
    case Kind::regression:
    case Kind::soft_label:
      if (game.is_logarithmic()) return visit_part({points, 1, log_state(game, error)});
      return visit_part(
          {points, 1,
           definition_of(game.loss).by_leads ? margin_state(game) : printed_state(game)});
    case Kind::match: return by_counts(match_utility);
    case Kind::vote: return for_each_duel(game, visit_part);
    case Kind::majority: return by_counts(majority_utility);
    case Kind::bin: return by_counts(bin_utility);
    case Kind::jia_regression: return visit_part({points, 1, jia_regression_state(game)});
  }
}

}  // namespace shapcert::algorithms
