#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "algorithms/core/losses.hpp"
#include "games/game.hpp"

namespace shapcert::algorithms {

/// The unit round-off of a double.
inline constexpr double unit_roundoff = 0x1p-53;
/// Weights lie within 2^600 of 1, and the largest residual, unless it is 0, within 2^300.
inline constexpr int weight_exponent_limit = 600;
inline constexpr int residual_exponent_limit = 300;

/// A regression or soft-label game in doubles. It stands for an exact game, and the bounds of
/// docs/theory/error-analysis.md allow for these differences from it, with u the unit round-off:
/// each weight within a relative 2u, after a common scaling; each residual within 8u times the
/// largest one; the empty utility within a relative 2u, or 2^-1000, and a logarithm within 2^-128
/// more.
struct DoubleGame {
  games::Loss loss = games::Loss::squared;
  std::size_t k = 1;  ///< Clamped to the number of points.
  std::vector<double> weights = {};
  std::vector<double> residuals = {};  ///< y - y0, for regression.
  std::vector<games::Label> labels = {};
  games::Label query_label = 0;
  double empty_utility = 0;
  double own_share = 1;  ///< Those of LogLoss, each within a relative 2u.
  double rival_share = 1;
  std::vector<long> groups = {};  ///< For the Owen value.
  games::TiedLevels ties = {};

  // For sampling alone.
  std::size_t stream = 0;  ///< Games with different streams are sampled independently.
  /// Weights of one kind are truly equal. Without kinds, weights are exact whole numbers.
  std::vector<std::uint32_t> weight_kinds = {};
  double weight_error = 0;  ///< Relative, besides the 2u.

  /// Whether the numbers are within the limits above.
  [[nodiscard]] bool in_range() const;
};

/// x within a relative 2u in the normal range; quicker than to_double, but not toward zero.
double quotient(const Rational& x);
/// y - y0 within a relative 8u in the normal range.
double residual_of(const Rational& target, const Rational& query_target);

/// All of a game with a loss but its points.
DoubleGame rules_in_doubles(const games::Game& game, std::size_t points);
/// Empty when the game's numbers are out of range.
std::optional<DoubleGame> as_doubles(const games::Game& game);

/// Whether the channel, which is not that of the residuals, is 1 at a point with this label.
inline bool marks(const Channel& channel, games::Label label) {
  return (label == channel.label) == (channel.source == Channel::Source::in_class);
}
std::vector<double> channel_values(const DoubleGame& game, const Channel& channel);
Values exact_channel(const games::Game& game, const Channel& channel);
double largest_residual(const DoubleGame& game);

}  // namespace shapcert::algorithms
