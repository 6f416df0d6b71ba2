#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "algorithms/core/mean_coefficients.hpp"
#include "algorithms/sampling/draws.hpp"
#include "algorithms/sampling/sampling.hpp"
#include "base/errors.hpp"
#include "base/floating_point.hpp"

namespace shapcert::algorithms {
namespace {

/// The rates 1/2, 1/4, ... among which a game on its own may choose afterwards.
constexpr int rates = 24;
/// Covers the rounding of a bound itself.
constexpr double bound_margin = 1.001;

/// The heaviest draw of the default effort. Logarithms and providers cost more for each draw.
double usual_weight(const games::Rules& rules, const games::ValueKind& value) {
  return value.is_owen() ? 0x1p-12 : rules.is_logarithmic() ? 0x1p-15 : 0x1p-16;
}

class Sampler {
 public:
  Sampler(const Outline& outline, const Request& request, double epsilon)
      : value_(request.value),
        leave_(request.sampling.value()),
        budget_(request.budget),
        epsilon_(leave_.until_epsilon ? epsilon : HUGE_VAL),
        usual_weight_(usual_weight(outline.rules, value_)) {
    const auto n = static_cast<double>(outline.points);
    const auto games = static_cast<double>(leave_.games);
    // Both tails of every row. The confidence may have been rounded down to a double.
    log_odds_ = std::log(2 * std::max(n, static_cast<double>(leave_.rows)) /
                         (1 - leave_.confidence - unit_roundoff));
    if (leave_.until_epsilon) {
      log_odds_ += std::log(games * rates);
      return;
    }
    // Any rate is valid. This one is best for a row of the usual variance.
    const double reached = static_cast<double>(outline.rules.k) * std::log(n + 1) / n;
    const double variance = 0.02 * std::min(1.0, reached) * games;
    pooled_rate_ = std::min(0.5, std::sqrt(2 * log_odds_ * usual_weight_ / variance));
  }

  [[nodiscard]] double pooled_error() const {
    if (leave_.until_epsilon) return 0;
    return bound_margin * unit_of(usual_weight_, leave_.scale) *
           deviation_bound(0, pooled_rate_, log_odds_);
  }

  /// With an epsilon it takes a small variance for granted, and run() refuses what that hides.
  [[nodiscard]] Cost cost(const DoubleGame& game) const {
    const double fineness = scale_of(game) / epsilon_;
    const double draws = 2 * log_odds_ * fineness * (1 + 1e-4 * fineness);
    return cost_at(game, 1 / std::clamp(draws, 1 / usual_weight_, 1e200));
  }

  [[nodiscard]] Enclosures run(const DoubleGame& game) const {
    const StandardFloatingPoint mode;
    Random random(leave_.seed, fmt::format("sampling {}", game.stream));
    double heaviest = usual_weight_;
    // Round t starts afresh and may fail with 1/(t (t + 1)) of the chance, so any round may be
    // last.
    for (std::size_t round = 1;; ++round) {
      const auto share = static_cast<double>(round * (round + 1));
      double floor = 0;
      Enclosures found = estimate(game, heaviest, log_odds_ + std::log(share), random, floor);
      const double worst = *std::max_element(found.errors.begin(), found.errors.end());
      if (worst <= epsilon_) return found;
      if (floor > 0.9 * epsilon_) {
        throw LimitError(fmt::format(
            "sampling cannot reach this error, for rounding and votes that are too close; raise {}",
            mention("epsilon")));
      }
      const double gain = (epsilon_ - floor) / (worst - floor);
      heaviest *= std::min(0.5, 0.7 * gain * gain);
      enforce(cost_at(game, heaviest), budget_, "sampling to this error",
              "raise " + mention("epsilon") + ", or leave it out");
    }
  }

 private:
  static double unit_of(double heaviest, double scale) { return heaviest * scale * bound_margin; }

  [[nodiscard]] double scale_of(const DoubleGame& game) const {
    return leave_.scale > 0 ? leave_.scale : utility_range(game);
  }

  [[nodiscard]] Cost cost_at(const DoubleGame& game, double heaviest) const {
    const std::size_t n = game.weights.size();
    const double steps = value_.is_owen() ? draw_providers_steps(n, game.k, heaviest)
                                          : draw_windows_steps(game, value_, heaviest);
    return {steps + 100 * static_cast<double>(n), 200 * static_cast<double>(n)};
  }

  /// A pooled bound leaves its constant term to pooled_error().
  [[nodiscard]] double deviation(double squares, double log_odds) const {
    if (!leave_.until_epsilon) return deviation_bound(squares, pooled_rate_, 0);
    double least = HUGE_VAL;
    for (int j = 1; j <= rates; ++j) {
      const double bound = deviation_bound(squares, 1.0 / (1U << j), log_odds);
      if (bound > least) break;
      least = bound;
    }
    return least;
  }

  /// `floor` becomes the largest part of an error that more draws would not remove.
  Enclosures estimate(const DoubleGame& game, double heaviest, double log_odds, Random& random,
                      double& floor) const {
    const std::size_t n = game.weights.size();
    const double scale = scale_of(game);
    const double unit = unit_of(heaviest, scale);
    MarginalTally tally = draw_tally(game, value_, heaviest, unit, random);
    const double roundings = tally.terms + static_cast<double>(24 * n + 48 * game.k + 256);
    const double rounding =
        (roundings * error_per_rounding + 5 * game.weight_error) * tally.mass * scale;
    Enclosures found{std::move(tally.sums), std::vector<double>(n)};
    for (std::size_t r = 0; r < n; ++r) {
      found.values[r] *= unit;
      // What is unknown of the terms counts twice: in their sum, and in that of their squares.
      const double unknown = 2 * (rounding + unit * tally.doubts[r]);
      const double spread = tally.has_draws ? unit * deviation(tally.squares[r], log_odds) : 0;
      found.errors[r] = bound_margin * (unknown + spread);
      floor = std::max(floor, unknown);
    }
    return found;
  }

  games::ValueKind value_;
  Sampling leave_;
  Cost budget_;
  double epsilon_;
  double usual_weight_;
  double log_odds_;
  double pooled_rate_ = 0;
};

std::optional<DoubleEngine> sampler_for(const Outline& outline, const Request& request,
                                        double epsilon) {
  const Sampler sampler(outline, request, epsilon);
  const auto unless_tied = [sampler, is_owen = request.value.is_owen()](auto method) {
    return [=](const DoubleGame& game) {
      return is_owen && !game.ties.empty() ? std::nullopt : std::optional((sampler.*method)(game));
    };
  };
  return DoubleEngine{.cost = unless_tied(&Sampler::cost),
                      .run = unless_tied(&Sampler::run),
                      .pooled_error = sampler.pooled_error()};
}

Plan plan_sampling(const games::Game& game, const Request& request) {
  auto rounded = as_doubles(game);
  if (!rounded) throw LimitError("the numbers span more than doubles can hold");
  if (games::traits_of(game.loss).has_ties) keep_ties(game.weights, *rounded);
  auto engine = sampler_for({game, game.size(), false}, request,
                            request.epsilon ? double_target(request) : HUGE_VAL);
  return plan_in_doubles(std::move(engine.value()), std::move(*rounded)).value();
}

}  // namespace

Engine sampling_engine() {
  const auto serves = [](const Outline& outline, const Request& request) {
    return outline.rules.has_loss() && request.sampling && is_untied_or_semivalue(outline, request);
  };
  return {sampling_name, "games with a loss, and needs " + mention("confidence"),
          serves,        plan_sampling,
          Turn::sampled, sampler_for};
}

}  // namespace shapcert::algorithms
