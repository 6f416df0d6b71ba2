#include "algorithms/closed_forms/leave_one_out.hpp"

#include <numeric>

#include "algorithms/core/states.hpp"
#include "base/cancellation.hpp"

namespace shapcert::algorithms {

Values leave_one_out(const games::Game& game, const Rational& error) {
  Values values(game.size());
  for_each_part(game, error, [&](const Part& part) {
    const AdditiveGame& additive = part.game;
    const std::size_t k = additive.k;
    const bool has_next = k < additive.n;
    State window;
    for (const auto& steps : additive.steps)
      window.push_back(
          std::accumulate(steps.begin(), steps.begin() + static_cast<long>(k), Integer()));
    const Rational whole = additive.utility(k, window);
    const std::size_t size = has_next ? k : k - 1;
    State without(window.size());
    for (std::size_t r = 0; r < k; ++r) {
      stop_if_cancelled();
      for (std::size_t c = 0; c < window.size(); ++c) {
        without[c] = window[c] - additive.steps[c][r];
        if (has_next) without[c] += additive.steps[c][k];
      }
      values[part.points[r]] +=
          part.share *
          (whole - (size == 0 ? additive.empty_utility : additive.utility(size, without)));
    }
  });
  return values;
}

Cost leave_one_out_cost(const games::Game& game, const Rational& error) {
  Cost cost;
  for_each_part(game, error, [&](const Part& part) {
    const AdditiveGame& additive = part.game;
    cost += fractions_cost(static_cast<double>(additive.k), 2 * additive.utility_bits);
    cost.steps += 200 * static_cast<double>(additive.n * (additive.steps.size() + 1));
  });
  return cost;
}

}  // namespace shapcert::algorithms
