#include "algorithms/exp_sum/owen_doubles.hpp"

#include "algorithms/exp_sum/owen_cells.hpp"
#include "algorithms/exp_sum/roundings.hpp"
#include "algorithms/exp_sum/terms.hpp"
#include "algorithms/owen/passes.hpp"
#include "base/floating_point.hpp"

namespace shapcert::algorithms {
namespace {

struct OwenSchedule {
  ExpSumLoss loss;
  double error;  // Of every value.
};

/// See docs/theory/engines.md and docs/theory/error-analysis.md.
double owen_rounding(const DoubleGame& game, const Providers& providers, const ExpSumLoss& loss) {
  const auto k = static_cast<double>(game.k);
  const auto mean_steps = [&](std::size_t most) {
    return std::min(static_cast<double>(most), (k + 1) * (1 + std::log(most)));
  };
  const double count =
      static_cast<double>(owen_roundings(game.k, static_cast<std::size_t>(loss.passes())) +
                          logarithm_roundings) +
      owen_roundings_per_step *
          (mean_steps(providers.largest) + mean_steps(providers.members.size()));
  const double empty = std::abs(game.empty_utility) + loss.bound + std::abs(loss.constant);
  return error_per_rounding * count * ((2 + 2 * k) * loss.bound + empty) + count_underflow * empty +
         0x1p-850;
}

std::optional<OwenSchedule> owen_schedule(const DoubleGame& game, const Providers& providers,
                                          double epsilon) {
  if (!counts_fit(game)) return std::nullopt;
  const ExpSumLoss finest = exp_sum_loss(game, 0);
  const double spare = std::min(epsilon, 0x1p900) - 1.05 * owen_rounding(game, providers, finest);
  if (!(spare > 8 * finest.utility_error())) return std::nullopt;
  // A value moves by at most twice what a utility does.
  ExpSumLoss loss = exp_sum_loss(game, 0.45 * spare);
  const double error = 2.001 * loss.utility_error() + owen_rounding(game, providers, loss);
  if (!(error <= epsilon) || loss.most_groups() > most_node_groups) return std::nullopt;
  return OwenSchedule{std::move(loss), error};
}

}  // namespace

std::optional<Enclosures> owen_in_doubles(const DoubleGame& game, const Providers& providers,
                                          double epsilon) {
  const StandardFloatingPoint mode;
  const auto plan = owen_schedule(game, providers, epsilon);
  if (!plan) return std::nullopt;
  const std::size_t n = game.weights.size();
  Enclosures result{std::vector<double>(n), std::vector<double>(n, plan->error)};
  for (const auto& members : providers.members) {
    const auto orders = static_cast<double>(providers.members.size() * members.size());
    for (const auto r : members)
      result.values[r] = (plan->loss.constant - game.empty_utility) / orders;
  }
  const RoundedChances<double> between(providers.members.size(), game.k);
  const RoundedChances<double> within(providers.largest, game.k);
  // Counts of subsets leave no room for large residuals. A power of two changes no digit.
  const double reach = largest_residual(game);
  const double unit = reach > 0 ? std::ldexp(1, std::ilogb(reach)) : 1;
  const double log_two = taylor_coefficients()[1];
  Decays<NodeLanes> points;
  for (const ExpSumTerm& term : plan->loss.terms) {
    for (const auto& group : term.node_groups()) {
      find_decays(term.weights(game), group, points);
      for (const Channel& channel : term.channels) {
        auto values = term.values(game, channel);
        for (double& value : values) value /= unit;
        const double factor = channel.factor * term.nodes.step * log_two * log_two * unit * unit;
        const NodeCells<NodeLanes, RoundedChances<double>> cells{points, values, between, within,
                                                                 NodeLanes(group.weights)};
        OwenPasses(providers, cells, points.first)
            .run([&](std::size_t r, const NodeLanes& in, const NodeLanes& out) {
              result.values[r] += factor * lane_sum(in - out);
            });
      }
    }
  }
  return result;
}

std::optional<Cost> owen_in_doubles_cost(const DoubleGame& game, double epsilon) {
  const Providers providers(game.groups, game.k);
  const auto plan = owen_schedule(game, providers, epsilon);
  if (!plan) return std::nullopt;
  const auto n = static_cast<double>(game.weights.size());
  const auto k = static_cast<double>(game.k);
  const auto events = static_cast<double>(providers.events.size());
  const auto groups = static_cast<double>(providers.members.size());
  const double products = 6 * n * k + (providers.factor_uses() + 2 * events) * k * k * (k + 6) / 6;
  // A point's forms are kept only if some event lies in its stretch.
  const double cells = k * (std::min(n, groups * (events + 1)) + 2 * events +
                            static_cast<double>(providers.largest) + (groups + 64) * k / 2);
  return Cost{20 * products * plan->loss.passes() + 2e5,
              300 * n + cells * sizeof(MomentSums<NodeLanes>)};
}

}  // namespace shapcert::algorithms
