#include "algorithms/closed_forms/leave_one_out.hpp"

#include <map>
#include <numeric>

#include "algorithms/core/states.hpp"
#include "base/cancellation.hpp"

namespace shapcert::algorithms {
namespace {

/// How many subsets of one size have each state.
using Ways = std::map<State, Integer>;

State step_of(const AdditiveGame& game, std::size_t point) {
  State step;
  for (const auto& steps : game.steps) step.push_back(steps[point]);
  return step;
}

State moved(State state, const State& step, int sign) {
  for (std::size_t c = 0; c < state.size(); ++c) state[c] += sign * step[c];
  return state;
}

/// Adds to `to` the subsets of `from` with one more point, or takes them away.
void join(Ways& to, const Ways& from, const State& step, int sign) {
  for (const auto& [state, count] : from) {
    stop_if_cancelled();
    const auto entry = to.try_emplace(moved(state, step, 1)).first;
    if ((entry->second += sign * count) == 0) to.erase(entry);
  }
}

/// The level of the first point outside the window of all. If there is none, it is empty.
games::Level next_level(const AdditiveGame& game) {
  return game.k < game.n ? games::level_of(game.ties, game.k) : games::Level{game.n, 0};
}

/// For the points up to the end of that level. The others change nothing.
Values part_values(const AdditiveGame& game) {
  const games::Level level = next_level(game);
  const std::size_t seats = game.k - level.first;
  std::vector<Ways> subsets(seats + 2);
  subsets[0][State(game.steps.size())] = 1;
  for (std::size_t r = level.first; r < level.end(); ++r) {
    for (std::size_t t = seats + 1; t > 0; --t)
      join(subsets[t], subsets[t - 1], step_of(game, r), 1);
  }
  const auto mean_utility = [&](const State& nearer, const Ways& others,
                                std::size_t size) -> Rational {
    if (size == 0) return game.empty_utility;
    FractionSum total;
    Integer all;
    for (const auto& [state, count] : others) {
      stop_if_cancelled();
      total.add(game.utility(size, moved(nearer, state, 1)) * count);
      all += count;
    }
    return total.total() / all;
  };
  State nearer(game.steps.size());
  for (std::size_t r = 0; r < level.first; ++r)
    nearer = moved(std::move(nearer), step_of(game, r), 1);
  const Rational whole = mean_utility(nearer, subsets[seats], game.k);

  Values values(level.end());
  const std::size_t let_in = level.size == 0 ? 0 : 1;
  for (std::size_t r = 0; r < level.first; ++r) {
    values[r] = whole - mean_utility(moved(nearer, step_of(game, r), -1), subsets[seats + let_in],
                                     game.k - 1 + let_in);
  }
  std::map<State, Rational> by_step;
  for (std::size_t r = level.first; r < level.end() && seats > 0; ++r) {
    const auto [known, is_new] = by_step.try_emplace(step_of(game, r));
    if (is_new) {
      auto without = subsets;
      for (std::size_t t = 1; t <= seats; ++t) join(without[t], without[t - 1], known->first, -1);
      known->second = whole - mean_utility(nearer, without[seats], game.k);
    }
    values[r] = known->second;
  }
  return values;
}

}  // namespace

Values leave_one_out(const games::Game& game, const Rational& error) {
  Values values(game.size());
  for_each_part(game, error, [&](const Part& part) {
    const Values shares = part_values(part.game);
    for (std::size_t r = 0; r < shares.size(); ++r)
      values[part.points[r]] += part.share * shares[r];
  });
  return values;
}

Cost leave_one_out_cost(const games::Game& game, const Rational& error) {
  Cost cost;
  for_each_part(game, error, [&](const Part& part) {
    const AdditiveGame& additive = part.game;
    const auto coordinates = static_cast<double>(additive.steps.size() + 1);
    cost += fractions_cost(static_cast<double>(additive.k), 2 * additive.utility_bits);
    cost.steps += 200 * static_cast<double>(additive.n) * coordinates;
    const games::Level level = next_level(additive);
    if (level.size < 2) return;
    const auto sizes = level_sizes(additive, level, additive.k + 1 - level.first);
    const double states = std::accumulate(sizes.begin(), sizes.end(), 0.0);
    const double means = static_cast<double>(level.first + 1) + sizes[1];
    cost += {states * (200 * coordinates * static_cast<double>(level.size) +
                       means * (1000 + 4 * gcd_steps(2 * additive.utility_bits))),
             2 * states * (100 + coordinates * integer_bytes(additive.utility_bits))};
  });
  return cost;
}

}  // namespace shapcert::algorithms
