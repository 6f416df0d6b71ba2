#include "algorithms/closed_forms/jia.hpp"

#include <algorithm>
#include <cmath>

#include "algorithms/core/coefficients.hpp"
#include "algorithms/core/double_game.hpp"
#include "base/cancellation.hpp"
#include "base/floating_point.hpp"

namespace shapcert::algorithms {

using games::Game;

Values match_shapley(const Game& game, const Integer& grid) {
  Values values(game.size());
  Rational value;
  int next_agrees = 0;
  for (std::size_t rank = game.size(); rank > 0; --rank) {
    stop_if_cancelled();
    const int agrees = game.agrees(rank - 1) ? 1 : 0;
    value += on_grid(fraction(agrees - std::exchange(next_agrees, agrees), std::max(rank, game.k)),
                     grid);
    values[rank - 1] = value;
  }
  return values;
}

Enclosures match_shapley_in_doubles(const std::vector<games::Label>& labels,
                                    games::Label query_label, std::size_t k) {
  const StandardFloatingPoint mode;
  Enclosures result{std::vector<double>(labels.size()), std::vector<double>(labels.size())};
  double value = 0;
  double rounded = 0;  // The sum of every result so far, each of which was rounded once.
  int next_agrees = 0;
  for (std::size_t rank = labels.size(); rank > 0; --rank) {
    const int agrees = static_cast<int>(labels[rank - 1] == query_label);
    const double term =
        (agrees - std::exchange(next_agrees, agrees)) / static_cast<double>(std::max(rank, k));
    value += term;
    rounded += std::abs(term) + std::abs(value);
    result.values[rank - 1] = value;
    result.errors[rank - 1] = 1.001 * unit_roundoff * (rounded + std::abs(value));
  }
  return result;
}

bool is_threshold_game(const Game& game) {
  return game.is_threshold(game.size(), game.has_equal_weights());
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
