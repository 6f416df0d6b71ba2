#include <algorithm>
#include <cmath>
#include <numeric>

#include "algorithms/core/double_game.hpp"
#include "algorithms/core/mean_coefficients.hpp"
#include "algorithms/core/states.hpp"
#include "algorithms/exact/double_walk.hpp"
#include "algorithms/exact/windows.hpp"
#include "base/floating_point.hpp"

namespace shapcert::algorithms {
namespace {

using games::Game;
using games::Label;

/// |X / W| or its square, for the window made of the entered points and one more.
class MeanWindow {
 public:
  MeanWindow(const DoubleGame& game, const Channel& channel, bool squared)
      : weights_(game.weights), moments_(channel_values(game, channel)), squared_(squared) {
    for (std::size_t r = 0; r < moments_.size(); ++r) moments_[r] *= weights_[r];
  }

  void enter(std::size_t r) {
    sums_.push_back({sums_.back().weight + weights_[r], sums_.back().moment + moments_[r]});
  }
  void leave(std::size_t /*r*/) { sums_.pop_back(); }

  void fill(std::size_t first, std::vector<double>& utilities) const {
    const Sums sums = sums_.back();
    const std::size_t n = utilities.size();
#pragma omp simd
    for (std::size_t r = first; r < n; ++r) {
      const double mean = std::abs(sums.moment + moments_[r]) / (sums.weight + weights_[r]);
      utilities[r] = mean * (squared_ ? mean : 1);
    }
  }

 private:
  struct Sums {
    double weight;
    double moment;
  };
  const std::vector<double>& weights_;
  std::vector<double> moments_;
  bool squared_;
  std::vector<Sums> sums_{{0, 0}};
};

/// Hard loss. Whether one more point of a class wins is a threshold on its weight, which is found
/// in integers as a range of places in the sorted weights.
class HardWindow {
 public:
  explicit HardWindow(const Game& game)
      : weights_(as_multiples(game.weights).counts), sorted_(weights_) {
    std::sort(sorted_.begin(), sorted_.end());
    std::vector<Label> classes = game.labels;
    classes.push_back(game.query_label);
    std::sort(classes.begin(), classes.end());
    classes.erase(std::unique(classes.begin(), classes.end()), classes.end());
    const auto class_of = [&](Label label) -> std::size_t {
      return std::lower_bound(classes.begin(), classes.end(), label) - classes.begin();
    };
    own_ = class_of(game.query_label);
    for (std::size_t r = 0; r < game.size(); ++r) {
      class_.push_back(class_of(game.labels[r]));
      place_.push_back(places_below(weights_[r]));
    }
    totals_.resize(classes.size());
    winning_.resize(classes.size());
  }

  void enter(std::size_t r) { totals_[class_[r]] += weights_[r]; }
  void leave(std::size_t r) { totals_[class_[r]] -= weights_[r]; }

  void fill(std::size_t first, std::vector<double>& utilities) {
    find_winning_places();
    for (std::size_t r = first; r < utilities.size(); ++r) {
      const Places places = winning_[class_[r]];
      utilities[r] = static_cast<int>(place_[r] - places.first < places.count);
    }
  }

 private:
  struct Places {
    std::size_t first;
    std::size_t count;
  };

  [[nodiscard]] std::size_t places_below(const Integer& weight) const {
    return std::lower_bound(sorted_.begin(), sorted_.end(), weight) - sorted_.begin();
  }

  void find_winning_places() {
    Integer needed;
    for (std::size_t c = 0; c < totals_.size(); ++c) {
      if (c == own_ || totals_[c] == 0 || totals_[c] < needed) continue;
      needed = totals_[c] + (c < own_ ? 1 : 0);
    }
    const Integer& own = totals_[own_];
    const bool leading = own >= needed;
    const std::size_t lighter = leading ? places_below(own) : 0;
    const std::size_t no_heavier = leading ? places_below(own + 1) : 0;
    for (std::size_t c = 0; c < totals_.size(); ++c) {
      winning_[c] = {0, c < own_ ? lighter : no_heavier};
      if (leading && c != own_ && totals_[c] != 0) {
        winning_[c].count = places_below(own - totals_[c] + (c < own_ ? 0 : 1));
      }
    }
    const std::size_t too_light = leading ? 0 : places_below(needed - own);
    winning_[own_] = {too_light, sorted_.size() - too_light};
  }

  std::vector<Integer> weights_;
  std::vector<Integer> sorted_;
  std::vector<std::size_t> class_;
  std::vector<std::size_t> place_;
  std::size_t own_ = 0;
  std::vector<Integer> totals_;
  std::vector<Places> winning_;
};

/// A game as the walk takes it.
struct Walkable {
  DoubleGame game;
  ChannelLoss loss;
  bool squared = false;
  bool by_leads = false;
};

std::optional<Walkable> walkable(const Game& game) {
  const LossDefinition loss = definition_of(game.loss);
  if (loss.by_leads) {
    // Leads compare integers, so any weights are in range. Winning is the one channel.
    return Walkable{.game = {.loss = game.loss,
                             .k = std::min(game.k, game.size()),
                             .labels = game.labels,
                             .empty_utility = to_double(empty_utility(game)),
                             .ties = games::tied_levels(game.levels)},
                    .loss = {{{1}}},
                    .by_leads = true};
  }
  if (!loss.means) return std::nullopt;
  auto rounded = as_doubles(game);
  if (!rounded) return std::nullopt;
  return Walkable{std::move(*rounded), loss.means->channels(game.labels, game.query_label),
                  loss.means->squared};
}

std::vector<double> walk_errors(const Walkable& walk, const MeanCoefficients& coefficients) {
  const DoubleGame& game = walk.game;
  const ChannelLoss& loss = walk.loss;
  const auto n = static_cast<double>(coefficients.both_full.size() - 1);
  const auto k = static_cast<double>(game.k);
  const double reach = largest_residual(game);
  double scale = 0;
  for (const auto& channel : loss.channels) {
    scale += std::abs(channel.factor) * reach * (walk.squared ? reach : 1);
  }
  const double fixed = (2 * (k - 1) + (game.ties.empty() ? 0 : 1)) * n + 32 * k +
                       static_cast<double>(loss.channels.size()) + 64;
  return rounding_bounds(coefficients, fixed, scale, std::abs(game.empty_utility) + loss.constant,
                         game.ties);
}

}  // namespace

Enclosures windows_in_doubles(const Game& game, const games::ValueKind& value) {
  const StandardFloatingPoint mode;
  const Walkable walk = walkable(game).value();
  const MeanCoefficients coefficients(value, game.size(), walk.game.k);
  std::vector<double> values(
      game.size(), coefficients.out_short[0] * (walk.loss.constant - walk.game.empty_utility));
  if (walk.by_leads) {
    DoubleWalk(HardWindow(game), coefficients, walk.game.ties).add_values(1, values);
  } else {
    for (const auto& channel : walk.loss.channels) {
      DoubleWalk(MeanWindow(walk.game, channel, walk.squared), coefficients, walk.game.ties)
          .add_values(channel.factor, values);
    }
  }
  return {std::move(values), walk_errors(walk, coefficients)};
}

std::optional<Cost> windows_in_doubles_cost(const Game& game, const games::ValueKind& value,
                                            double epsilon) {
  const auto walk = walkable(game);
  if (!walk) return std::nullopt;
  const std::size_t k = walk->game.k;
  const auto errors = walk_errors(*walk, {value, game.size(), k});
  if (*std::max_element(errors.begin(), errors.end()) > epsilon) return std::nullopt;
  const auto n = static_cast<double>(game.size());
  const double prefix_steps =
      walk->by_leads ? 300 + 5 * std::min(n, static_cast<double>(game.classes)) : 20;
  return Cost{static_cast<double>(walk->loss.channels.size()) *
                      (1.5 * window_count(game.size(), k) +
                       prefix_steps * window_count(game.size(), k - 1)) +
                  500 * n,
              n * (200 + 24 * static_cast<double>(k))};
}

}  // namespace shapcert::algorithms
