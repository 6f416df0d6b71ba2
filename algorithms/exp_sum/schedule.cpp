#include "algorithms/exp_sum/schedule.hpp"

#include <algorithm>
#include <cmath>

#include "algorithms/core/extremes.hpp"
#include "algorithms/exp_sum/many_classes.hpp"
#include "algorithms/exp_sum/roundings.hpp"

namespace shapcert::algorithms {
namespace {

/// Of the error that rounding leaves, what the blocks may take.
constexpr double share_of_blocks = 1.0 / 16;
/// Truncation is kept small against a utility, as the nodes' error is.
constexpr double coarsest_truncation = 1e-3;
/// For the powers of the ratio of two weights.
constexpr double two_weights_underflow = 0x1p-200;

class Scheduler {
 public:
  Scheduler(const DoubleGame& game, const MeanCoefficients& coefficients, double epsilon)
      : game_(game),
        coefficients_(coefficients),
        epsilon_(std::min(epsilon, 0x1p900)),
        finest_(exp_sum_loss(game, 0)),
        groups_(std::min(most_node_groups, finest_.most_groups())),
        masses_(coefficients.masses(1, 0, game.ties)),
        mass_(extremes_of(masses_).most) {}

  [[nodiscard]] std::optional<ExpSumSchedule> cheapest() const {
    auto separate = schedule(false);
    if (!separate) return separate;
    share_passes(*separate);
    if (!can_join_rivals(game_, finest_.terms[0]) || steps_of(*separate, true) >= separate->steps)
      return separate;
    auto joined = schedule(true);
    return joined ? std::move(joined) : std::move(separate);
  }

 private:
  [[nodiscard]] std::vector<double> rounding(bool joins_rivals) const {
    const std::size_t more = finest_.terms[0].is_logarithm ? logarithm_roundings : 0;
    const std::size_t shared =
        joins_rivals ? 0 : direction_roundings(finest_.terms[0].channels.size());
    const auto fixed = static_cast<double>(exp_sum_roundings(game_.k, groups_, finest_.channels()) +
                                           more + shared);
    const double empty =
        std::abs(game_.empty_utility) + std::abs(finest_.constant) + (more > 0 ? finest_.bound : 0);
    return (joins_rivals ? joined_rivals_rounding : rounding_bounds)(
        coefficients_, fixed, finest_.bound, empty, game_.ties);
  }

  [[nodiscard]] double steps_of(const ExpSumSchedule& found, bool joins_rivals) const {
    double steps = 0;
    for (std::size_t at = 0; at < found.blocks.size(); ++at) {
      const ExpSumTerm& term = found.loss.terms[at];
      const auto channels = static_cast<double>(joins_rivals ? 1 : term.channels.size());
      steps += channels * found.blocks[at].cost.with(term.nodes.count);
      if (joins_rivals)
        steps += joined_rivals_passes(game_) * cost_without_blocks(game_).with(term.nodes.count);
    }
    return steps;
  }

  /// Channels of one factor are the directions of a vector, with one count and one second moment.
  void share_passes(ExpSumSchedule& found) const {
    const ExpSumTerm& term = found.loss.terms[0];
    const std::size_t count = term.channels.size();
    const auto is_alike = [&](const Channel& own) { return own.factor == term.channels[0].factor; };
    if (count == 1 || !std::ranges::all_of(term.channels, is_alike)) return;
    const std::size_t passes = (count + most_directions - 1) / most_directions;
    const double steps = static_cast<double>(count + passes) / 2 *
                         cost_with_blocks_of_one(found.blocks[0], game_.k).with(term.nodes.count);
    if (steps >= found.steps) return;
    make_single_points_blocks(game_, found.blocks[0]);
    found.directions = (count + passes - 1) / passes;
    found.steps = steps;
  }

  /// Gives the most that they add to an error.
  double add_blocks(double spare, ExpSumSchedule& found) const {
    const double bound = finest_.bound;
    const double eta = std::min(coarsest_truncation, spare / (mass_ * bound));
    const double rounding = error_per_rounding * static_cast<double>(block_roundings(game_.k));
    const BlockTolerance tolerance{coefficients_, masses_, eta - rounding, share_of_blocks * mass_};
    bool has_blocks = false;
    for (const ExpSumTerm& term : finest_.terms) {
      found.blocks.push_back(cut_into_blocks(game_, !term.own_weights.empty(), tolerance));
      has_blocks = has_blocks || !found.blocks.back().blocks.empty();
    }
    if (!has_blocks) return 0;
    const double underflow = finest_.terms[0].is_logarithm ? two_weights_underflow : 0;
    for (std::size_t r = 0; r < masses_.size(); ++r)
      found.known_errors[r] += eta * bound * std::min(masses_[r], tolerance.most_mass) + underflow;
    return share_of_blocks * spare;
  }

  [[nodiscard]] std::optional<ExpSumSchedule> schedule(bool joins_rivals) const {
    ExpSumSchedule found{.joins_rivals = joins_rivals, .known_errors = rounding(joins_rivals)};
    double spare = epsilon_ - 1.05 * extremes_of(found.known_errors).most;
    if (!(spare > 4 * mass_ * finest_.utility_error())) return std::nullopt;
    spare -= 1.05 * add_blocks(spare, found);
    found.loss = exp_sum_loss(game_, mass_ > 0 ? 0.95 * spare / mass_ : 1);
    if (found.loss.most_groups() > groups_ || found.loss.bound > finest_.bound ||
        mass_ * found.loss.utility_error() > 0.98 * spare)
      return std::nullopt;
    found.steps = steps_of(found, joins_rivals);
    return found;
  }

  const DoubleGame& game_;
  const MeanCoefficients& coefficients_;
  double epsilon_;
  ExpSumLoss finest_;
  std::size_t groups_;
  std::vector<double> masses_;
  double mass_;
};

}  // namespace

std::optional<ExpSumSchedule> schedule_exp_sum(const DoubleGame& game,
                                               const MeanCoefficients& coefficients,
                                               double epsilon) {
  const auto means = definition_of(game.loss).means;
  if (!games::traits_of(game.loss).is_logarithmic && !(means && means->squared))
    return std::nullopt;
  return Scheduler(game, coefficients, epsilon).cheapest();
}

}  // namespace shapcert::algorithms
