#include "algorithms/closed_forms/jia.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "algorithms/core/coefficients.hpp"
#include "algorithms/core/double_game.hpp"
#include "base/cancellation.hpp"
#include "base/floating_point.hpp"

namespace shapcert::algorithms {
namespace {

/// `step(change, point)` is change/max(rank, K). A level takes part with its mean agreement, and
/// its points lie about that value in proportion to their own (docs/theory/ties.md).
template <class Number, class Step>
std::vector<Number> match_recursion(const std::vector<games::Label>& labels,
                                    games::Label query_label, const games::TiedLevels& ties,
                                    const Step& step) {
  std::vector<Number> values(labels.size());
  const auto agrees = [&](std::size_t point) {
    return static_cast<int>(labels[point] == query_label);
  };
  Number value = 0;
  Number next = 0;
  const auto alone = [&](std::size_t point) {
    const Number own = agrees(point);
    values[point] = value += step(own - std::exchange(next, own), point);
  };
  const auto tied = [&](games::Level level) {
    const std::size_t last = level.end() - 1;
    const auto size = static_cast<int>(level.size);
    int agreeing = agrees(last);
    Number slope = 0;
    for (std::size_t point = level.first; point < last; ++point) {
      agreeing += agrees(point);
      slope += step(1, point);
    }
    slope /= size - 1;
    const Number mean = Number(agreeing) / size;
    value += step(mean - std::exchange(next, mean), last);
    const std::array<Number, 2> by_agreement{value - mean * slope, value + (1 - mean) * slope};
    for (std::size_t point = level.first; point <= last; ++point)
      values[point] = by_agreement[agrees(point)];
  };
  games::from_the_farthest(labels.size(), ties, alone, tied);
  return values;
}

}  // namespace

using games::Game;

Values match_shapley(const Game& game, const Integer& grid) {
  return match_recursion<Rational>(game.labels, game.query_label, games::tied_levels(game.levels),
                                   [&](const Rational& change, std::size_t point) {
                                     stop_if_cancelled();
                                     return on_grid(change / std::max(point + 1, game.k), grid);
                                   });
}

MatchInDoubles::MatchInDoubles(std::size_t points, std::size_t k) : steps_(points) {
  const StandardFloatingPoint mode;
  double total = 0;
  for (std::size_t r = 0; r < points; ++r)
    total += steps_[r] = 1 / static_cast<double>(std::max(r + 1, k));
  // The signs alternate, so no value is larger than its rank's step. Each step and each value is
  // rounded once, and a value once more when it is printed.
  error_ = 1.005 * unit_roundoff * (2 * total + steps_.at(0));
  // With ties the means are rounded too, and a slope adds up the steps of its level.
  tied_error_ = 1.005 * unit_roundoff * (9 * total + 5 * steps_.at(0));
}

Enclosures MatchInDoubles::operator()(const DoubleGame& game) const {
  const StandardFloatingPoint mode;
  const auto step = [steps = steps_.data()](double change, std::size_t point) {
    return change * steps[point];
  };
  return {match_recursion<double>(game.labels, game.query_label, game.ties, step),
          {},
          game.ties.empty() ? error_ : tied_error_};
}

Values threshold_shapley(const Game& game, const Integer& grid) {
  // Joining s >= 1 others moves their share by (z - share)/(s + 1), and on average their share is
  // that of all the other points.
  const std::size_t n = game.size();
  FractionSum harmonic;
  for (std::size_t s = 1; s < n; ++s) harmonic.add(on_grid(fraction(1, s + 1), grid));
  const Rational later = harmonic.total();
  const long agreeing = std::count(game.labels.begin(), game.labels.end(), game.query_label);
  const auto value_of = [&](int z) {
    const Rational others = n == 1 ? Rational(0) : fraction(agreeing - z, n - 1);
    return on_grid((z - game.default_probability(game.query_label) + (z - others) * later) / n,
                   grid);
  };
  const Values by_agreement{value_of(0), value_of(1)};
  Values values;
  values.reserve(n);
  for (std::size_t r = 0; r < n; ++r) values.push_back(by_agreement[game.agrees(r) ? 1 : 0]);
  return values;
}

}  // namespace shapcert::algorithms
