#pragma once

#include <algorithm>
#include <vector>

#include "algorithms/exp_sum/kernel/steps.hpp"

namespace shapcert::algorithms {

/// For the t-subsets of a tied level of b points.
template <class Scalar>
struct LevelCounts {
  Scalar ways = 0;  ///< C(b, t)
  /// The shares of them that hold one given point, two, and three,
  Scalar one = 0, two = 0, three = 0;
  Scalar only_one = 0, only_two = 0;          ///< and `one` less `two`, and `two` less `three`.
  LevelCoefficient<Scalar> coefficient = {};  ///< Times `ways`.
};

/// Coefficients for counts of subsets, where MeanCoefficients has those for means.
template <class Scalar>
struct CountCoefficients {
  /// Those of the full windows with a horizon up to `skipped` are left at 0.
  template <class Means>
  CountCoefficients(const Means& means, const Steps<Scalar>& steps, std::size_t skipped)
      : both_full(means.both_full.size()),
        out_full(both_full),
        both_short(means.both_short),
        out_short(means.out_short),
        tied(steps.masses.size()) {
    const std::size_t n = both_full.size() - 1;
    const std::size_t k = both_short.size();
    auto level = steps.ties.begin();
    Scalar share = 1;  // 1/C(h, K)
    for (std::size_t h = k + 1; h <= n; ++h) {
      share = share * ratio(h - k, h);
      for (; level != steps.ties.end() && level->first <= h; ++level)
        count(*level, steps, share, level->first >= skipped);
      if (h <= skipped) continue;
      both_full[h] = means.both_full[h] * share;
      out_full[h] = means.out_full[h] * share;
    }
    share = 1;
    for (std::size_t s = 1; s < k; ++s) {
      share = share * ratio(s, n - s + 1);
      both_short[s] = both_short[s] * share;
      out_short[s] = out_short[s] * share;
    }
  }

  std::vector<Scalar> both_full, out_full, both_short, out_short;
  std::vector<LevelCounts<Scalar>> tied;  ///< For t points of a level, at its t-th point.

 private:
  static Scalar ratio(std::size_t above, std::size_t below) {
    return Scalar(static_cast<double>(above)) /
           Scalar(static_cast<double>(std::max<std::size_t>(below, 1)));
  }

  /// `share` is 1/C(a, K), for a level after a points.
  void count(games::Level level, const Steps<Scalar>& steps, Scalar share, bool closes) {
    const auto [a, b] = level;
    const std::size_t k = both_short.size();
    Scalar ways = 1;
    for (std::size_t t = 1; t <= std::min(b, k); ++t) {
      ways = ways * ratio(b - t + 1, t);
      const Scalar one = ratio(t, b);
      const Scalar two = one * ratio(t - 1, b - 1);
      tied[a + t - 1] = {ways,
                         one,
                         two,
                         t > 2 ? two * ratio(t - 2, b - 2) : Scalar(0),
                         one * ratio(b - t, b - 1),
                         b > 2 ? two * ratio(b - t, b - 2) : two};
      if (!closes) continue;
      share = share * ratio(a + t - k, k - t + 1);
      const auto& mass = steps.masses[a + t - 1];
      tied[a + t - 1].coefficient = {mass.both * share, mass.own_both * share, mass.own_out * share,
                                     mass.late * share};
    }
  }
};

}  // namespace shapcert::algorithms
