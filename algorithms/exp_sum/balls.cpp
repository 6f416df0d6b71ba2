#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "algorithms/core/coefficients.hpp"
#include "algorithms/core/states.hpp"
#include "algorithms/exp_sum/exp_sum.hpp"
#include "algorithms/exp_sum/nodes.hpp"
#include "base/cancellation.hpp"

namespace shapcert::algorithms {
namespace {

using flint::Ball;
using games::Game;
using Balls = std::vector<Ball>;

Balls balls_of(const Values& numbers, long precision) {
  Balls result;
  result.reserve(numbers.size());
  for (const auto& x : numbers) result.push_back(flint::ball(x, precision));
  return result;
}

/// The two passes of docs/theory/engines.md with one cell a layer, adding up the nodes one by one.
class BallPasses {
 public:
  BallPasses(const Values& weights, const Values& residuals, const WindowCoefficients& coefficients,
             const games::TiedLevels& ties, long precision)
      : n_(weights.size()),
        k_(coefficients.both_short.size()),
        precision_(precision),
        ties_(ties),
        weights_(balls_of(weights, precision)),
        residuals_(balls_of(residuals, precision)),
        both_full_(balls_of(coefficients.both_full, precision)),
        out_full_(balls_of(coefficients.out_full, precision)),
        both_short_(balls_of(coefficients.both_short, precision)),
        out_short_(balls_of(coefficients.out_short, precision)),
        decay_(n_),
        step_(n_),
        inside_(n_),
        outside_gain_(n_),
        all_({0, n_}, k_),
        before_(coefficients.tied.size()) {
    for (const auto& [both, own_both, own_out, late] : coefficients.tied) {
      shared_.push_back({flint::ball(both, precision), flint::ball(own_both, precision),
                         flint::ball(own_out, precision), flint::ball(late, precision)});
    }
  }

  void add_node(const Ball& node) {
    for (std::size_t r = 0; r < n_; ++r) {
      arb_mul(decay_[r], node, weights_[r], precision_);
      arb_mul(step_[r], decay_[r], residuals_[r], precision_);
      arb_neg(decay_[r], decay_[r]);
      arb_exp(decay_[r], decay_[r], precision_);
    }
    forward();
    backward();
  }

  /// Adds factor (Inside - Outside) to the values and |factor| (Inside + Outside) to the sizes.
  void add_totals(const Rational& factor, Balls& values, Balls& magnitudes) {
    const Ball signed_factor = flint::ball(factor, precision_);
    const Ball size_factor = flint::ball(abs(factor), precision_);
    Ball outside;
    for (std::size_t r = n_; r-- > 0;) {
      arb_add(outside, outside, outside_gain_[r], precision_);
      arb_sub(scratch_, inside_[r], outside, precision_);
      arb_addmul(values[r], scratch_, signed_factor, precision_);
      arb_add(scratch_, inside_[r], outside, precision_);
      arb_addmul(magnitudes[r], scratch_, size_factor, precision_);
    }
  }

 private:
  using Cell = std::array<Ball, 3>;

  void add_product(Ball& total, const Ball& a, const Ball& b) const {
    if (arb_is_zero(a) == 0 && arb_is_zero(b) == 0) arb_addmul(total, a, b, precision_);
  }

  /// The subsets of at most `depth` of some points.
  struct Chain {
    Chain(games::Level points, std::size_t depth)
        : points(points),
          depth(depth),
          pushed(points.size * depth),
          forward(depth + 1),
          backward(depth + 1) {}

    [[nodiscard]] std::size_t sizes_before(std::size_t r) const {
      return std::min(depth, r + 1 - points.first);
    }
    Cell& pushed_at(std::size_t r, std::size_t s) { return pushed[(r - points.first) * depth + s]; }

    games::Level points;
    std::size_t depth;
    std::vector<Cell> pushed;  ///< g push(F_(r-1)[s]), for the backward pass.
    std::vector<Cell> forward, backward;
  };

  /// The sizes t of a level's share in a full window are from this on.
  [[nodiscard]] std::size_t least_share(games::Level level) const {
    return k_ - std::min(k_ - 1, level.first);
  }

  /// Takes F over the points first..end-1, and keeps its sizes below `filled`.
  void advance(Chain& chain, std::size_t first, std::size_t end, std::size_t filled) {
    for (std::size_t r = first; r < end; ++r) {
      stop_if_cancelled();
      for (std::size_t s = chain.sizes_before(r); s-- > 0;) {
        Cell& pushed = chain.pushed_at(r, s);
        for (std::size_t j = 0; j < 3; ++j)
          arb_mul(pushed[j], chain.forward[s][j], decay_[r], precision_);
        if (arb_is_zero(step_[r]) == 0) {
          add_product(pushed[2], step_[r], pushed[1]);
          add_product(pushed[1], step_[r], pushed[0]);
          add_product(pushed[2], step_[r], pushed[1]);
        }
        for (std::size_t j = 0; j < 3 && s + 1 < filled; ++j)
          arb_add(chain.forward[s + 1][j], chain.forward[s + 1][j], pushed[j], precision_);
      }
    }
  }

  void retreat(Chain& chain, std::size_t r) {
    stop_if_cancelled();
    for (std::size_t s = 0; s < chain.sizes_before(r); ++s) {
      const Cell& form = chain.backward[s + 1];
      for (std::size_t j = 0; j < 3; ++j)
        add_product(inside_[r], chain.pushed_at(r, s)[j], form[j]);
      if (s > 0) pull(r, form, chain.backward[s]);
    }
  }

  void forward() {
    for (auto& cell : all_.forward) {
      for (auto& entry : cell) arb_zero(entry);
    }
    arb_one(all_.forward[0][0]);
    std::size_t done = 0;
    for (const auto& level : ties_) {
      advance(all_, std::exchange(done, level.first), level.first, k_);
      for (std::size_t t = least_share(level); t <= std::min(k_, level.size); ++t) {
        for (std::size_t j = 0; j < 3; ++j)
          arb_set(before_[level.first + t - 1][j], all_.forward[k_ - t][j]);
      }
    }
    advance(all_, done, n_, k_);
  }

  void backward() {
    auto& forms = all_.backward;
    for (std::size_t s = 1; s < k_; ++s) {
      add_product(outside_gain_.back(), out_short_[s], all_.forward[s][2]);
      arb_zero(forms[s][0]);
      arb_zero(forms[s][1]);
      arb_set(forms[s][2], both_short_[s]);
    }
    const auto alone = [&](std::size_t r) {
      arb_set(forms[k_][2], both_full_[r + 1]);
      if (r + 1 >= k_)
        add_product(outside_gain_[r], out_full_[r + 1], all_.pushed_at(r, k_ - 1)[2]);
      retreat(all_, r);
    };
    const auto tied = [&](games::Level level) {
      arb_zero(forms[k_][2]);
      for (std::size_t r = level.end(); r-- > level.first;) retreat(all_, r);
      close_level(level);
    };
    games::from_the_farthest(n_, ties_, alone, tied);
  }

  /// The full windows that end in the level.
  void close_level(games::Level level) {
    Chain own(level, std::min(k_, level.size));
    arb_one(own.forward[0][0]);
    advance(own, level.first, level.end(), own.depth + 1);
    for (std::size_t t = least_share(level); t <= own.depth; ++t) {
      const auto& [both, own_both, own_out, late] = shared_[level.first + t - 1];
      const Cell& nearer = before_[level.first + t - 1];
      Ball closed;
      // (X + Y)^2 pairs moment j of one side with moment 2 - j of the other.
      for (std::size_t j = 0; j < 3; ++j) {
        arb_mul_2exp_si(scratch_, own.forward[t][2 - j], j == 1 ? 1 : 0);
        add_product(closed, scratch_, nearer[j]);
        if (t < k_) add_product(all_.backward[k_ - t][j], scratch_, both);
        arb_mul_2exp_si(scratch_, nearer[2 - j], j == 1 ? 1 : 0);
        add_product(own.backward[t][j], scratch_, own_both);
      }
      add_product(outside_gain_[level.end() - 1], own_out, closed);
      if (level.first > 0) add_product(outside_gain_[level.first - 1], late, closed);
    }
    for (std::size_t r = level.end(); r-- > level.first;) retreat(own, r);
  }

  void pull(std::size_t r, const Cell& form, Cell& total) {
    for (std::size_t j = 0; j < 3; ++j) add_product(total[j], decay_[r], form[j]);
    if (arb_is_zero(step_[r]) != 0) return;
    arb_mul(slope_, step_[r], form[2], precision_);
    arb_add(middle_, form[1], slope_, precision_);
    arb_mul(scratch_, step_[r], middle_, precision_);
    add_product(total[0], decay_[r], scratch_);
    arb_mul_2exp_si(slope_, slope_, 1);
    add_product(total[1], decay_[r], slope_);
  }

  std::size_t n_;
  std::size_t k_;
  long precision_;
  const games::TiedLevels& ties_;
  Balls weights_, residuals_;
  Balls both_full_, out_full_, both_short_, out_short_;
  Balls decay_, step_;
  Balls inside_, outside_gain_;
  Chain all_;
  std::vector<Cell> before_;  // F[K - t] before a level, at its t-th point.
  std::vector<std::array<Ball, 4>> shared_;
  Ball slope_, middle_, scratch_;
};

struct BallSchedule {
  ChannelLoss loss;
  Rational least;
  Rational most;
  ExpSumNodes nodes;
  long precision;
};

BallSchedule ball_schedule(const Game& game, const games::ValueKind& value,
                           const Rational& epsilon) {
  const std::size_t k = std::min(game.k, game.size());
  ChannelLoss loss = channels_of(game.loss, game.labels, game.query_label);
  const Rational reach = largest_magnitude(exact_channel(game, loss.channels[0]));
  const auto masses = MeanCoefficients(value, game.size(), k).masses(1, 0);
  const Rational mass = 1 + *std::max_element(masses.begin(), masses.end());
  const Rational scale = game.has_targets() ? Rational(reach * reach) : 2;
  const Rational eta = epsilon / (2 * (mass * scale + epsilon));
  const Rational least = *std::min_element(game.weights.begin(), game.weights.end());
  const Rational most = largest_magnitude(game.weights) * k;
  const ExpSumNodes nodes = choose_nodes(least, most, eta);
  const auto spread = static_cast<long>(bit_length(Integer(game.size()) * k * nodes.count));
  return {std::move(loss), least, most, nodes, 32 + spread - binary_exponent(eta)};
}

}  // namespace

Solution exp_sum_in_balls(const Game& game, const games::ValueKind& value,
                          const Rational& epsilon) {
  const BallSchedule plan = ball_schedule(game, value, epsilon);
  const std::size_t n = game.size();
  const auto ties = games::tied_levels(game.levels);
  const auto coefficients = window_coefficients(value, n, std::min(game.k, n), 0, ties);
  Balls values(n);
  Balls magnitudes(n);
  for (const auto& channel : plan.loss.channels) {
    BallPasses passes(game.weights, exact_channel(game, channel), coefficients, ties,
                      plan.precision);
    for (std::size_t q = 0; q < plan.nodes.count; ++q) {
      passes.add_node(plan.nodes.node(q, plan.precision));
    }
    passes.add_totals(Rational(channel.factor) * plan.nodes.step, values, magnitudes);
  }

  const Rational eta = plan.nodes.error_bound(plan.least, plan.most);
  const Rational empty = coefficients.out_short[0] * (plan.loss.constant - empty_utility(game));
  // A floor on the radii keeps the exponents of vanishing terms from reaching the fractions.
  const Ball floor = flint::ball(epsilon * signed_power(2, -64), 32);
  const Integer grid = grid_for(epsilon * signed_power(2, -64));
  Values centres;
  Values errors;
  for (std::size_t r = 0; r < n; ++r) {
    for (Ball* ball : {&values[r], &magnitudes[r]}) {
      arb_add_error(*ball, floor);
      arb_trim(*ball, *ball);
    }
    const Rational low = flint::lower_bound(values[r]);
    const Rational high = flint::upper_bound(values[r]);
    centres.push_back(on_grid((low + high) / 2 + empty, grid));
    errors.emplace_back((high - low) / 2 + fraction(1, grid) +
                        eta / (1 - eta) * flint::upper_bound(magnitudes[r]));
    if (errors.back() > epsilon) throw std::logic_error("exp-sum chose too little precision");
  }
  return Solution::decimals(std::move(centres), std::move(errors));
}

ExpSumNodes nodes_in_balls(const Game& game, const games::ValueKind& value,
                           const Rational& epsilon) {
  return ball_schedule(game, value, epsilon).nodes;
}

Cost exp_sum_in_balls_cost(const Game& game, const games::ValueKind& value,
                           const Rational& epsilon) {
  const BallSchedule plan = ball_schedule(game, value, epsilon);
  const auto bits = static_cast<double>(plan.precision);
  const auto n = static_cast<double>(game.size());
  const std::size_t k = std::min(game.k, game.size());
  const double cells = n * static_cast<double>(game.has_ties() ? 2 * k : k);
  const auto passes = static_cast<double>(plan.loss.channels.size() * plan.nodes.count);
  return {passes * (20 * cells + 30 * n) * (50 + product_steps(bits, bits)),
          (3 * cells + 16 * n) * (30 + integer_bytes(bits)) +
              4 * n * integer_bytes(coefficient_bits(value, game.size(), k))};
}

}  // namespace shapcert::algorithms
