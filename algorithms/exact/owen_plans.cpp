#include <memory>
#include <numeric>

#include "algorithms/core/states.hpp"
#include "algorithms/exact/additive_plan.hpp"
#include "algorithms/exact/owen.hpp"
#include "base/pick.hpp"

namespace shapcert::algorithms {
namespace {

using games::Game;

/// A game whose Owen values, times `share`, add to those of `points`.
struct OwenTerm {
  std::vector<std::size_t> points;
  Rational share;
  AdditiveGame game;
  std::optional<MomentSteps> moments;
  Integer grid;
};

/// A window's coefficient is a product of two rounded ones, in Inside and in Outside.
Integer owen_grid(const AdditiveGame& game, const Rational& error) {
  return coefficient_grid(game.n, game.k, game.utility_bound, error / 2);
}

Plan plan_terms(const Game& game, std::vector<OwenTerm> terms, const Rational& error) {
  Cost cost;
  for (const auto& term : terms)
    cost +=
        owen_cost(term.game, pick(game.groups, term.points), term.grid, term.moments.has_value());
  return {cost, [&game, error, terms = std::make_shared<decltype(terms)>(std::move(terms))] {
            Values values(game.size());
            for (const auto& term : *terms) {
              const Values shares =
                  owen_values(term.game, {pick(game.groups, term.points), term.game.k}, term.grid,
                              term.moments);
              for (std::size_t j = 0; j < shares.size(); ++j)
                values[term.points[j]] += term.share * shares[j];
            }
            return Solution::within(std::move(values), error);
          }};
}

/// With X the sum of the window's targets, the utility is -(X^2 - 2 K y0 X)/K^2, less a constant.
OwenTerm jia_term(const Game& game, OwenTerm term) {
  Values numbers = game.targets;
  numbers.emplace_back(game.query_target * game.k);
  auto [counts, unit] = as_multiples(numbers);
  const Integer linear = -2 * counts.back();
  counts.pop_back();
  term.moments = {std::move(counts), linear};
  term.game.steps = {std::vector<Integer>(game.size())};
  term.game.utility = [scale = Rational(-unit * unit / game.k / game.k)](
                          std::size_t, const State&) { return scale; };
  return term;
}

/// One for each channel: the state is the window's weight W, and the utility (X/W)^2.
std::vector<OwenTerm> channel_terms(const Game& game, OwenTerm term) {
  const auto weights = as_multiples(game.weights).counts;
  const ChannelLoss loss = channels_of(game.loss, game.labels, game.query_label);
  term.game.steps = {weights};
  term.game.common_bits = 2 * window_weight_lcm_bits(weights, term.game.k) + 64;
  std::vector<OwenTerm> terms;
  for (const Channel& channel : loss.channels) {
    auto [counts, unit] = as_multiples(exact_channel(game, channel));
    for (std::size_t r = 0; r < counts.size(); ++r) counts[r] *= weights[r];
    term.moments = {std::move(counts)};
    term.game.utility = [scale = Rational(unit * unit * channel.factor)](
                            std::size_t, const State& weight) -> Rational {
      return scale / (weight[0] * weight[0]);
    };
    terms.push_back(term);
  }
  terms[0].game.empty_utility = empty_utility(game) - loss.constant;
  return terms;
}

}  // namespace

Plan plan_owen_by_states(const Game& game, const Request& request) {
  return exact_or_rounded(game, request, [&](const Rational& error) {
    // A third each for logarithms, the utilities' grid and the coefficients'.
    const Rational each = error / 3;
    std::vector<OwenTerm> terms;
    for_each_part(game, each, [&](const Part& part) {
      auto state = error == 0 ? part.game : with_utilities_on_grid(part.game, grid_for(each));
      Integer grid = owen_grid(state, each);
      terms.push_back({part.points, part.share, std::move(state), {}, std::move(grid)});
    });
    return plan_terms(game, std::move(terms), error);
  });
}

Plan plan_owen_by_moments(const Game& game, const Request& request) {
  return exact_or_rounded(game, request, [&](const Rational& error) {
    OwenTerm blank{std::vector<std::size_t>(game.size()),
                   1,
                   {game.size(), std::min(game.k, game.size())},
                   {},
                   0};
    std::iota(blank.points.begin(), blank.points.end(), 0);
    // It bounds the channels together, and Jia's utility less its constant.
    const Rational reach = largest_magnitude(game.targets) + abs(game.query_target);
    blank.game.utility_bound = 2 + reach * reach;
    blank.grid = owen_grid(blank.game, error);
    return plan_terms(
        game, game.has_loss() ? channel_terms(game, blank) : std::vector{jia_term(game, blank)},
        error);
  });
}

}  // namespace shapcert::algorithms
