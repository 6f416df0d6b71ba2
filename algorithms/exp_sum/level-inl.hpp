// A level of tied points as one step of exp-sum (docs/theory/ties.md). Highway includes this file
// once for each SIMD target.
#if defined(SHAPCERT_EXP_SUM_LEVEL) == defined(HWY_TARGET_TOGGLE)
#ifdef SHAPCERT_EXP_SUM_LEVEL
#undef SHAPCERT_EXP_SUM_LEVEL
#else
#define SHAPCERT_EXP_SUM_LEVEL
#endif

#include <hwy/aligned_allocator.h>

#include <algorithm>
#include <new>
#include <vector>

#include "algorithms/exp_sum/cells-inl.hpp"
#include "algorithms/exp_sum/span.hpp"

HWY_BEFORE_NAMESPACE();
namespace shapcert::algorithms::HWY_NAMESPACE {

/// E[t] is the mean cell of the level's t-subsets. Inside a span, states keep that span's divisor.
/// Without one, they are means over the ranks before the level, and after it.
template <class Tag, class Job>
class LevelStep : Cells<Tag> {
  using Number = typename Tag::T;
  using Vector = decltype(Zero(Tag()));
  using Cells<Tag>::all;
  using Cells<Tag>::load;
  using Cells<Tag>::store;
  using Cells<Tag>::lane_sum;

 public:
  LevelStep(const Job& job, std::size_t k)
      : job_(job),
        k_(k),
        shares_(job.levels.empty() ? 1 : k + 1),
        choices_(shares_),
        memory_(hwy::AllocateAligned<Number>((shares_.size() + 1) * rows * node_lanes)) {
    if (!memory_) throw std::bad_alloc();
  }

  /// `decays` and `moves` have 2^-z, and z times the mean value, for each node.
  void enter(std::size_t step, const Span<Number>* span, const Number* decays,
             const Number* moves) {
    step_ = step;
    span_ = span;
    level_ = job_.steps.level(step);
    deepest_ = std::min(k_, level_.size);
    for (std::size_t t = 1; t <= deepest_ && span != nullptr; ++t)
      choices_[t] = real(level_.size - t + 1) / real(t);
    if (points().heavy == 0) return make_cells(decays, moves);
    make_mixed_cells(decays);
  }

  /// F'[s] is the sum over t of F[s - t] E[t]. `to` may be `from`.
  void advance(const Number* from, Number* to) {
    for (std::size_t s = k_ - 1; s > 0; --s) {
      const auto [least, most] = find_shares(s);
      for (std::size_t lane = 0; lane < node_lanes; lane += Lanes(Tag())) {
        Vector sum0 = all(0), sum1 = all(0), sum2 = all(0);
        if (least == 0) load_scaled(from + s * layer_size + lane, shares_[0], sum0, sum1, sum2);
        for (std::size_t t = std::max<std::size_t>(least, 1); t <= most; ++t) {
          Vector f0, f1, f2, e0, e1, e2;
          load_scaled(from + (s - t) * layer_size + lane, shares_[t], f0, f1, f2);
          load(row(t, cell) + lane, e0, e1, e2);
          sum0 = MulAdd(f0, e0, sum0);
          sum1 = MulAdd(f1, e0, MulAdd(f0, e1, sum1));
          sum2 = MulAdd(f2, e0, MulAdd(f1, Add(e1, e1), MulAdd(f0, e2, sum2)));
        }
        store(sum0, sum1, sum2, to + s * layer_size + lane);
      }
    }
  }

  /// Takes B back over the level, with the windows that end in it. `before` is F before the level.
  template <class Sums>
  void retreat(const Number* before, Number* backward, const Number* node_weights, Sums& sums) {
    for (std::size_t t = 0; t <= deepest_; ++t) std::fill_n(row(t, gradient), layer_size, 0.0);
    for (std::size_t s = 1; s < k_ && s <= level_.end(); ++s) pull_layer(s, before, backward);
    close(before, backward);
    if (points().heavy == 0) {
      sum_gradients();
    } else {
      sum_mixed_gradients();
    }
    const auto over_nodes = [&](Number* lanes) HWY_ATTR {
      for (std::size_t lane = 0; lane < node_lanes; lane += Lanes(Tag()))
        store(Mul(LoadU(Tag(), node_weights + lane), load(lanes + lane)), lanes + lane);
      return lane_sum(lanes);
    };
    auto& own = sums.levels[step_];
    for (std::size_t j = 0; j < own.inside.size(); ++j) own.inside[j] += over_nodes(result(j));
    own.own_outside += over_nodes(row(0, gradient));
    sums.outside_gain[step_] += over_nodes(row(0, gradient) + node_lanes);
  }

 private:
  /// For each t. Since E[0] is known, the gradient of t = 0 has room for the two sums of Outside.
  enum Row : std::size_t { cell = 0, gradient = 3, light_power = 6, heavy_power = 7, rows = 8 };

  static Number real(std::size_t count) { return static_cast<double>(static_cast<long>(count)); }
  [[nodiscard]] Number* row(std::size_t t, Row which) const {
    return memory_.get() + ((t + 1) * rows + which) * node_lanes;
  }
  [[nodiscard]] Number* result(std::size_t j) const { return memory_.get() + j * node_lanes; }
  [[nodiscard]] const auto& points() const { return job_.levels[step_]; }
  [[nodiscard]] HWY_INLINE Vector exponent(Number weight, std::size_t lane) const {
    return Min(Mul(LoadU(Tag(), job_.nodes.data() + lane), all(weight)), all(largest_exponent));
  }
  static HWY_INLINE void load_scaled(const Number* at, Number factor, Vector& x0, Vector& x1,
                                     Vector& x2) {
    load(at, x0, x1, x2);
    x0 = Mul(all(factor), x0);
    x1 = Mul(all(factor), x1);
    x2 = Mul(all(factor), x2);
  }

  /// The factors of F[s - t] E[t] in F'[s], and the least and the greatest t.
  HWY_INLINE std::pair<std::size_t, std::size_t> find_shares(std::size_t s) {
    const std::pair range(s - std::min(s, level_.first), std::min(s, level_.size));
    if (span_ == nullptr) {
      if (range.first <= range.second)
        fill_level_chances<typename Job::Product>(level_, s, shares_.data());
      return range;
    }
    shares_[0] = 1;
    for (std::size_t t = 1; t <= range.second; ++t)
      shares_[t] = shares_[t - 1] * (span_->takes[s - t + 1] * choices_[t]);
    return range;
  }

  void make_cells(const Number* decays, const Number* moves) {
    for (std::size_t lane = 0; lane < node_lanes; lane += Lanes(Tag())) {
      const Vector z = exponent(job_.weights[step_], lane);
      const Vector square = Mul(Mul(z, z), all(points().square));
      const Vector pair = Mul(Mul(z, z), all(points().pair));
      Vector power = all(1);
      for (std::size_t t = 1; t <= deepest_; ++t) {
        power = Mul(power, load(decays + lane));
        const Vector each = Mul(power, all(real(t)));
        store(power, Mul(each, load(moves + lane)),
              Mul(each, MulAdd(all(real(t - 1)), pair, square)), row(t, cell) + lane);
      }
    }
  }

  /// Visits, for each lane, the t-subsets that hold j heavy points: their part of E[t][0], and
  /// their X.
  template <class Visit>
  void for_each_mixture(std::size_t t, const Visit& visit) {
    const games::Level heavy{level_.size - points().heavy, points().heavy};
    fill_level_chances<typename Job::Product>(heavy, t, shares_.data());
    for (std::size_t lane = 0; lane < node_lanes; lane += Lanes(Tag())) {
      const Vector light_z = exponent(job_.weights[step_], lane);
      const Vector heavy_z = exponent(points().heavy_weight, lane);
      for (std::size_t j = t - std::min(t, heavy.first); j <= std::min(t, heavy.size); ++j) {
        const Vector decays =
            Mul(load(row(j, heavy_power) + lane), load(row(t - j, light_power) + lane));
        visit(lane, j, Mul(all(shares_[j]), decays),
              MulAdd(all(real(j)), heavy_z, Mul(all(real(t - j)), light_z)));
      }
    }
  }

  void make_mixed_cells(const Number* decays) {
    for (std::size_t lane = 0; lane < node_lanes; lane += Lanes(Tag())) {
      const Vector unclamped =
          Mul(LoadU(Tag(), job_.nodes.data() + lane), all(points().heavy_weight));
      const Vector heavy =
          decay_of(Tag(), Min(unclamped, all(largest_exponent)), unclamped, job_.taylor);
      store(all(1), row(0, light_power) + lane);
      store(all(1), row(0, heavy_power) + lane);
      for (std::size_t t = 1; t <= deepest_; ++t) {
        store(Mul(load(row(t - 1, light_power) + lane), load(decays + lane)),
              row(t, light_power) + lane);
        store(Mul(load(row(t - 1, heavy_power) + lane), heavy), row(t, heavy_power) + lane);
      }
    }
    for (std::size_t t = 1; t <= deepest_; ++t) {
      std::fill_n(row(t, cell), layer_size, 0.0);
      for_each_mixture(t, [&](std::size_t lane, std::size_t /*j*/, Vector part, Vector x) HWY_ATTR {
        Vector e0, e1, e2;
        load(row(t, cell) + lane, e0, e1, e2);
        store(Add(e0, part), MulAdd(part, x, e1), MulAdd(Mul(part, x), x, e2), row(t, cell) + lane);
      });
    }
  }

  /// Adds to a form the form (b0, b1, b2), taken after the subsets of a cell are joined.
  static HWY_INLINE void pull(Vector b0, Vector b1, Vector b2, const Number* joined, Number* form) {
    Vector x0, x1, x2, y0, y1, y2;
    load(joined, x0, x1, x2);
    load(form, y0, y1, y2);
    store(MulAdd(b0, x0, MulAdd(b1, x1, MulAdd(b2, x2, y0))),
          MulAdd(b1, x0, MulAdd(b2, Add(x1, x1), y1)), MulAdd(b2, x0, y2), form);
  }

  void pull_layer(std::size_t s, const Number* before, Number* backward) {
    const auto [least, most] = find_shares(s);
    for (std::size_t lane = 0; lane < node_lanes; lane += Lanes(Tag())) {
      Number* const form = backward + s * layer_size + lane;
      Vector b0, b1, b2;
      for (std::size_t t = std::max<std::size_t>(least, 1); t <= most; ++t) {
        load_scaled(form, shares_[t], b0, b1, b2);
        pull(b0, b1, b2, before + (s - t) * layer_size + lane, row(t, gradient) + lane);
        if (t < s) pull(b0, b1, b2, row(t, cell) + lane, form - t * layer_size);
      }
      if (span_ != nullptr || least > 0) continue;
      load_scaled(form, shares_[0], b0, b1, b2);
      store(b0, b1, b2, form);
    }
  }

  /// Adds to a form `factor` times the square of X, taken after the subsets of a cell are joined.
  static HWY_INLINE void pull_square(Number factor, Vector x0, Vector x1, Vector x2, Number* form) {
    Vector y0, y1, y2;
    load(form, y0, y1, y2);
    store(MulAdd(all(factor), x2, y0), MulAdd(all(factor), Add(x1, x1), y1),
          MulAdd(all(factor), x0, y2), form);
  }

  void close(const Number* before, Number* backward) {
    const std::size_t a = level_.first;
    Number to_means = span_ == nullptr ? Number(1) : span_->lifts[span_->end - a - 1];
    for (std::size_t t = k_ - std::min(k_ - 1, a); t <= deepest_; ++t) {
      // C(end, K - t)/C(a, K - t)
      if (span_ != nullptr)
        to_means = to_means * (real(t == 1 ? a + 1 : a + t - k_) / real(span_->end + t - k_));
      const auto& mass = job_.steps.masses[a + t - 1];
      for (std::size_t lane = 0; lane < node_lanes; lane += Lanes(Tag())) {
        Vector f0, f1, f2, e0, e1, e2;
        load(before + (k_ - t) * layer_size + lane, f0, f1, f2);
        load(row(t, cell) + lane, e0, e1, e2);
        pull_square(to_means * mass.own_both, f0, f1, f2, row(t, gradient) + lane);
        if (t < k_)
          pull_square(to_means * mass.both, e0, e1, e2, backward + (k_ - t) * layer_size + lane);
        const Vector closed = MulAdd(f2, e0, MulAdd(f1, Add(e1, e1), Mul(f0, e2)));
        Number* const own = row(0, gradient) + lane;
        store(MulAdd(all(to_means * mass.own_out), closed, load(own)), own);
        store(MulAdd(all(to_means * mass.late), closed, load(own + node_lanes)), own + node_lanes);
      }
    }
  }

  /// A t-subset that holds a point has t - 1 others, and (t - 1)(t - 2) pairs of them.
  void sum_gradients() {
    for (std::size_t lane = 0; lane < node_lanes; lane += Lanes(Tag())) {
      Vector count = all(0), own = count, others = count, own_square = count, squares = count,
             pairs = count;
      for (std::size_t t = 1; t <= deepest_; ++t) {
        Vector g0, g1, g2;
        load(row(t, gradient) + lane, g0, g1, g2);
        const Vector one = Mul(all(real(t)), load(row(t, cell) + lane));
        const Vector two = Mul(all(real(t - 1)), one);
        count = MulAdd(one, g0, count);
        own = MulAdd(one, g1, own);
        others = MulAdd(two, g1, others);
        own_square = MulAdd(one, g2, own_square);
        squares = MulAdd(two, g2, squares);
        if (t > 2) pairs = MulAdd(Mul(all(real(t - 2)), two), g2, pairs);
      }
      const Vector z = exponent(job_.weights[step_], lane);
      const Vector z2 = Mul(z, z);
      store(count, Mul(z, own), Mul(z, others), result(0) + lane);
      store(Mul(z2, own_square), Mul(z2, squares), Mul(z2, pairs), result(3) + lane);
    }
  }

  void sum_mixed_gradients() {
    std::fill_n(result(0), 2 * layer_size, 0.0);
    for (std::size_t t = 1; t <= deepest_; ++t) {
      for_each_mixture(t, [&](std::size_t lane, std::size_t j, Vector part, Vector x) HWY_ATTR {
        Vector g0, g1, g2;
        load(row(t, gradient) + lane, g0, g1, g2);
        const Vector term = Mul(part, MulAdd(MulAdd(g2, x, g1), x, g0));
        store(MulAdd(all(real(t - j)), term, load(result(0) + lane)), result(0) + lane);
        store(MulAdd(all(real(j)), term, load(result(1) + lane)), result(1) + lane);
      });
    }
  }

  const Job& job_;
  std::size_t k_;
  std::vector<Number> shares_;   // By t.
  std::vector<Number> choices_;  // C(b, t)/C(b, t - 1)
  hwy::AlignedFreeUniquePtr<Number[]> memory_;
  std::size_t step_ = 0;
  const Span<Number>* span_ = nullptr;
  games::Level level_{};
  std::size_t deepest_ = 0;
};

}  // namespace shapcert::algorithms::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
