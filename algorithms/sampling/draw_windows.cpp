#include <algorithm>
#include <cmath>
#include <numeric>

#include "algorithms/core/cost.hpp"
#include "algorithms/core/mean_coefficients.hpp"
#include "algorithms/sampling/draws.hpp"
#include "base/cancellation.hpp"

namespace shapcert::algorithms {
namespace {

/// The windows that have `size` of the first `pool` points and, if full, the one after them.
struct Stratum {
  std::size_t pool;
  std::size_t size;
  bool is_full;
  double mass;
  double count = 1;  // Of the windows that are taken.
  bool is_drawn = true;
  std::size_t pools = 1;  // Light ones share a draw with those that follow.
};

/// Of the full windows whose other members are among the first `pool` points.
double mass_after(const MeanCoefficients& coefficients, std::size_t pool) {
  return coefficients.out_full[pool + 1] * static_cast<double>(coefficients.out_short.size()) /
         static_cast<double>(pool + 1);
}

/// Pools never shrink from one stratum to the next.
std::vector<Stratum> strata_of(const DoubleGame& game, const MeanCoefficients& coefficients,
                               double heaviest) {
  const std::size_t n = coefficients.out_full.size() - 1;
  const std::size_t k = coefficients.out_short.size();
  std::vector<Stratum> strata;
  // In regression, small coalitions have the largest marginals, and their noise reaches every
  // point.
  const double far_emphasis = game.residuals.empty() ? 0 : 12;
  const auto weight_of = [&](std::size_t pool) {
    return heaviest / (1 + far_emphasis * static_cast<double>(pool) / static_cast<double>(n));
  };
  const auto add = [&](Stratum stratum) {
    if (stratum.mass == 0) return;
    const double share =
        stratum.is_full ? 1 : static_cast<double>(k) / static_cast<double>(stratum.size + 1);
    const double draws = std::ceil(stratum.mass * share / weight_of(stratum.pool));
    const double windows = std::round(
        binomial_estimate(static_cast<double>(stratum.pool), static_cast<double>(stratum.size)));
    const bool ends_in_tie = stratum.is_full && games::level_of(game.ties, stratum.pool).size > 1;
    stratum.is_drawn = stratum.pools > 1 || windows > draws || ends_in_tie;
    stratum.count = stratum.is_drawn ? draws : windows;
    strata.push_back(stratum);
  };
  for (std::size_t pool = k; pool < n;) {
    Stratum stratum{pool, k - 1, true, mass_after(coefficients, pool)};
    for (; ++pool < n && stratum.mass + mass_after(coefficients, pool) <= weight_of(stratum.pool);
         ++stratum.pools)
      stratum.mass += mass_after(coefficients, pool);
    add(stratum);
  }
  for (std::size_t size = 0; size < k; ++size) add({n, size, false, coefficients.out_short[size]});
  return strata;
}

std::size_t draw_pool(const MeanCoefficients& coefficients, const Stratum& stratum,
                      Random& random) {
  std::size_t pool = stratum.pool;
  if (stratum.pools == 1) return pool;
  double rest = random.uniform() * stratum.mass;
  for (; pool + 1 < stratum.pool + stratum.pools; ++pool) {
    rest -= mass_after(coefficients, pool);
    if (rest < 0) break;
  }
  return pool;
}

/// A draw whose last point is at the `place`-th of a tied level. The level is shuffled, as far as
/// any one point can tell: the window's own points are drawn from it, and each other point has the
/// right chance to come before the last.
void add_tied_draw(std::vector<std::uint32_t> members, games::Level level, std::size_t place,
                   double weight, Random& random, MarginalTally& tally) {
  const std::size_t t = std::erase_if(members, [&](std::size_t r) { return r >= level.first; }) + 1;
  const auto nearer = static_cast<long>(members.size());
  // Floyd's subset, and then one of it as the last.
  for (std::size_t size = level.size - t + 1; size <= level.size; ++size) {
    const auto drawn = static_cast<std::uint32_t>(level.first + random.below(size));
    const bool is_taken =
        std::find(members.begin() + nearer, members.end(), drawn) != members.end();
    members.push_back(is_taken ? static_cast<std::uint32_t>(level.first + size - 1) : drawn);
  }
  std::swap(members[nearer + random.below(t)], members.back());
  const std::size_t last = members.back();
  members.pop_back();
  const auto add = [&](std::size_t first, std::size_t end, double share) {
    if (first < end) tally.add({members, last, first, end, weight * share, true});
  };
  add(0, level.first, 1);
  if (place == t) return;
  // That chance is (place - t)/(size - t). A run from a random start gives it without a shuffle.
  const std::size_t needed = (place - t) * level.size;
  const std::size_t length = (needed + level.size - t - 1) / (level.size - t);
  const double share = static_cast<double>(needed) / static_cast<double>(length * (level.size - t));
  const std::size_t start = level.first + random.below(level.size);
  add(start, std::min(start + length, level.end()), share);
  if (start + length > level.end()) add(level.first, start + length - level.size, share);
}

/// Steps through the subsets in lexicographic order, and gives false after the last.
bool next_subset(std::vector<std::uint32_t>& subset, std::size_t pool) {
  for (std::size_t j = subset.size(); j-- > 0;) {
    if (subset[j] + subset.size() - j == pool) continue;
    std::iota(subset.begin() + static_cast<long>(j), subset.end(), subset[j] + 1);
    return true;
  }
  return false;
}

}  // namespace

void draw_windows(const DoubleGame& game, const games::ValueKind& value, double heaviest,
                  Random& random, MarginalTally& tally) {
  const MeanCoefficients coefficients(value, game.weights.size(), game.k);
  std::vector<std::uint32_t> shuffled(tally.sums.size());
  std::iota(shuffled.begin(), shuffled.end(), 0);
  for (const Stratum& stratum : strata_of(game, coefficients, heaviest)) {
    const auto take = [&](Members members, std::size_t pool) {
      stop_if_cancelled();
      const double weight = stratum.mass / stratum.count;
      if (const auto level = games::level_of(game.ties, pool); stratum.is_full && level.size > 1) {
        return add_tied_draw({members.begin(), members.end()}, level, pool + 1 - level.first,
                             weight, random, tally);
      }
      tally.add({members, stratum.is_full ? std::optional(pool) : std::nullopt, 0, pool, weight,
                 stratum.is_drawn});
    };
    tally.terms += stratum.count;
    tally.mass += stratum.mass;
    if (!stratum.is_drawn) {
      std::vector<std::uint32_t> subset(stratum.size);
      std::iota(subset.begin(), subset.end(), 0);
      do take(subset, stratum.pool);
      while (next_subset(subset, stratum.pool));
      continue;
    }
    for (auto left = static_cast<std::size_t>(stratum.count); left > 0; --left) {
      const std::size_t pool = draw_pool(coefficients, stratum, random);
      // The start of a shuffle is uniform whatever order the pool was left in.
      for (std::size_t j = 0; j < stratum.size; ++j)
        std::swap(shuffled[j], shuffled[j + random.below(pool - j)]);
      take(Members(shuffled).first(stratum.size), pool);
    }
  }
}

double draw_windows_steps(const DoubleGame& game, const games::ValueKind& value, double heaviest) {
  const MeanCoefficients coefficients(value, game.weights.size(), game.k);
  double steps = 0;
  for (const Stratum& stratum : strata_of(game, coefficients, heaviest))
    steps += stratum.count * static_cast<double>(40 + 15 * stratum.size + 2 * stratum.pool);
  return steps;
}

}  // namespace shapcert::algorithms
