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
#include <type_traits>
#include <vector>

#include "algorithms/exp_sum/kernel/cells-inl.hpp"
#include "algorithms/exp_sum/kernel/span.hpp"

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
  HWY_FLATTEN void advance(const Number* from, Number* to) {
    with_layer([&](auto layer) HWY_ATTR {
      const Number* const cells = row(0, cell);
      for (std::size_t s = k_ - 1; s > 0; --s) {
        const auto [least, most] = find_shares(s);
#pragma GCC unroll 2
        for (std::size_t lane = 0; lane < node_lanes; lane += Lanes(Tag()))
          advance_layer(from + s * layer + lane, least, most, cells + lane, to + s * layer + lane,
                        layer);
      }
    });
  }

 protected:
  using Cells<Tag>::all, Cells<Tag>::load, Cells<Tag>::store, Cells<Tag>::add;

  /// A layer of each for every t. Those of `ending` are of the subsets that end a window, in a
  /// block.
  enum Row : std::size_t { cell, gradient, ending, ending_gradient, powers, rows };

  RunStep(const Job& job, std::size_t k, std::size_t most_layers)
      : job_(job),
        k_(k),
        layer_(layer_size_for(job.directions)),
        shares_(most_layers + 1),
        choices_(most_layers + 1, Number(1)),
        memory_(hwy::AllocateAligned<Number>((most_layers + 1) * rows * layer_)) {
    if (!memory_) throw std::bad_alloc();
  }

  static Number real(std::size_t count) { return static_cast<double>(static_cast<long>(count)); }
  [[nodiscard]] Number* row(std::size_t t, Row which) const {
    return memory_.get() + (which * shares_.size() + t) * layer_;
  }
  [[nodiscard]] Number* light_power(std::size_t t) const { return row(t, powers); }
  [[nodiscard]] Number* heavy_power(std::size_t t) const { return row(t, powers) + node_lanes; }
  [[nodiscard]] HWY_INLINE Vector exponent(Number weight, std::size_t lane) const {
    return Min(Mul(LoadU(Tag(), job_.nodes.data() + lane), all(weight)), all(largest_exponent));
  }

  /// The powers of the light points' `decays`, and of those of the heavy points.
  void find_powers(const Number* decays, Number heavy_weight) {
    for (std::size_t lane = 0; lane < node_lanes; lane += Lanes(Tag())) {
      const Vector unclamped = Mul(LoadU(Tag(), job_.nodes.data() + lane), all(heavy_weight));
      const Vector heavy =
          decay_of(Tag(), Min(unclamped, all(largest_exponent)), unclamped, job_.taylor);
      store(all(1), light_power(0) + lane);
      store(all(1), heavy_power(0) + lane);
      for (std::size_t t = 1; t <= deepest_; ++t) {
        store(Mul(load(light_power(t - 1) + lane), load(decays + lane)), light_power(t) + lane);
        store(Mul(load(heavy_power(t - 1) + lane), heavy), heavy_power(t) + lane);
      }
    }
  }

  /// Takes B back over the run, and finds the gradients for its cells. `before` is F before it.
  HWY_FLATTEN void pull_layers(const Number* before, Number* backward) {
    for (std::size_t t = 0; t <= deepest_; ++t) std::fill_n(row(t, gradient), layer_, 0.0);
    with_layer([&](auto layer) HWY_ATTR {
      for (std::size_t s = 1; s < k_ && s <= level_.end(); ++s)
        pull_layer(s, before, backward, layer);
    });
  }

  /// Adds to a form `factor` times |X|^2, taken after the subsets of a cell are joined.
  HWY_INLINE void pull_square(Number factor, const Number* joined, Number* form) const {
    add(all(factor), load(joined + squares_at), form);
    add(all(factor), load(joined), form + squares_at);
    for (std::size_t at = first_moment_at(0); at < layer_; at += node_lanes)
      add(all(Number(2) * factor), load(joined + at), form + at);
  }

  const Job& job_;
  std::size_t k_;
  std::size_t layer_;
  std::vector<Number> shares_;   // By t.
  std::vector<Number> choices_;  // C(b, t)/C(b, t - 1) where E[t] is a mean, and 1 for a sum.
  hwy::AlignedFreeUniquePtr<Number[]> memory_;
  const Span<Number>* span_ = nullptr;
  games::Level level_{};
  std::size_t deepest_ = 0;

 private:
  /// Gives the size of a layer, as a constant where there is one direction.
  template <class Visit>
  HWY_INLINE void with_layer(const Visit& visit) const {
    if (layer_ == layer_size) return visit(std::integral_constant<std::size_t, layer_size>());
    visit(layer_);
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

  /// `from` is F[s], and `cells` is where E[0] would be.
  HWY_INLINE void advance_layer(const Number* from, std::size_t least, std::size_t most,
                                const Number* cells, Number* to, std::size_t layer) const {
    const Number* const shares = shares_.data();
    const auto kept = [&](std::size_t at) HWY_ATTR {
      if (span_ != nullptr) return load(from + at);
      return least == 0 ? Mul(all(shares[0]), load(from + at)) : all(0);
    };
    Vector count = kept(0), squares = kept(squares_at), crossed = all(0);
    // The count and the squares go with the first direction.
    const auto move = [&](std::size_t at, bool is_first) HWY_ATTR {
      Vector moved = kept(at), both = all(0);
      for (std::size_t t = std::max<std::size_t>(least, 1); t <= most; ++t) {
        const Number* const f = from - t * layer;
        const Number* const e = cells + t * layer;
        const Vector share = all(shares[t]);
        const Vector e0 = Mul(share, load(e)), e1 = Mul(share, load(e + at));
        moved = MulAdd(load(f), e1, MulAdd(load(f + at), e0, moved));
        both = MulAdd(load(f + at), e1, both);
        if (!is_first) continue;
        count = MulAdd(load(f), e0, count);
        squares = MulAdd(Mul(share, load(f)), load(e + squares_at),
                         MulAdd(load(f + squares_at), e0, squares));
      }
      store(moved, to + at);
      crossed = is_first ? both : Add(crossed, both);
    };
    move(first_moment_at(0), true);
    for (std::size_t at = first_moment_at(1); at < layer; at += node_lanes) move(at, false);
    store(count, to);
    store(MulAdd(all(2), crossed, squares), to + squares_at);
  }

  /// Adds to `to` a share of a form, taken after the subsets of a cell are joined.
  static HWY_INLINE void pull(Vector share, const Number* form, const Number* joined, Number* to,
                              std::size_t layer) {
    const Vector b2 = Mul(share, load(form + squares_at));
    const Vector twice = Add(b2, b2);
    const Vector x0 = Mul(share, load(joined));
    Vector moved = all(0);
    for (std::size_t at = first_moment_at(0); at < layer; at += node_lanes) {
      const Vector b1 = load(form + at);
      const Vector x1 = load(joined + at);
      moved = MulAdd(b1, x1, moved);
      store(MulAdd(b1, x0, MulAdd(twice, x1, load(to + at))), to + at);
    }
    const Vector unmoved = MulAdd(load(form), x0, MulAdd(b2, load(joined + squares_at), load(to)));
    store(MulAdd(share, moved, unmoved), to);
    add(b2, load(joined), to + squares_at);
  }

  HWY_INLINE void pull_layer(std::size_t s, const Number* before, Number* backward,
                             std::size_t layer) {
    const auto [least, most] = find_shares(s);
    const Number* const shares = shares_.data();
    const Number* const cells = row(0, cell);
    Number* const gradients = row(0, gradient);
    Number* const form = backward + s * layer;
    for (std::size_t t = std::max<std::size_t>(least, 1); t <= most; ++t) {
      for (std::size_t lane = 0; lane < node_lanes; lane += Lanes(Tag())) {
        const Vector share = all(shares[t]);
        const std::size_t own = t * layer + lane;
        const std::size_t rest = (s - t) * layer + lane;
        pull(share, form + lane, before + rest, gradients + own, layer);
        if (t < s) pull(share, form + lane, cells + own, backward + rest, layer);
      }
    }
    for (std::size_t at = 0; at < layer && span_ == nullptr && least == 0; at += Lanes(Tag()))
      store(Mul(all(shares[0]), load(form + at)), form + at);
  }
};

}  // namespace shapcert::algorithms::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
