#include <algorithm>
#include <array>
#include <bit>
#include <cfloat>
#include <cmath>
#include <numbers>

#include "data/neighbours/kernel.hpp"
#include "data/neighbours/measure.hpp"

namespace shapcert::tables {
namespace {

/// With at most 2^22 others of weight 1, such a row leaves them u of a window.
constexpr double infinite_weight = 0x1p75;

constexpr auto decay_series = [] {
  std::array<double, 14> series{};
  const Wide ln2 = Wide::scaled(false, 0xB17217F7D1CF79ACU, -64);
  Wide term = 1;
  for (std::size_t j = 0; j < series.size(); term *= -ln2 / ++j)
    series[j] = static_cast<double>(term);
  return series;
}();

/// exp(-t) for 0 <= t <= 700, within 6 + 2 t roundings. No library states a bound for its own.
inline double decay(double t) {
  const double z = t * std::numbers::log2e;
  const double shifted = z + 0x1.8p52;
  const double rest = z - (shifted - 0x1.8p52);
  double series = decay_series.back();
#pragma GCC unroll 13
  for (int j = 12; j >= 0; --j) series = series * rest + decay_series[j];
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(series) -
                               (std::bit_cast<std::uint64_t>(shifted) << 52U));
}

/// A quantity with a bound on its error. The bound is not a number where a step has overflowed.
struct Bounded {
  double value;
  double error;
};

/// t of the weight exp(-t).
class GaussianExponent {
 public:
  GaussianExponent(const Kernel& kernel, Bounded nearest)
      : scale_(1 / std::sqrt(kernel.bandwidth.value_or(1))),
        nearest_(nearest.value * scale_),
        shared_(square_error(nearest)),
        limit_(0.001 - std::log(kernel.floor)) {}

  Bounded operator()(Bounded distance) const {
    const double d = distance.value * scale_;
    const double t = (d - nearest_) * (d + nearest_);
    return {t, square_error(distance) + shared_ + 10 * roundoff * std::abs(t)};
  }
  [[nodiscard]] bool is_floored(Bounded t) const { return t.value - t.error > limit_; }

 private:
  [[nodiscard]] double square_error(Bounded distance) const {
    const double error = (distance.error + roundoff * distance.value) * scale_;
    return error * (2 * distance.value * scale_ + error);
  }

  double scale_;
  double nearest_;
  double shared_;
  double limit_;
};

/// What an inverse-distance weight divides by, with its relative error.
class Divisor {
 public:
  explicit Divisor(const Kernel& kernel)
      : offset_(kernel.offset.value_or(0)), least_(kernel.cap ? 1 / *kernel.cap : 0) {}

  Bounded operator()(Bounded distance) const {
    const double divisor =
        std::clamp(distance.value + offset_, std::max(least_, DBL_TRUE_MIN), DBL_MAX);
    const bool in_range = divisor > 0x1p-1000 && divisor < 0x1p1000;
    return {divisor, in_range ? (is_capped(distance) ? 0 : distance.error / divisor) + 3 * roundoff
                              : INFINITY};
  }
  [[nodiscard]] bool is_capped(Bounded distance) const {
    return (distance.value + distance.error + offset_) * (1 + 0x1p-40) < least_;
  }

 private:
  double offset_;
  double least_;
};

Bounded distance_at(const Ranking& ranking, std::size_t rank) {
  return {ranking.distances[rank], ranking.errors[rank]};
}

/// The larger, or infinity for an error that is not small or not a number.
double worse(double known, double error) {
  return error < 1e-3 ? std::max(known, error) : INFINITY;
}

void weigh_gaussian(const Kernel& kernel, const Ranking& ranking, Weights& weights) {
  const GaussianExponent exponent(kernel, distance_at(ranking, 0));
  double* const found = weights.by_rank.data();
  std::size_t count = 0;
  double error = 0;
  for (const std::size_t n = weights.by_rank.size(); count < n; ++count) {
    const Bounded t = exponent(distance_at(ranking, count));
    if (exponent.is_floored(t)) break;
    found[count] = t.value > 0 ? std::min(t.value, 700.0) : 0;
    if (!(t.error <= error)) error = worse(error, t.error);
  }
  weights.error = error;
  weights.floored = weights.by_rank.size() - count;
#pragma omp simd
  for (std::size_t r = 0; r < count; ++r) found[r] = decay(found[r]);
}

void weigh_inverse(const Kernel& kernel, const Ranking& ranking, Weights& weights) {
  const Divisor divisor(kernel);
  const std::size_t n = weights.by_rank.size();
  const Bounded nearest = divisor(distance_at(ranking, weights.infinite));
  for (std::size_t r = weights.infinite; r < n && weights.floored == 0; ++r) {
    const Bounded own = divisor(distance_at(ranking, r));
    const double error = nearest.error + own.error;
    weights.by_rank[r] = nearest.value / own.value;
    if (divisor.is_capped(distance_at(ranking, r))) weights.capped = r + 1;
    if (error < 1e-3 && 1.01 * weights.by_rank[r] < kernel.floor) weights.floored = n - r;
    if (weights.floored == 0) weights.error = worse(weights.error, error);
  }
}

}  // namespace

bool has_pole(const Kernel& kernel) {
  return kernel.name == Kernel::Name::inverse_distance && kernel.offset.value_or(0) == 0 &&
         !kernel.cap;
}

Weights weigh(const Kernel& kernel, const Ranking& ranking, std::size_t infinite) {
  const std::size_t n = ranking.rows.size();
  if (kernel.name == Kernel::Name::uniform || infinite == n) return {std::vector<double>(n, 1)};
  Weights weights{.by_rank = std::vector<double>(n), .infinite = infinite};
  std::fill_n(weights.by_rank.begin(), infinite, infinite_weight);
  (kernel.name == Kernel::Name::gaussian ? weigh_gaussian : weigh_inverse)(kernel, ranking,
                                                                           weights);
  weights.error = 1.01 * weights.error + 10 * roundoff;
  for (std::size_t r = infinite; r < n; ++r) {
    double& weight = weights.by_rank[r];
    if (r > infinite && !ranking.tied.empty() && ranking.tied[r] != 0)
      weight = weights.by_rank[r - 1];
    if (r < weights.capped) weight = 1;
  }
  for (double& weight : weights.by_rank) {
    if (weight >= kernel.floor) continue;
    weight = kernel.floor;
    ++weights.raised;
  }
  return weights;
}

std::vector<std::size_t> blurred_ranks(const Kernel& kernel, const Ranking& ranking,
                                       std::size_t infinite, double tolerance) {
  const GaussianExponent exponent(kernel, distance_at(ranking, 0));
  const Divisor divisor(kernel);
  const bool gaussian = kernel.name == Kernel::Name::gaussian;
  std::vector<std::size_t> ranks{infinite};
  for (std::size_t rank = infinite + 1; rank < ranking.rows.size(); ++rank) {
    const Bounded found =
        gaussian ? exponent(distance_at(ranking, rank)) : divisor(distance_at(ranking, rank));
    if (gaussian && exponent.is_floored(found)) break;
    if (!(found.error <= tolerance / 2)) ranks.push_back(rank);
  }
  return ranks;
}

}  // namespace shapcert::tables
