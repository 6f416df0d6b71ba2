#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "algorithms/core/cost.hpp"
#include "algorithms/core/mean_coefficients.hpp"
#include "base/cancellation.hpp"

namespace shapcert::algorithms {

/// Visits every window in doubles. A `Window` enters and leaves points, and fills in the utilities
/// of those that it has with each later one. Sums are kept apart by depth, so that no term passes
/// through more than 2 (k - 1) n additions, and n more in a tied level.
template <class Window>
class DoubleWalk {
 public:
  DoubleWalk(Window window, const MeanCoefficients& means, const games::TiedLevels& ties)
      : window_(std::move(window)),
        coefficients_(means),
        ties_(ties),
        shared_(means.shared_by(ties)),
        n_(means.both_full.size() - 1),
        k_(means.both_short.size()),
        depths_(k_, {Row(n_), Row(n_), Row(n_), Row(shared_.size()), Row(shared_.size())}) {
    double subsets = 1;
    for (std::size_t h = k_; h <= n_; ++h) {
      coefficients_.both_full[h] /= subsets;
      coefficients_.out_full[h] /= subsets;
      subsets *= static_cast<double>(h + 1) / static_cast<double>(h + 1 - k_);
    }
    subsets = 1;
    for (std::size_t s = 1; s < k_; ++s) {
      subsets *= static_cast<double>(n_ + 1 - s) / static_cast<double>(s);
      coefficients_.both_short[s] /= subsets;
      coefficients_.out_short[s] /= subsets;
    }
    for (std::size_t r = 0; r < n_; ++r) level_.push_back(games::level_of(ties, r));
    for (const auto& level : ties) count_windows(level);
  }

  void add_values(double factor, std::vector<double>& values) {
    const Depth& all = depths_[0];
    double outside = extend(0, 0, 0, depths_[0]).outside;
    const auto alone = [&](std::size_t r) {
      outside += coefficients_.out_full[r + 1] * all.closed_at[r];
      const double inside = all.inside[r] + coefficients_.both_full[r + 1] * all.closed_at[r];
      values[r] += factor * (inside - outside);
    };
    const auto tied = [&](games::Level level) {
      const auto& of_one = shared_[level.first];
      double own = 0;
      double late = 0;
      for (std::size_t r = level.first; r < level.end(); ++r) {
        own += of_one.own_out * all.closed_at[r] + all.own_out[r];
        late += of_one.late * all.closed_at[r] + all.late[r];
      }
      outside += own;
      for (std::size_t r = level.first; r < level.end(); ++r)
        values[r] += factor * (all.inside[r] + of_one.own_both * all.closed_at[r] - outside);
      outside += late;
    };
    games::from_the_farthest(n_, ties_, alone, tied);
  }

 private:
  using Row = std::vector<double>;
  /// By point.
  struct Depth {
    Row utilities;
    Row inside;
    Row closed_at;  ///< The utilities of the full windows that it ends, as the only one of its
                    ///< level.
    Row own_out;    ///< Those of the others that it ends, times these two coefficients.
    Row late;
  };
  struct Totals {
    double inside = 0;  ///< For a point that is nearer than the level of the last entered one.
    double late = 0;    ///< So much less for a point of that level.
    double outside = 0;
  };

  /// From a level's masses to the coefficients of single windows.
  void count_windows(games::Level level) {
    const auto ways = [](std::size_t n, std::size_t k) {
      return binomial_estimate(static_cast<double>(n), static_cast<double>(k));
    };
    for (std::size_t t = k_ - std::min(k_ - 1, level.first); t <= std::min(k_, level.size); ++t) {
      auto& [both, own_both, own_out, late] = shared_[level.first + t - 1];
      const double windows = ways(level.first, k_ - t) * ways(level.size, t);
      for (double* coefficient : {&both, &own_both, &own_out, &late}) *coefficient /= windows;
    }
    std::fill_n(&coefficients_.both_full[level.first + 1], level.size, shared_[level.first].both);
  }

  /// Visits the windows that add points from `first` on to the `size` entered ones, of which `tied`
  /// are in the level of the last.
  Totals extend(std::size_t size, std::size_t first, std::size_t tied, Depth& parent) {
    Depth& depth = depths_[size];
    window_.fill(first, depth.utilities);
    const std::size_t level_end = size == 0 ? 0 : level_[first - 1].end();
    if (size + 1 == k_) return close(first, level_end, tied + 1, depth.utilities.data(), parent);
    Totals totals;
    for (std::size_t r = first; r < n_; ++r) {
      stop_if_cancelled();
      window_.enter(r);
      const Totals longer = extend(size + 1, r + 1, r < level_end ? tied + 1 : 1, depth);
      window_.leave(r);
      const double inside = coefficients_.both_short[size + 1] * depth.utilities[r] + longer.inside;
      depth.inside[r] += inside - longer.late;
      totals.inside += inside;
      if (r < level_end) totals.late += longer.late;
      totals.outside += coefficients_.out_short[size + 1] * depth.utilities[r] + longer.outside;
    }
    if (size == 0) return totals;
    for (Row Depth::*row : {&Depth::inside, &Depth::closed_at, &Depth::own_out, &Depth::late}) {
      for (std::size_t r = first; r < (depth.*row).size(); ++r)
        (parent.*row)[r] += std::exchange((depth.*row)[r], 0);
    }
    return totals;
  }

  /// The points before `level_end` are each the t-th of their level in the window.
  Totals close(std::size_t first, std::size_t level_end, std::size_t t, const double* utilities,
               Depth& parent) const {
    Totals totals;
    for (; first < level_end; ++first) {
      const auto& shared = shared_[level_[first].first + t - 1];
      const double u = utilities[first];
      totals.inside += shared.both * u;
      totals.late += shared.late * u;
      parent.inside[first] += shared.own_both * u;
      parent.own_out[first] += shared.own_out * u;
      parent.late[first] += shared.late * u;
    }
    const double* both = coefficients_.both_full.data() + 1;
    double* closed_at = parent.closed_at.data();
    const std::size_t n = n_;
    double inside = 0;
#pragma omp simd reduction(+ : inside)
    for (std::size_t r = first; r < n; ++r) {
      closed_at[r] += utilities[r];
      inside += both[r] * utilities[r];
    }
    totals.inside += inside;
    return totals;
  }

  Window window_;
  MeanCoefficients coefficients_;
  const games::TiedLevels& ties_;
  std::vector<LevelCoefficient<double>> shared_;
  std::size_t n_;
  std::size_t k_;
  std::vector<Depth> depths_;
  std::vector<games::Level> level_;  // By point.
};

}  // namespace shapcert::algorithms
