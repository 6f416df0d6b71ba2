#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "algorithms/exp_sum/count_coefficients.hpp"
#include "algorithms/exp_sum/kernel/lanes.hpp"
#include "base/cancellation.hpp"
#include "games/game.hpp"

namespace shapcert::algorithms {

/// The classes of each tied level, listed from its first rank on.
struct LevelClasses {
  struct Entry {
    games::Label label = 0;
    std::uint32_t count = 0;  ///< 0 after the last of a level.
  };

  LevelClasses(const std::vector<games::Label>& labels, const games::TiedLevels& ties,
               std::size_t classes)
      : entries(ties.empty() ? 0 : labels.size()), entry_of(entries.size()) {
    std::vector<std::size_t> place(classes, SIZE_MAX);
    for (const auto& level : ties) {
      std::size_t next = level.first;
      for (std::size_t r = level.first; r < level.end(); ++r) {
        std::size_t& at = place[labels[r]];
        if (at < level.first || at >= next) at = next++;
        entries[at] = {labels[r], entries[at].count + 1};
        entry_of[r] = static_cast<std::uint32_t>(at);
      }
    }
  }

  std::vector<Entry> entries;
  std::vector<std::uint32_t> entry_of;  ///< By rank. An entry is never after its points.
};

/// The channels of all rival classes in one pass, whose time does not grow with their number
/// (docs/theory/engines.md). As series in the size x, F is the product of 1 + g x over the points
/// so far. With rho = g x/(1 + g x), R_c sums t rho over class c, and the channels' sums of squares
/// are F H, where a point of class c adds rho t (t + 2 R_c) to H. A tied level is one step
/// (docs/theory/ties.md).
template <class Number, class Scalar>
class ClassPairs {
 public:
  ClassPairs(const std::vector<games::Label>& labels, games::Label query_label,
             const Steps<Scalar>& steps, const CountCoefficients<Scalar>& coefficients)
      : labels_(labels),
        query_label_(query_label),
        steps_(steps),
        coefficients_(coefficients),
        k_(coefficients.both_short.size()),
        checkpoints_((labels.size() / block + 2) * 2 * k_),
        history_((block + 1) * 2 * k_),
        gains_(labels.size() * k_),
        by_class_((*std::max_element(labels.begin(), labels.end()) + 1) * k_),
        backward_(2 * k_),
        scratch_(k_),
        classes_(labels, steps.ties, by_class_.size() / k_),
        level_(k_) {}

  /// Adds one group of nodes, each with its weight. `points` are by step, and `sums` by rank.
  template <class Sums>
  void add_to(const Decays<Number>& points, const Number& node_weights, Sums& sums) {
    std::fill(by_class_.begin(), by_class_.end(), Number());
    checkpoints_[0] = Scalar(1);
    const std::size_t blocks = (points.decays.size() - points.first + block - 1) / block;
    for (std::size_t b = 0; b < blocks; ++b) {
      for (std::size_t step = start(points, b); step < start(points, b + 1); ++step)
        find_gains(points, step);
      const Number* const last = replay(points, b);
      std::copy_n(last, 2 * k_, &checkpoints_[(b + 1) * 2 * k_]);
    }
    std::fill(by_class_.begin(), by_class_.end(), Number());
    sums.outside_gain.back() += lane_sum(node_weights * read_short(&checkpoints_[blocks * 2 * k_]));
    for (std::size_t b = blocks; b-- > 0;) {
      replay(points, b);
      const std::size_t begin = start(points, b);
      for (std::size_t step = start(points, b + 1); step-- > begin;) {
        const Number* const before = &history_[(step - begin) * 2 * k_];
        if (steps_.is_tied(step)) {
          retreat_level(points, step, before, node_weights, sums);
          continue;
        }
        const std::size_t r = steps_.start(step);
        Number closed{};
        const Number inside =
            retreat(points.decays[step], points.exponents[step], r, before, closed);
        sums.inside[r] += lane_sum(node_weights * inside);
        sums.outside_gain[r] += lane_sum(node_weights * closed) * coefficients_.out_full[r + 1];
      }
    }
  }

  /// After the last group. Until then a level's Insides are those of its classes.
  template <class Sums>
  void finish(Sums& sums) const {
    for (const auto& level : steps_.ties) {
      for (std::size_t r = level.end(); r-- > level.first;)
        sums.inside[r] = sums.inside[classes_.entry_of[r]];
    }
  }

 private:
  static constexpr std::size_t block = 32;

  /// Series in the size, of the level that was entered last.
  struct LevelSeries {
    explicit LevelSeries(std::size_t k) : powers(k + 1), gains(k), of_gain(k), in_gain(k) {}

    std::vector<Number> powers;   ///< g^s, which is rho's coefficient but for its sign.
    std::vector<Number> gains;    ///< The sum over its points.
    Number pairs{};               ///< t^2 times its ordered pairs of one rival class.
    std::vector<Number> of_gain;  ///< The gradient in one point's gain.
    std::vector<Number> in_gain;  ///< What that gain is multiplied by in the point's own Inside.

    [[nodiscard]] Number rho(std::size_t s) const {
      return s % 2 == 1 ? powers[s] : Number() - powers[s];
    }
  };

  [[nodiscard]] std::size_t start(const Decays<Number>& points, std::size_t b) const {
    return std::min(points.decays.size(), points.first + b * block);
  }
  [[nodiscard]] bool is_rival(std::size_t r) const { return labels_[r] != query_label_; }
  static Scalar real(std::size_t count) { return static_cast<double>(static_cast<long>(count)); }

  /// Visits the place, the label and the count of each class of a level.
  template <class Visit>
  void for_each_class(games::Level level, const Visit& visit) const {
    for (std::size_t at = level.first; at < level.end() && classes_.entries[at].count > 0; ++at)
      visit(at, classes_.entries[at].label, std::size_t{classes_.entries[at].count});
  }

  /// Keeps the series t (t + 2 R_c) for each class of the step, and adds its points to R_c.
  void find_gains(const Decays<Number>& points, std::size_t step) {
    const Number g = points.decays[step];
    const Number t = points.exponents[step];
    const auto find = [&](std::size_t at, games::Label label, std::size_t count) {
      if (label == query_label_) return;
      Number* const sum = &by_class_[label * k_];
      Number* const gain = &gains_[at * k_];
      gain[0] = t * t;
      Number term = count == 1 ? t * g : t * g * real(count);
      for (std::size_t s = 1; s < k_; ++s, term = (Number() - g) * term) {
        gain[s] = (t + t) * sum[s];
        sum[s] += term;
      }
    };
    const games::Level level = steps_.level(step);
    if (level.size == 1) return find(level.first, labels_[level.first], 1);
    for_each_class(level, find);
  }

  void enter_level(const Decays<Number>& points, std::size_t step) {
    level_.powers[0] = Scalar(1);
    for (std::size_t s = 1; s <= k_; ++s)
      level_.powers[s] = level_.powers[s - 1] * points.decays[step];
    std::fill(level_.gains.begin(), level_.gains.end(), Number());
    std::size_t pairs = 0;
    for_each_class(steps_.level(step), [&](std::size_t at, games::Label label, std::size_t count) {
      if (label == query_label_) return;
      pairs += count * (count - 1);
      for (std::size_t s = 0; s < k_; ++s) level_.gains[s] += gains_[at * k_ + s] * real(count);
    });
    level_.pairs = points.exponents[step] * points.exponents[step] * real(pairs);
  }

  /// F and H before each step of block b, into the history. Gives them after its last.
  const Number* replay(const Decays<Number>& points, std::size_t b) {
    stop_if_cancelled();
    Number* state = history_.data();
    std::copy_n(&checkpoints_[b * 2 * k_], 2 * k_, state);
    for (std::size_t step = start(points, b); step < start(points, b + 1);
         ++step, state += 2 * k_) {
      const Number g = points.decays[step];
      const games::Level level = steps_.level(step);
      const Number* gain = &gains_[level.first * k_];
      Number* const next = state + 2 * k_;
      next[0] = state[0];
      Number added{};
      if (level.size == 1) {
        for (std::size_t s = 1; s < k_; ++s) {
          added = g * (gain[s - 1] - added);
          next[s] = state[s] + g * state[s - 1];
          next[k_ + s] = state[k_ + s] + added;
        }
        continue;
      }
      enter_level(points, step);
      for (std::size_t s = 1; s < k_; ++s) {
        if (s > 1) added = added - level_.pairs * level_.rho(s - 1);
        added = g * (level_.gains[s - 1] - added);
        next[k_ + s] = state[k_ + s] + added;
        next[s] = state[s];
      }
      for (std::size_t t = 1; t < k_ && t <= level.size; ++t) {
        const Number factor = level_.powers[t] * coefficients_.tied[level.first + t - 1].ways;
        for (std::size_t s = t; s < k_; ++s) next[s] += factor * state[s - t];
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
  Number retreat(Number g, Number exponent, std::size_t r, const Number* before, Number& closed) {
    const Number t = is_rival(r) ? exponent : Number();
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

  /// What all points of a level have in their Inside, and what each pair of one rival class adds.
  struct LevelInside {
    Number common{};
    Number pair{};  ///< Over 2 t^2.
  };

  /// Takes the gradients in F and H back over the level, for the windows that end later.
  LevelInside pass_level(Number g, games::Level level, const Number* before) {
    Number* const of_f = backward_.data();
    const Number* const of_h = of_f + k_;
    LevelInside inside;
    Number twice{};
    level_.of_gain[k_ - 1] = level_.in_gain[k_ - 1] = Number();
    for (std::size_t s = k_ - 1; s > 0; --s) {
      twice = g * (level_.of_gain[s] - twice);
      level_.of_gain[s - 1] = g * (of_h[s] - level_.of_gain[s]);
      level_.in_gain[s - 1] = level_.of_gain[s - 1] - twice;
      if (s > 1) inside.pair += level_.rho(s - 1) * level_.in_gain[s - 1];
    }
    for (std::size_t s = 0; s + 1 < k_; ++s) {
      for (std::size_t t = 1; s + t < k_ && t <= level.size; ++t) {
        const auto& counts = coefficients_.tied[level.first + t - 1];
        const Number joined = level_.powers[t] * counts.ways * of_f[s + t];
        inside.common += joined * before[s] * counts.one;
        of_f[s] += joined;
      }
    }
    return inside;
  }

  /// The windows that end in the level. Gives their Outside, for its own points and for nearer
  /// ones.
  std::pair<Number, Number> close_level(games::Level level, const Number* before,
                                        LevelInside& inside) {
    Number* const of_f = backward_.data();
    Number* const of_h = of_f + k_;
    std::pair<Number, Number> outside{};
    for (std::size_t t = 1; t <= std::min(k_, level.size); ++t) {
      const auto& counts = coefficients_.tied[level.first + t - 1];
      const std::size_t rest = k_ - t;
      const Number both = level_.powers[t] * counts.coefficient.both;
      const Number own = level_.powers[t] * counts.coefficient.own_both;
      Number nearer{};
      Number mixed{};
      for (std::size_t s = 0; s <= rest; ++s) {
        const Number f = before[rest - s];
        nearer += f * before[k_ + s];
        mixed += f * level_.gains[s];
        of_f[rest - s] += both * (before[k_ + s] + level_.gains[s] * counts.one);
        of_h[s] += both * f;
        level_.of_gain[s] += both * f * counts.one;
        level_.in_gain[s] += own * f * counts.only_one;
      }
      of_f[rest] += both * level_.pairs * counts.two;
      const Number pairs = level_.pairs * before[rest];
      inside.common += own * (nearer * counts.one + mixed * counts.two + pairs * counts.three);
      inside.pair += own * before[rest] * counts.only_two;
      const Number closed = level_.powers[t] * (nearer + mixed * counts.one + pairs * counts.two);
      outside.first += closed * counts.coefficient.own_out;
      outside.second += closed * counts.coefficient.late;
    }
    return outside;
  }

  template <class Sums>
  void retreat_level(const Decays<Number>& points, std::size_t step, const Number* before,
                     const Number& node_weights, Sums& sums) {
    const games::Level level = steps_.level(step);
    const Number t = points.exponents[step];
    enter_level(points, step);
    LevelInside shared = pass_level(points.decays[step], level, before);
    const auto [own, late] = close_level(level, before, shared);
    sums.outside_gain[level.end() - 1] += lane_sum(node_weights * own);
    if (level.first > 0) sums.outside_gain[level.first - 1] += lane_sum(node_weights * late);
    for_each_class(level, [&](std::size_t at, games::Label label, std::size_t count) {
      Number inside = shared.common;
      Number* const of_sum = &by_class_[label * k_];
      if (label != query_label_) {
        inside += shared.pair * t * t * real(2 * (count - 1));
        for (std::size_t s = 0; s < k_; ++s) {
          inside +=
              gains_[at * k_ + s] * level_.in_gain[s] + t * level_.rho(s) * real(s) * of_sum[s];
          of_sum[s] += t * real(2 * count) * level_.of_gain[s];
        }
      }
      sums.inside[at] += lane_sum(node_weights * inside);
    });
  }

  const std::vector<games::Label>& labels_;
  games::Label query_label_;
  const Steps<Scalar>& steps_;
  const CountCoefficients<Scalar>& coefficients_;
  std::size_t k_;
  std::vector<Number> checkpoints_;  // F and H, before each block.
  std::vector<Number> history_;
  std::vector<Number> gains_;     // 0 for the query's class.
  std::vector<Number> by_class_;  // R_c on the way forward, and its gradient on the way back.
  std::vector<Number> backward_;
  std::vector<Number> scratch_;
  LevelClasses classes_;
  LevelSeries level_;
};

}  // namespace shapcert::algorithms
