#include "valuation/queries/true_weights.hpp"

#include <algorithm>
#include <cmath>

#include "algorithms/core/double_game.hpp"
#include "algorithms/core/flint.hpp"
#include "base/cancellation.hpp"

namespace shapcert::valuation {
namespace {

using tables::Kernel;
using tables::shortest_decimal;
using tables::Surd;

/// A positive number, within a relative 2^-bits.
Rational approximate(const Surd& x, std::size_t bits) {
  for (std::size_t more = bits + 8;; more *= 2) {
    const auto [low, high] = x.enclose(more);
    if (low > 0 && high - low <= low >> bits) return low;
  }
}

/// With a power of two below, so that many of them have a short common denominator.
Rational shortened(const Rational& x, std::size_t bits) {
  const Rational unit = signed_power(2, binary_exponent(x) - static_cast<long>(bits) - 1);
  return round_nearest(x / unit) * unit;
}

}  // namespace

TrueWeights::TrueWeights(tables::Players& players, const Kernel& kernel)
    : players_(players),
      kernel_(kernel),
      floor_(shortest_decimal(kernel.floor)),
      first_(players.weights.infinite),
      known_(players.rows.size()),
      first_tied_(players.rows.size()) {
  for (std::size_t rank = first_; rank < first_tied_.size(); ++rank) {
    first_tied_[rank] = rank > first_ && players.tied[rank] != 0 ? first_tied_[rank - 1] : rank;
  }
  nearest_ = known(first_).distance;
}

const TrueWeights::Known& TrueWeights::known(std::size_t rank) {
  rank = first_tied_[rank];
  auto& entry = known_[rank];
  if (entry) return *entry;
  stop_if_cancelled();
  ++players_.fallbacks.exact;
  Known& row =
      entry.emplace(Known{players_.exact_distance(players_.rows[rank], rank), false, floor_ == 1});
  if (kernel_.name == Kernel::Name::gaussian) {
    // An exponential is never the floor itself, so this ends.
    for (std::size_t bits = 32; rank > first_ && !row.floored; bits *= 2) {
      const Rational weight = gaussian(row.distance, bits);
      row.floored = weight + (weight >> (bits - 1)) < floor_;
      if (weight - (weight >> (bits - 1)) > floor_) break;
    }
    return row;
  }
  row.distance = row.distance.plus(1, shortest_decimal(kernel_.offset.value_or(0)));
  if (kernel_.cap) {
    const Rational least = 1 / shortest_decimal(*kernel_.cap);
    row.capped = compare(row.distance, least) <= 0;
    if (row.capped) row.distance = least;
  }
  row.floored = row.floored || (rank > first_ && nearest_.plus(-floor_, row.distance).sign() <= 0);
  if (row.floored && rank > first_) row.distance = Surd().plus(1 / floor_, nearest_);
  return row;
}

/// Before the floor; 0 stands for anything far below the least floor.
Rational TrueWeights::gaussian(const Surd& distance, std::size_t bits) const {
  const Rational bandwidth = shortest_decimal(kernel_.bandwidth.value_or(1));
  const auto square = [](const Rational& x) { return x > 0 ? Rational(x * x) : Rational(0); };
  for (std::size_t more = bits + 16;; more *= 2) {
    const auto far = distance.enclose(more);
    const auto near = nearest_.enclose(more);
    const Rational least = (square(far.low) - square(near.high)) / bandwidth;
    const Rational most = (square(far.high) - square(near.low)) / bandwidth;
    if (least > 750) return 0;
    if (most - least > signed_power(2, -static_cast<long>(bits) - 2)) continue;
    const auto precision = static_cast<long>(bits) + 24;
    flint::Ball weight = flint::ball(-least, precision);
    arb_exp(weight, weight, precision);
    return shortened(flint::lower_bound(weight), bits + 2);
  }
}

Rational TrueWeights::at(std::size_t rank, std::size_t bits) {
  const Known& row = known(rank);
  if (&row == &known(first_) || row.capped) return 1;
  if (row.floored) return floor_;
  if (kernel_.name == Kernel::Name::gaussian) return gaussian(row.distance, bits);
  return shortened(approximate(nearest_, bits + 3) / approximate(row.distance, bits + 3), bits + 2);
}

std::optional<Rational> TrueWeights::ratio(std::size_t rank, std::size_t other) {
  const Known& a = known(rank);
  const Known& b = known(other);
  if (&a == &b) return 1;
  if (kernel_.name != Kernel::Name::gaussian) return b.distance.over(a.distance);
  // The exponentials of different algebraic numbers are independent (Lindemann-Weierstrass).
  const auto is_rational = [&](const Known& row) { return row.floored || &row == &known(first_); };
  if (!is_rational(a) || !is_rational(b)) return std::nullopt;
  return at(rank, 0) / at(other, 0);
}

void TrueWeights::replace(std::size_t bits) {
  const std::size_t n = players_.rows.size();
  auto& weights = players_.weights;
  weights.precise.assign(n, floor_);
  std::fill_n(weights.precise.begin(), first_, power(2, bits + 24));
  std::size_t rank = first_;
  for (; rank < n && !known(rank).floored; ++rank) {
    const bool same = rank > first_ && players_.tied[rank] != 0;
    weights.precise[rank] = same ? weights.precise[rank - 1] : at(rank, bits + 1);
    if (known(rank).capped) weights.capped = rank + 1;
  }
  weights.raised = weights.floored = n - rank;
  for (rank = first_; rank < n; ++rank) weights.by_rank[rank] = to_double(weights.precise[rank]);
  weights.error = std::ldexp(1, -static_cast<int>(std::min<std::size_t>(bits, 60))) +
                  4 * algorithms::unit_roundoff;
}

void refine_weights(tables::Players& players, const Kernel& kernel, const Rational& tolerance) {
  auto& weights = players.weights;
  if (std::isfinite(weights.error) && weights.error <= tolerance) return;
  TrueWeights(players, kernel).replace(static_cast<std::size_t>(2 - binary_exponent(tolerance)));
  if (weights.error <= tolerance) weights.precise.clear();
}

void raise_infinite_weights(tables::Weights& weights, const Rational& factor) {
  if (weights.infinite == 0) return;
  const std::size_t bits = bit_length(round_up(factor));
  constexpr std::size_t most_bits_in_doubles = 500;
  if (bits > most_bits_in_doubles && weights.precise.empty())
    weights.precise.assign(weights.by_rank.begin(), weights.by_rank.end());
  for (std::size_t rank = 0; rank < weights.infinite; ++rank) {
    weights.by_rank[rank] = std::ldexp(weights.by_rank[rank], static_cast<int>(bits));
    if (!weights.precise.empty()) weights.precise[rank] <<= bits;
  }
}

void round_weights(tables::Players& players, const Kernel& kernel, std::size_t bits, double least) {
  auto& weights = players.weights.by_rank;
  const double heaviest = weights.empty() ? 0 : *std::max_element(weights.begin(), weights.end());
  if (heaviest == 0) return;
  const bool given = players.weights.error == 0 || players.weights.infinite > 0;
  const double doubt = 2.01 * players.weights.error + 2 * algorithms::unit_roundoff;
  std::optional<TrueWeights> truth;
  const auto rounded_exactly = [&](std::size_t rank) -> Integer {
    if (given) return round_nearest((Rational(weights[rank]) << bits) / heaviest);
    if (!truth) truth.emplace(players, kernel);
    if (const auto exact = truth->ratio(rank, 0)) return round_nearest(*exact << bits);
    for (std::size_t more = bits + 64;; more *= 2) {
      const Rational x = truth->at(rank, more) << bits;
      Integer nearest = round_nearest(x + (x >> (more - 1)));
      if (nearest == round_nearest(x - (x >> (more - 1)))) return nearest;
    }
  };
  for (std::size_t rank = 0; rank < weights.size(); ++rank) {
    const double x = std::ldexp(weights[rank] / heaviest, static_cast<int>(bits));
    const bool is_clear = std::abs(x - std::floor(x) - 0.5) > x * doubt;
    weights[rank] = std::max(least, is_clear ? std::round(x) : rounded_exactly(rank).get_d());
  }
  players.weights.error = 0;
  players.weights.precise.clear();
}

}  // namespace shapcert::valuation
