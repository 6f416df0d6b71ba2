#include <cmath>
#include <map>

#include "algorithms/core/extremes.hpp"
#include "algorithms/exp_sum/exp_sum.hpp"
#include "algorithms/exp_sum/kernel/kernel.hpp"
#include "algorithms/exp_sum/roundings.hpp"
#include "algorithms/exp_sum/schedule.hpp"
#include "properties/claims/support/support.hpp"

namespace shapcert::claims {
namespace {

using algorithms::BlockPlan;
using algorithms::DoubleGame;
using algorithms::Enclosures;
using algorithms::ExpSumSchedule;
using algorithms::MeanCoefficients;

/// Weights that drift by about a thousandth a rank, up or down. With `at_edges` they keep to two
/// values for long, so that each lies at an edge of its block.
GameCase draw_drifting(GameCase game, bool at_edges) {
  game.k = draw_count(1, 4);
  const long drift = draw_from({-1000, -300, 300});
  const long gap = draw(2000, 15'000);
  for (std::size_t r = 0; r < game.size(); ++r) {
    const auto rank = static_cast<long>(r);
    game.weights[r] = 1'000'000 + (at_edges ? gap * (rank % 16 == 0 ? 0 : 1) + drift * (rank / 100)
                                            : drift * rank + draw(0, 200));
  }
  if (draw(0, 2) == 0) game.value = games::parse_value_kind("beta:1/2,7/3");
  game.epsilon = signed_power(10, -draw(5, 9));
  return game;
}

GameCase draw_squared(std::size_t n) {
  GameCase game = draw_regression(n);
  game.loss = Loss::squared;
  return game;
}

GameCase draw_classes(std::size_t n, Loss loss, std::size_t classes) {
  GameCase game = draw_soft_label(n, classes);
  game.loss = loss;
  return game;
}

void make_targets_cancel(GameCase& game) {
  for (std::size_t r = 0; r < game.size(); ++r)
    game.targets[r] += (r % 2 == 0 ? 1 : -1) * power(10, 9) / game.weights[r];
  game.epsilon = game.epsilon.value() * power(10, 6);
}

/// Every 100th point ties with the two after it.
void tie_some_points(GameCase& game) {
  game.levels.assign(game.size(), 0);
  for (std::size_t r = 1; r < game.size(); ++r) {
    const bool is_tied = r % 100 == 1 || r % 100 == 2;
    game.levels[r] = game.levels[r - 1] + (is_tied ? 0 : 1);
    if (is_tied) game.weights[r] = game.weights[r - 1];
  }
}

ExpSumSchedule schedule_of(const DoubleGame& game, const MeanCoefficients& coefficients,
                           const Rational& epsilon) {
  auto found = algorithms::schedule_exp_sum(game, coefficients, to_double(epsilon));
  assume(found.has_value());
  ExpSumSchedule schedule = std::move(found).value();
  // At sizes that Arb can reach, channels would seldom share a pass.
  if (game.loss == Loss::brier && !schedule.joins_rivals && schedule.directions == 1) {
    algorithms::make_single_points_blocks(game, schedule.blocks[0]);
    schedule.directions = std::min(schedule.loss.channels(), algorithms::most_directions);
  }
  return schedule;
}

/// A mutant has other blocks under the same certificate.
ExpSumSchedule with_slip(ExpSumSchedule schedule, const DoubleGame& game,
                         const MeanCoefficients& coefficients, Mutant mutant) {
  if (mutant.real("blocks widened as for an error of 1e-3")) {
    const auto masses = coefficients.masses(1, 0, game.ties);
    schedule.directions = 1;
    for (std::size_t term = 0; term < schedule.blocks.size(); ++term) {
      schedule.blocks[term] = algorithms::cut_into_blocks(
          game, !schedule.loss.terms[term].own_weights.empty(), {coefficients, masses, 1e-3, 1});
    }
  }
  if (mutant.real("at most two points of a block in a window")) {
    for (auto& plan : schedule.blocks) {
      for (auto& block : plan.blocks)
        block.shape.layers = std::min<std::size_t>(block.shape.layers, 2);
    }
  }
  return schedule;
}

/// Arb has no logarithms, so single points at a finer error stand in for it there.
algorithms::Solution finer_values(const GameCase& game, const DoubleGame& rounded,
                                  const MeanCoefficients& coefficients) {
  const Rational& epsilon = game.epsilon.value();
  if (!game.is_logarithmic())
    return algorithms::exp_sum_in_balls(game, game.value, epsilon / 100'000);
  auto schedule = schedule_of(rounded, coefficients, epsilon / 100);
  schedule.blocks.assign(schedule.blocks.size(), {});
  return algorithms::Solution::doubles(algorithms::run_exp_sum(rounded, coefficients, schedule));
}

/// Real errors of truncation are well below their bound, so a certificate without them would pass.
void require_truncation_counted(const ExpSumSchedule& schedule, const DoubleGame& game,
                                const MeanCoefficients& coefficients) {
  const auto masses = coefficients.masses(1, 0, game.ties);
  for (const BlockPlan& plan : schedule.blocks) {
    for (const auto& block : plan.blocks) {
      const auto [least, most] = algorithms::extremes_of(
          std::span(game.weights).subspan(block.ranks.first, block.ranks.size));
      const double cut_off =
          algorithms::truncation_error((most - least) / (most + least), block.shape.terms[1]);
      for (std::size_t r = block.ranks.first; r < block.ranks.end(); ++r) {
        require(schedule.known_errors[r] >= 3 * cut_off * schedule.loss.bound * masses[r],
                "the certificate of point {} leaves out what its block cuts off", r);
      }
    }
  }
}

void check_blocks(const GameCase& game, Mutant mutant) {
  const auto converted = algorithms::as_doubles(game);
  assume(converted.has_value());
  const DoubleGame& rounded = converted.value();
  const MeanCoefficients coefficients(game.value, game.size(), rounded.k);
  const auto schedule = with_slip(schedule_of(rounded, coefficients, game.epsilon.value()), rounded,
                                  coefficients, mutant);
  for (const BlockPlan& plan : schedule.blocks)
    assume(
        std::ranges::any_of(plan.blocks, [](const auto& block) { return block.ranks.size > 1; }));
  const auto finer = finer_values(game, rounded, coefficients);
  const auto targets = algorithms::simd_targets();
  std::map<bool, std::vector<double>> first_values;
  for (std::size_t target = 0; target < targets.size(); ++target) {
    const algorithms::SimdTargetScope scope(target);
    const Enclosures found = algorithms::run_exp_sum(rounded, coefficients, schedule);
    const auto [first, is_new] =
        first_values.emplace(algorithms::simd_target_fuses(target), found.values);
    require(found.values == first->second, "{} differs from a wider target", targets[target]);
    for (std::size_t i = 0; i < game.size() && is_new; ++i) {
      require_at_most(found.errors[i], game.epsilon.value(), "a certificate");
      require_at_most(abs(found.values[i] - finer.value(i)), found.errors[i] + finer.error(i),
                      "the distance to the finer value");
    }
  }
  require_truncation_counted(schedule, rounded, coefficients);
}

/// The error of each window, by the bound of engine/exp-sum/blocks/series.
class WindowErrors {
 public:
  WindowErrors(const DoubleGame& game, const BlockPlan& plan) : by_rank_(game.weights.size()) {
    for (const auto& block : plan.blocks) {
      double spread = 0;
      for (std::size_t r = block.ranks.first; r < block.ranks.end(); ++r)
        spread = std::max(spread, std::abs(game.weights[r] / block.centre - 1));
      for (std::size_t r = block.ranks.first; r < block.ranks.end(); ++r)
        by_rank_[r] = {&block, spread};
    }
  }

  /// Blocks with one point count by their share of the weight, so the worst bounds them all.
  [[nodiscard]] double of(const std::vector<std::size_t>& window) const {
    double alone = 0;
    double together = 0;
    for (std::size_t at = 0, t = 1; at < window.size(); at += t, t = 1) {
      const auto [block, spread] = by_rank_[window[at]];
      if (block == nullptr) continue;
      while (at + t < window.size() && window[at + t] < block->ranks.end()) ++t;
      const double error =
          algorithms::truncation_error(spread, t > block->shape.layers ? 0 : block->shape.terms[t]);
      if (t == 1) alone = std::max(alone, error);
      if (t > 1) together += error;
    }
    return alone + together;
  }

 private:
  std::vector<std::pair<const algorithms::Block*, double>> by_rank_;
};

/// For each point, the sum over all windows of its coefficients times their errors.
std::vector<double> weighted_errors(const WindowErrors& errors, const games::ValueKind& value,
                                    const Size& size) {
  const auto exact = algorithms::window_coefficients(value, size.n, size.k);
  std::vector<double> sums(size.n);
  std::vector<std::size_t> window;
  const std::function<void(std::size_t)> extend = [&](std::size_t next) {
    const std::size_t s = window.size() + 1;
    std::vector<double> ending(size.n + 1);
    for (std::size_t last = next; last < size.n; ++last) {
      window.push_back(last);
      if (const double error = errors.of(window); error > 0) {
        const std::size_t h = s == size.k ? last + 1 : size.n;
        const double both = to_double(s == size.k ? exact.both_full[h] : exact.both_short[s]);
        for (const auto i : window) sums[i] += both * error;
        ending[h] += to_double(s == size.k ? exact.out_full[h] : exact.out_short[s]) * error;
      }
      if (s < size.k) extend(last + 1);
      window.pop_back();
    }
    for (std::size_t h = size.n; h > 0; --h) {
      sums[h - 1] += ending[h];
      ending[h - 1] += ending[h];
    }
  };
  extend(0);
  return sums;
}

void check_block_shapes(const Size& size, Mutant mutant) {
  assume(size.k <= 4 && size.k <= size.n && std::pow(size.n, size.k) <= 2e7);
  const double slack = mutant("blocks cut for thirty times the error") ? 30 : 1;
  struct Trial {
    const char* value;
    double eta;
    std::array<double, 2> slopes;  // Of the weights. They take turns, for 12 ranks each.
  };
  // In the last two, blocks of one batch differ, and weights differ only by their roundings.
  for (const auto& [name, eta, slopes] : {Trial{"shapley", 1e-2, {2e-4, 2e-4}},
                                          {"shapley", 1e-5, {2e-4, 2e-4}},
                                          {"beta:1/2,7/3", 0.3, {2e-4, 2e-4}},
                                          {"shapley", 1e-6, {0, 1e-4}},
                                          {"shapley", 1e-16, {0x1p-53, 0x1p-53}}}) {
    DoubleGame game{.k = size.k, .weights = {1}};
    for (std::size_t r = 1; r < size.n; ++r)
      game.weights.push_back(game.weights.back() - slopes[r / 12 % 2]);
    const auto value = games::parse_value_kind(name);
    const MeanCoefficients coefficients(value, size.n, size.k);
    const auto masses = coefficients.masses(1, 0);
    const double most_mass = masses[size.n / 4];
    const auto plan =
        algorithms::cut_into_blocks(game, false, {coefficients, masses, slack * eta, most_mass});
    const auto errors = weighted_errors({game, plan}, value, size);
    for (std::size_t i = 0; i < size.n; ++i)
      require_at_most(errors[i], eta * std::min(masses[i], most_mass), "a point's weighted errors");
  }
}

}  // namespace

Claims engines_blocks(Profile profile) {
  constexpr std::size_t n = 300;
  const std::size_t each = profile.cases(3);
  const auto regime = [&](const char* name, bool at_edges, const std::function<GameCase()>& plain) {
    return Regimes{sampled(fmt::format("{}, N = {}", name, n), each,
                           [=] { return draw_drifting(plain(), at_edges); })};
  };
  const auto squared = [] { return draw_squared(n); };
  const auto brier = [] { return draw_classes(n, Loss::brier, 4); };
  return {
      {"engine/exp-sum/blocks",
       "Where blocks form, the doubles are within their certificates of Arb's enclosure, or for "
       "log "
       "loss of single points at a finer error. They are the same on all SIMD targets with fused "
       "multiply-adds, and on all without.",
       regime("squared loss", false, squared) + regime("weights at the edges", true, squared) +
           varied(regime("cancelling targets", true, squared), make_targets_cancel) +
           regime("Brier loss", false, brier) +
           varied(regime("Brier loss with ties", false, brier), tie_some_points) +
           regime("share loss", true, [] { return draw_classes(n, Loss::share, 3); }) +
           varied(regime("log loss with ties", true, [] { return draw_classes(n, Loss::log, 3); }),
                  [](GameCase& game) {
                    tie_some_points(game);
                    game.epsilon = signed_power(10, -draw(4, 6));
                  }),
       check_blocks},
      {"engine/exp-sum/blocks/shapes",
       "Summed over every window with its coefficients, what the chosen blocks cut off is within "
       "the stated share of a point's mass.",
       {spot_checks("up to four neighbours",
                    {Size{200, 1}, Size{150, 2}, Size{80, 3}, Size{44, 4}})},
       check_block_shapes},
  };
}

}  // namespace shapcert::claims
