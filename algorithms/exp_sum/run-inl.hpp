// Several ranks as one step of exp-sum: what a tied level and a block share. Highway includes this
// file once for each SIMD target.
#if defined(SHAPCERT_EXP_SUM_RUN) == defined(HWY_TARGET_TOGGLE)
#ifdef SHAPCERT_EXP_SUM_RUN
#undef SHAPCERT_EXP_SUM_RUN
#else
#define SHAPCERT_EXP_SUM_RUN
#endif

#include <hwy/aligned_allocator.h>

#include <algorithm>
#include <new>
#include <vector>

#include "algorithms/exp_sum/cells-inl.hpp"
#include "algorithms/exp_sum/span.hpp"

HWY_BEFORE_NAMESPACE();
namespace shapcert::algorithms::HWY_NAMESPACE {

/// E[t] is the cell of the run's t-subsets. Inside a span, states keep that span's divisor. Without
/// one, they are means over the ranks before the run, and after it.
template <class Tag, class Job>
class RunStep : protected Cells<Tag> {
  using Number = typename Tag::T;
  using Vector = decltype(Zero(Tag()));

 public:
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

 protected:
  using Cells<Tag>::all, Cells<Tag>::load, Cells<Tag>::store;

  /// For each t. Those of `ending` are of the subsets that end a window, in a block.
  enum Row : std::size_t {
    cell = 0,
    gradient = 3,
    ending = 6,
    ending_gradient = 9,
    light_power = 12,
    heavy_power = 13,
    rows = 14
  };

  RunStep(const Job& job, std::size_t k, std::size_t most_layers)
      : job_(job),
        k_(k),
        shares_(most_layers + 1),
        choices_(most_layers + 1, Number(1)),
        memory_(hwy::AllocateAligned<Number>((most_layers + 2) * rows * node_lanes)) {
    if (!memory_) throw std::bad_alloc();
  }

  static Number real(std::size_t count) { return static_cast<double>(static_cast<long>(count)); }
  [[nodiscard]] Number* row(std::size_t t, Row which) const {
    return memory_.get() + ((t + 1) * rows + which) * node_lanes;
  }
  [[nodiscard]] HWY_INLINE Vector exponent(Number weight, std::size_t lane) const {
    return Min(Mul(LoadU(Tag(), job_.nodes.data() + lane), all(weight)), all(largest_exponent));
  }

  /// The powers of the light points' `decays`, and of those of the heavy points.
  void find_powers(const Number* decays, Number heavy_weight) {
    for (std::size_t lane = 0; lane < node_lanes; lane += Lanes(Tag())) {
      const Vector unclamped = Mul(LoadU(Tag(), job_.nodes.data() + lane), all(heavy_weight));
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
  }

  /// Takes B back over the run, and finds the gradients for its cells. `before` is F before it.
  void pull_layers(const Number* before, Number* backward) {
    for (std::size_t t = 0; t <= deepest_; ++t) std::fill_n(row(t, gradient), layer_size, 0.0);
    for (std::size_t s = 1; s < k_ && s <= level_.end(); ++s) pull_layer(s, before, backward);
  }

  /// Adds to a form `factor` times the square of X, taken after the subsets of a cell are joined.
  static HWY_INLINE void pull_square(Number factor, Vector x0, Vector x1, Vector x2, Number* form) {
    Vector y0, y1, y2;
    load(form, y0, y1, y2);
    store(MulAdd(all(factor), x2, y0), MulAdd(all(factor), Add(x1, x1), y1),
          MulAdd(all(factor), x0, y2), form);
  }

  const Job& job_;
  std::size_t k_;
  std::vector<Number> shares_;   // By t.
  std::vector<Number> choices_;  // C(b, t)/C(b, t - 1) where E[t] is a mean, and 1 for a sum.
  hwy::AlignedFreeUniquePtr<Number[]> memory_;
  const Span<Number>* span_ = nullptr;
  games::Level level_{};
  std::size_t deepest_ = 0;

 private:
  static HWY_INLINE void load_scaled(const Number* at, Number factor, Vector& x0, Vector& x1,
                                     Vector& x2) {
    load(at, x0, x1, x2);
    x0 = Mul(all(factor), x0);
    x1 = Mul(all(factor), x1);
    x2 = Mul(all(factor), x2);
  }

  /// The factors of F[s - t] E[t] in F'[s], and the least and the greatest t.
  HWY_INLINE std::pair<std::size_t, std::size_t> find_shares(std::size_t s) {
    const std::pair range(s - std::min(s, level_.first), std::min(s, deepest_));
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
};

}  // namespace shapcert::algorithms::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
