#include "algorithms/exact/windows.hpp"

#include <cmath>

#include "algorithms/exact/additive_plan.hpp"
#include "base/cancellation.hpp"

namespace shapcert::algorithms {
namespace {

class ExactWalk {
 public:
  ExactWalk(const AdditiveGame& game, const WindowCoefficients& coefficients)
      : game_(game),
        coefficients_(coefficients),
        state_(game.steps.size()),
        inside_(game.n),
        closed_at_(game.n),
        short_of_size_(game.k) {}

  Values run() {
    extend(0, 0, 0);
    Rational outside = coefficients_.out_short[0] * game_.empty_utility;
    for (std::size_t s = 1; s < game_.k; ++s) {
      outside += coefficients_.out_short[s] * short_of_size_[s].total();
    }
    Values values(game_.n);
    const auto alone = [&](std::size_t r) {
      stop_if_cancelled();
      outside += coefficients_.out_full[r + 1] * closed_at_[r].total();
      values[r] = inside_[r].total() - outside;
    };
    const auto tied = [&](games::Level level) {
      Rational late;
      for (std::size_t at = level.first; at < level.end(); ++at) {
        outside += coefficients_.tied[at].own_out * closed_at_[at].total();
        late += coefficients_.tied[at].late * closed_at_[at].total();
      }
      for (std::size_t r = level.first; r < level.end(); ++r)
        values[r] = inside_[r].total() - outside;
      outside += late;
    };
    games::from_the_farthest(game_.n, game_.ties, alone, tied);
    return values;
  }

 private:
  /// What some windows add to the Inside of a point that they all hold.
  struct Held {
    Rational nearer;  ///< If that point is nearer than the level in question.
    Rational late;    ///< So much less if it is in that level.
  };

  /// For the windows that add points from `first` on to the current one, whose last level holds
  /// `tied` of its points. That is the level in question.
  Held extend(std::size_t size, std::size_t first, std::size_t tied) {
    stop_if_cancelled();
    FractionSum total;
    FractionSum late;
    for (std::size_t r = first; r < game_.n; ++r) {
      for (std::size_t c = 0; c < state_.size(); ++c) state_[c] += game_.steps[c][r];
      const games::Level level = games::level_of(game_.ties, r);
      const std::size_t t = level.first < first ? tied + 1 : 1;
      Rational u = game_.utility(size + 1, state_);
      Held held;
      if (size + 1 < game_.k) {
        held = extend(size + 1, r + 1, t);
        held.nearer += coefficients_.both_short[size + 1] * u;
        short_of_size_[size + 1].add(std::move(u));
      } else if (level.size == 1) {
        held.nearer = coefficients_.both_full[r + 1] * u;
        closed_at_[r].add(std::move(u));
      } else {
        const auto& shared = coefficients_.tied[level.first + t - 1];
        held = {shared.both * u, shared.late * u};
        closed_at_[level.first + t - 1].add(std::move(u));
      }
      if (size > 0) total.add(held.nearer);
      if (level.size > 1) held.nearer -= held.late;
      inside_[r].add(std::move(held.nearer));
      if (t > 1) late.add(std::move(held.late));
      for (std::size_t c = 0; c < state_.size(); ++c) state_[c] -= game_.steps[c][r];
    }
    return {total.total(), late.total()};
  }

  const AdditiveGame& game_;
  const WindowCoefficients& coefficients_;
  State state_;
  std::vector<FractionSum> inside_;
  std::vector<FractionSum> closed_at_;  // In a level, by how many of its points a window holds.
  std::vector<FractionSum> short_of_size_;
};

}  // namespace

Values windows(const AdditiveGame& game, const WindowCoefficients& coefficients) {
  return ExactWalk(game, coefficients).run();
}

Cost windows_cost(const AdditiveGame& game, double common_bits) {
  const auto n = static_cast<double>(game.n);
  const auto k = static_cast<double>(game.k);
  const double count = window_count(game.n, game.k);
  const double value_bits = common_bits + std::min(game.common_bits, count * game.utility_bits);
  // Sums stop growing once they hold every denominator; `large_sums` are near that size.
  const double large_sums = std::min(count, count * game.utility_bits / game.common_bits);
  Cost cost = fractions_cost(n, value_bits);
  cost.steps += count * (1000 + 50 * static_cast<double>(game.steps.size()) +
                         4 * gcd_steps(game.utility_bits + k * std::log2(n))) +
                (n + 4 * k * large_sums) * gcd_steps(value_bits - common_bits);
  cost.bytes *= 4;
  return cost;
}

Engine windows_engine() {
  const auto plan = [](const games::Game& game, const Request& request) -> Plan {
    if (request.epsilon && game.has_loss()) {
      if (const auto cost = windows_in_doubles_cost(game, request.value, double_target(request))) {
        return {*cost, [&game, request] {
                  return Solution::doubles(windows_in_doubles(game, request.value));
                }};
      }
    }
    return exact_or_rounded(game, request, {windows, windows_cost});
  };
  return {"windows", "semivalues, not the Owen value", is_semivalue, plan, Turn::general};
}

}  // namespace shapcert::algorithms
