#pragma once

#include <algorithm>
#include <vector>

#include "algorithms/exp_sum/lanes.hpp"
#include "base/cancellation.hpp"
#include "games/game.hpp"

namespace shapcert::algorithms {

/// Coefficients for counts of subsets, where MeanCoefficients has those for means.
template <class Scalar>
struct CountCoefficients {
  /// Those of the full windows with a horizon up to `skipped` are left at 0.
  template <class Means>
  CountCoefficients(const Means& means, std::size_t skipped)
      : both_full(means.both_full.size()),
        out_full(both_full),
        both_short(means.both_short),
        out_short(means.out_short) {
    const std::size_t n = both_full.size() - 1;
    const std::size_t k = both_short.size();
    const auto ratio = [](std::size_t above, std::size_t below) {
      return Scalar(static_cast<double>(above)) / Scalar(static_cast<double>(below));
    };
    Scalar share = 1;  // 1/C(h, K)
    for (std::size_t h = k + 1; h <= n; ++h) {
      share = share * ratio(h - k, h);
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
};

/// The channels of all rival classes in one pass, whose time does not grow with their number
/// (docs/theory/engines.md). As series in the size x, F is the product of 1 + g x over the points
/// so far. With rho = g x/(1 + g x), R_c sums t rho over class c, and the channels' sums of squares
/// are F H, where a point of class c adds rho t (t + 2 R_c) to H.
template <class Number, class Scalar>
class ClassPairs {
 public:
  ClassPairs(const std::vector<games::Label>& labels, games::Label query_label,
             const CountCoefficients<Scalar>& coefficients)
      : labels_(labels),
        query_label_(query_label),
        coefficients_(coefficients),
        n_(labels.size()),
        k_(coefficients.both_short.size()),
        checkpoints_((n_ / block + 2) * 2 * k_),
        history_((block + 1) * 2 * k_),
        gains_(n_ * k_),
        by_class_((*std::max_element(labels.begin(), labels.end()) + 1) * k_),
        backward_(2 * k_),
        scratch_(k_) {}

  /// Adds one group of nodes, each with its weight.
  template <class Sums>
  void add_to(const Decays<Number>& points, const Number& node_weights, Sums& sums) {
    std::fill(by_class_.begin(), by_class_.end(), Number());
    checkpoints_[0] = Scalar(1);
    const std::size_t blocks = (n_ - points.first + block - 1) / block;
    for (std::size_t b = 0; b < blocks; ++b) {
      for (std::size_t r = start(points, b); r < start(points, b + 1); ++r) find_gain(points, r);
      const Number* const last = replay(points, b);
      std::copy_n(last, 2 * k_, &checkpoints_[(b + 1) * 2 * k_]);
    }
    std::fill(by_class_.begin(), by_class_.end(), Number());
    sums.outside_gain.back() += lane_sum(node_weights * read_short(&checkpoints_[blocks * 2 * k_]));
    for (std::size_t b = blocks; b-- > 0;) {
      replay(points, b);
      const std::size_t begin = start(points, b);
      for (std::size_t r = start(points, b + 1); r-- > begin;) {
        Number closed{};
        const Number inside = retreat(points, r, &history_[(r - begin) * 2 * k_], closed);
        sums.inside[r] += lane_sum(node_weights * inside);
        sums.outside_gain[r] += lane_sum(node_weights * closed) * coefficients_.out_full[r + 1];
      }
    }
  }

 private:
  static constexpr std::size_t block = 32;

  [[nodiscard]] std::size_t start(const Decays<Number>& points, std::size_t b) const {
    return std::min(n_, points.first + b * block);
  }
  [[nodiscard]] bool is_rival(std::size_t r) const { return labels_[r] != query_label_; }

  /// Keeps the series t (t + 2 R_c) of point r, and adds the point to R_c.
  void find_gain(const Decays<Number>& points, std::size_t r) {
    if (!is_rival(r)) return;
    const Number g = points.decays[r];
    const Number t = points.exponents[r];
    Number* const sum = &by_class_[labels_[r] * k_];
    Number* const gain = &gains_[r * k_];
    gain[0] = t * t;
    Number term = t * g;
    for (std::size_t s = 1; s < k_; ++s, term = (Number() - g) * term) {
      gain[s] = (t + t) * sum[s];
      sum[s] += term;
    }
  }

  /// F and H before each rank of block b, into the history. Gives them after its last.
  const Number* replay(const Decays<Number>& points, std::size_t b) {
    stop_if_cancelled();
    Number* state = history_.data();
    std::copy_n(&checkpoints_[b * 2 * k_], 2 * k_, state);
    for (std::size_t r = start(points, b); r < start(points, b + 1); ++r, state += 2 * k_) {
      const Number g = points.decays[r];
      const Number* const gain = &gains_[r * k_];
      Number* const next = state + 2 * k_;
      next[0] = state[0];
      Number added{};
      for (std::size_t s = 1; s < k_; ++s) {
        added = g * (gain[s - 1] - added);
        next[s] = state[s] + g * state[s - 1];
        next[k_ + s] = state[k_ + s] + added;
      }
    }
    return state;
  }

  /// Starts the backward pass, and gives the short windows' part of Outside.
  Number read_short(const Number* last) {
    std::fill(backward_.begin(), backward_.end(), Number());
    Number outside{};
    for (std::size_t s = 1; s < k_; ++s) {
      Number squares{};
      for (std::size_t j = 1; j <= s; ++j) {
        squares += last[s - j] * last[k_ + j];
        backward_[s - j] += last[k_ + j] * coefficients_.both_short[s];
        backward_[k_ + j] += last[s - j] * coefficients_.both_short[s];
      }
      outside += squares * coefficients_.out_short[s];
    }
    return outside;
  }

  /// Takes the gradients in F, H and R_c back over point r. Its Inside is g times that in g.
  Number retreat(const Decays<Number>& points, std::size_t r, const Number* before,
                 Number& closed) {
    const Number g = points.decays[r];
    const Number t = is_rival(r) ? points.exponents[r] : Number();
    const Number* const gain = &gains_[r * k_];
    Number* const of_f = backward_.data();
    Number* const of_h = of_f + k_;
    Number* const of_sum = &by_class_[labels_[r] * k_];
    const Number closing = g * coefficients_.both_full[r + 1];

    // g d(rho)/dg is rho (1 - rho), so the same recurrence runs twice.
    Number inside{};
    Number through{};  // The gradient in the gain's coefficient s - 1, by way of H.
    Number twice{};
    Number sum_through{};
    Number sum_twice{};
    scratch_[k_ - 1] = Number();
    for (std::size_t s = k_ - 1; s > 0; --s) {
      through = g * (of_h[s] - through);
      twice = g * (scratch_[s] - twice);
      scratch_[s - 1] = through;
      inside += gain[s - 1] * (through - twice) + of_f[s] * (g * before[s - 1]);
      sum_twice = g * (sum_through - sum_twice);
      sum_through = g * (of_sum[s] - sum_through);
    }
    inside += t * (sum_through - sum_twice);

    for (std::size_t s = 0; s < k_; ++s) {
      const Number squares = before[k_ + s] + gain[s];
      const Number partner = closing * before[k_ - 1 - s];
      closed += before[k_ - 1 - s] * squares;
      of_h[s] += partner;
      of_sum[s] += (t + t) * (partner + scratch_[s]);
    }
    for (std::size_t s = 1; s < k_; ++s) {
      const Number squares = before[2 * k_ - 1 - s] + gain[k_ - 1 - s];
      of_f[s] += closing * squares + (s + 1 < k_ ? g * of_f[s + 1] : Number());
    }
    inside += closing * closed;
    closed = g * closed;
    return inside;
  }

  const std::vector<games::Label>& labels_;
  games::Label query_label_;
  const CountCoefficients<Scalar>& coefficients_;
  std::size_t n_;
  std::size_t k_;
  std::vector<Number> checkpoints_;  // F and H, before each block.
  std::vector<Number> history_;
  std::vector<Number> gains_;     // 0 for the query's class.
  std::vector<Number> by_class_;  // R_c on the way forward, and its gradient on the way back.
  std::vector<Number> backward_;
  std::vector<Number> scratch_;
};

}  // namespace shapcert::algorithms
