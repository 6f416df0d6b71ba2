// The two passes of exp-sum. Highway includes this file once for each SIMD target, and the claim
// engine/exp-sum/rounding-count runs it on numbers that count their roundings.
#if defined(SHAPCERT_EXP_SUM_PASSES) == defined(HWY_TARGET_TOGGLE)
#ifdef SHAPCERT_EXP_SUM_PASSES
#undef SHAPCERT_EXP_SUM_PASSES
#else
#define SHAPCERT_EXP_SUM_PASSES
#endif

#include <hwy/aligned_allocator.h>
#include <hwy/highway.h>

#include <algorithm>
#include <cmath>
#include <new>
#include <optional>

#include "algorithms/exp_sum/kernel/block-inl.hpp"
#include "algorithms/exp_sum/kernel/kernel.hpp"
#include "algorithms/exp_sum/kernel/level-inl.hpp"
#include "algorithms/exp_sum/kernel/span.hpp"
#include "base/cancellation.hpp"

HWY_BEFORE_NAMESPACE();
namespace shapcert::algorithms::HWY_NAMESPACE {

/// A larger level is a span of its own.
constexpr std::size_t largest_level_in_span = 32;

/// Points before the first that the least node keeps change nothing.
template <class Weights, class Number>
std::size_t first_kept(const Weights& weights, Number least_node) {
  const auto kept = [&](Number weight) { return least_node * weight <= largest_exponent; };
  return std::find_if(weights.begin(), weights.end(), kept) - weights.begin();
}

/// The steps from one saved state to the next.
inline std::size_t stretch_length(std::size_t n, std::size_t k, bool has_blocks = false) {
  // A block costs far more to repeat than its state does to fetch.
  if (has_blocks && n * k <= 8192) return n;
  // A stretch's history should stay in cache, unless large k makes the checkpoints the bigger part.
  const auto balanced = static_cast<std::size_t>(std::sqrt(n * k / (k + 128)));
  return std::clamp<std::size_t>(std::max(2048 / k, balanced), 1, n);
}

/// `Job` and `Sums` have the fields of KernelJob and KernelSums, in the numbers of `Tag`.
template <class Tag, class Job, class Sums>
class NodeGroup : Cells<Tag> {
  using Number = typename Tag::T;
  using Vector = decltype(Zero(Tag()));
  using Cells<Tag>::all;
  using Cells<Tag>::load;
  using Cells<Tag>::store;
  using Cells<Tag>::lane_sum;

 public:
  explicit NodeGroup(const Job& job)
      : block_(job, job.coefficients.both_short.size()),
        job_(job),
        n_(job.weights.size()),
        k_(job.coefficients.both_short.size()),
        stretch_(stretch_length(n_, k_ * (job.directions + 2) / 3, !job.steps.blocks.empty())),
        layer_(layer_size_for(job.directions)),
        state_size_(k_ * layer_),
        span_(k_),
        level_(job, k_),
        node_weights_(job.node_weights) {
    node_weights_[0] = node_weights_[0] * job.first_weight;
  }

  void add_to(Sums& sums) {
    const std::size_t first = first_kept(job_.weights, job_.nodes[0]);
    const std::size_t stretches = (n_ - first + stretch_ - 1) / stretch_;
    const auto memory = hwy::AllocateAligned<Number>((stretches + stretch_ + 3) * state_size_ +
                                                     4 * stretch_ * node_lanes);
    if (!memory) throw std::bad_alloc();
    Number* checkpoints = memory.get();
    history_ = checkpoints + (stretches + 1) * state_size_;
    backward_ = history_ + (stretch_ + 1) * state_size_;
    scratch_ = backward_ + state_size_;
    std::fill_n(checkpoints, state_size_, 0.0);
    std::fill_n(checkpoints, node_lanes, 1.0);
    // Layer 0 is the same at every rank, and no step writes it.
    for (std::size_t j = 0; j <= stretch_; ++j)
      std::copy_n(checkpoints, layer_, history_ + j * state_size_);
    for (std::size_t b = 0; b + 1 < stretches; ++b) {
      Number* state = checkpoints + (b + 1) * state_size_;
      std::copy_n(state - state_size_, state_size_, state);
      forward_stretch<false>(first + b * stretch_, state);
    }
    // Subtraction is unstable here, so the other stretches' forward states are computed again.
    for (std::size_t b = stretches; b-- > 0;) {
      const std::size_t begin = first + b * stretch_;
      std::copy_n(checkpoints + b * state_size_, state_size_, history_);
      forward_stretch<true>(begin, history_);
      if (b + 1 == stretches) start_backward(history_ + (n_ - begin) * state_size_, sums);
      backward_stretch(begin, sums);
    }
  }

 private:
  /// Rows of the scratch space, which has four for each point of a stretch.
  enum Row : std::size_t { decay, step, inside, outside };

  [[nodiscard]] Number* scratch(std::size_t offset, Row row) const {
    return scratch_ + (4 * offset + row) * node_lanes;
  }

  /// No subset has more members than there are ranks.
  [[nodiscard]] std::size_t live_size() const { return std::min(k_, span_.end + 1) * layer_; }

  /// g = 2^-z and t = z d for the points of a stretch.
  void prepare(std::size_t begin, std::size_t length, std::size_t lane) const {
    const Vector nodes = LoadU(Tag(), job_.nodes.data() + lane);
    const auto taylor = job_.taylor;  // A copy cannot alias the stores, so it stays in registers.
    const Number* const weights = job_.weights.data() + begin;
    const Number* const residuals = job_.residuals.data() + begin;
    Number* row = scratch(0, decay) + lane;
    for (std::size_t j = 0; j < length; ++j, row += 4 * node_lanes) {
      const Vector unclamped = Mul(nodes, all(weights[j]));
      const Vector z = Min(unclamped, all(largest_exponent));
      store(decay_of(Tag(), z, unclamped, taylor), row);
      store(Mul(z, all(residuals[j])), row + step * node_lanes);
    }
  }

  /// Adds to a layer the subsets `below` it with one more point, and leaves the old layer there.
  static HWY_INLINE void join(Vector take, Vector t, Vector& below0, Vector& below1, Vector& below2,
                              Vector& f0, Vector& f1, Vector& f2) {
    const Vector p0 = below0;
    const Vector p1 = MulAdd(t, below0, below1);
    const Vector p2 = MulAdd(t, Add(below1, p1), below2);
    below0 = f0;
    below1 = f1;
    below2 = f2;
    f0 = MulAdd(take, p0, f0);
    f1 = MulAdd(take, p1, f1);
    f2 = MulAdd(take, p2, f2);
  }

  /// Takes F over `count` points from `offset` on, one or two, which then share their loads. A
  /// history gets the state after each.
  template <std::size_t count, bool keeps_history>
  HWY_INLINE void advance(std::size_t offset, std::size_t lane, Number* state) const {
    const Vector g = load(scratch(offset, decay) + lane);
    const Vector t = load(scratch(offset, step) + lane);
    const Vector next_g = load(scratch(offset + count - 1, decay) + lane);
    const Vector next_t = load(scratch(offset + count - 1, step) + lane);
    // Layer 0 is (1, 0, 0).
    Vector a0 = all(1), a1 = all(0), a2 = all(0);
    Vector b0 = a0, b1 = a1, b2 = a2;
    const std::size_t stride = keeps_history ? state_size_ : 0;
    const Number* take = span_.takes.data();
    Number* const end = state + live_size();
    for (Number* at = state + layer_size + lane; at < end; at += layer_size) {
      const Vector share = all(*++take);
      Vector f0, f1, f2;
      load(at, f0, f1, f2);
      join(Mul(share, g), t, a0, a1, a2, f0, f1, f2);
      if (count == 1 || keeps_history) store(f0, f1, f2, at + stride);
      if (count == 1) continue;
      join(Mul(share, next_g), next_t, b0, b1, b2, f0, f1, f2);
      store(f0, f1, f2, at + 2 * stride);
    }
  }

  /// B_(r-1) from B_r, with the point's Inside and its gain of Outside. `before` is F_(r-1).
  HWY_INLINE void retreat(std::size_t rank, std::size_t offset, std::size_t lane,
                          const Number* before) const {
    const Vector g = load(scratch(offset, decay) + lane);
    const Vector t = load(scratch(offset, step) + lane);
    const std::size_t top = std::min(k_, rank) * layer_size + lane;
    const Number* take = span_.takes.data() + std::min(k_, rank);
    const Number* forward = before + top - layer_size;
    Vector f0, f1, f2;
    load(forward, f0, f1, f2);
    const Vector closed = MulAdd(t, Add(f1, MulAdd(t, f0, f1)), f2);
    const Vector weight = LoadU(Tag(), node_weights_.data() + lane);
    store(Mul(weight, Mul(Mul(all(*take * span_.outs[span_.end - rank]), g), closed)),
          scratch(offset, outside) + lane);
    Vector b0 = all(0), b1 = all(0), b2 = all(span_.boths[span_.end - rank]);
    if (rank < k_) load(backward_ + top, b0, b1, b2);
    Vector total = all(0);
    const Number* const lowest = backward_ + layer_size;
    for (Number* at = backward_ + top - layer_size; at >= lowest;
         at -= layer_size, forward -= layer_size) {
      const Vector share = Mul(all(*take--), g);
      const Vector middle = MulAdd(t, b2, b1);
      const Vector q0 = MulAdd(t, middle, b0);
      const Vector q1 = MulAdd(t, b2, middle);
      const Vector q2 = b2;
      load(forward, f0, f1, f2);
      total = MulAdd(share, MulAdd(f0, q0, MulAdd(f1, q1, Mul(f2, q2))), total);
      load(at, b0, b1, b2);
      store(MulAdd(share, q0, b0), MulAdd(share, q1, b1), MulAdd(share, q2, b2), at);
    }
    // F[0] is (1, 0, 0), and B[0] is never read.
    const Vector alone = MulAdd(t, MulAdd(t, b2, b1), b0);
    store(Mul(weight, MulAdd(Mul(all(*take), g), alone, total)), scratch(offset, inside) + lane);
  }

  /// From means over the ranks before the span to its own scale; for B, the other way.
  void rescale(Number* state) const {
    for (std::size_t s = 1; s * layer_ < live_size(); ++s) {
      const Vector keep = all(span_.keeps[s]);
      for (Number* at = state + s * layer_; at < state + (s + 1) * layer_; at += Lanes(Tag()))
        store(Mul(keep, load(at)), at);
    }
  }

  /// Sets the span that starts at this step, and gives the step after it. For a level that is too
  /// large for any span it gives nothing.
  std::optional<std::size_t> start_span(std::size_t first, std::size_t limit) {
    const auto& steps = job_.steps;
    const std::size_t reach = steps.start(first) + longest_span(k_, steps.start(first));
    std::size_t end = steps.starts.empty() ? std::min(limit, reach) : first;
    while (end < limit && steps.start(end + 1) <= reach && steps.block(end) == nullptr &&
           steps.level(end).size <= largest_level_in_span)
      ++end;
    if (steps.block(first) != nullptr) end = first + 1;
    if (end == first) return std::nullopt;
    span_.set(steps.start(first), steps.start(end));
    return end;
  }

  LevelStep<Tag, Job>& level_at(std::size_t begin, std::size_t offset, const Span<Number>* span) {
    level_.enter(begin + offset, span, scratch(offset, decay));
    return level_;
  }

  BlockStep<Tag, Job>& block_at(std::size_t begin, std::size_t offset) {
    block_.enter(*job_.steps.block(begin + offset), span_, scratch(offset, decay));
    return block_;
  }

  /// Takes F through the stretch at `begin`. With a history, F before each step stays in it.
  template <bool keeps_history>
  void forward_stretch(std::size_t begin, Number* state) {
    stop_if_cancelled();
    const std::size_t length = std::min(stretch_, n_ - begin);
    for (std::size_t lane = 0; lane < node_lanes && (k_ > 1 || keeps_history); lane += Lanes(Tag()))
      prepare(begin, length, lane);
    const auto at = [&](std::size_t offset) {
      return state + (keeps_history ? offset * state_size_ : 0);
    };
    span_starts_.clear();
    for (std::size_t j = 0; j < length;) {
      span_starts_.push_back(j);
      const auto span_end = start_span(begin + j, begin + length);
      if (!span_end) {
        if (k_ > 1) level_at(begin, j, nullptr).advance(at(j), at(j + 1));
        ++j;
        continue;
      }
      // The span's last layer was empty until now, and a history may hold anything there.
      if (span_.end < k_) std::fill_n(at(j) + span_.end * layer_, layer_, 0.0);
      rescale(at(j));
      const std::size_t end = *span_end - begin;
      if (job_.steps.block(begin + j) != nullptr && k_ > 1) {
        block_at(begin, j).advance(at(j), at(end));
        j = end;
      }
      while (j < end && k_ > 1) {
        std::size_t alone = job_.steps.ties.empty() ? end : j;
        while (alone < end && !job_.steps.is_tied(begin + alone)) ++alone;
        for (std::size_t lane = 0; lane < node_lanes; lane += Lanes(Tag())) {
          std::size_t i = j;
          for (; i + 2 <= alone; i += 2) advance<2, keeps_history>(i, lane, at(i));
          if (i < alone) advance<1, keeps_history>(i, lane, at(i));
        }
        if (alone < end) level_at(begin, alone, &span_).advance(at(alone), at(alone + 1));
        j = alone + 1;
      }
      j = end;
    }
  }

  void start_backward(const Number* last_state, Sums& sums) const {
    std::fill_n(backward_, state_size_, 0.0);
    Number short_windows = 0;
    for (std::size_t s = 1; s < k_; ++s) {
      const std::size_t squares = s * layer_ + squares_at;
      std::fill_n(backward_ + squares, node_lanes, job_.coefficients.both_short[s]);
      auto weighted = node_weights_;
      for (std::size_t lane = 0; lane < node_lanes; ++lane)
        weighted[lane] = weighted[lane] * last_state[squares + lane];
      short_windows += job_.coefficients.out_short[s] * lane_sum(weighted.data());
    }
    (job_.steps.is_tied(n_ - 1) ? sums.levels[(n_ - 1) * job_.directions].own_outside
                                : sums.outside_gain.back()) += short_windows;
  }

  /// Its forward states are in the history.
  void backward_stretch(std::size_t begin, Sums& sums) {
    const std::size_t length = std::min(stretch_, n_ - begin);
    const auto retreat_level = [&](std::size_t j, const Span<Number>* span) {
      level_at(begin, j, span)
          .retreat(history_ + j * state_size_, backward_, node_weights_.data(), sums);
    };
    const auto& steps = job_.steps;
    for (std::size_t left = span_starts_.size(); left > 0; --left) {
      const std::size_t start = span_starts_[left - 1];
      const auto span_end = start_span(begin + start, begin + length);
      if (!span_end) {
        retreat_level(start, nullptr);
        continue;
      }
      if (steps.block(begin + start) != nullptr) {
        block_at(begin, start)
            .retreat(history_ + start * state_size_, backward_, node_weights_.data(), sums);
        rescale(backward_);
        continue;
      }
      span_.lift(job_.coefficients, steps.start(begin + start));
      for (std::size_t end = *span_end - begin; end > start;) {
        std::size_t alone = steps.ties.empty() ? start : end;
        while (alone > start && !steps.is_tied(begin + alone - 1)) --alone;
        const std::size_t first_rank = steps.start(begin + alone) + 1;
        for (std::size_t lane = 0; lane < node_lanes; lane += Lanes(Tag())) {
          for (std::size_t j = end; j-- > alone;)
            retreat(first_rank + j - alone, j, lane, history_ + j * state_size_);
        }
        for (std::size_t j = alone; j < end; ++j) {
          sums.inside[begin + j] += lane_sum(scratch(j, inside));
          sums.outside_gain[begin + j] += lane_sum(scratch(j, outside));
        }
        end = alone;
        if (end > start) retreat_level(--end, &span_);
      }
      rescale(backward_);
    }
  }

  BlockStep<Tag, Job> block_;
  const Job& job_;
  std::size_t n_;  // Of steps, as are stretches.
  std::size_t k_;
  std::size_t stretch_;
  std::size_t layer_;  // With several directions, every step is a level or a block.
  std::size_t state_size_;
  Span<Number> span_;
  LevelStep<Tag, Job> level_;
  std::array<Number, node_lanes> node_weights_;
  std::vector<std::size_t> span_starts_;  // In the current stretch.
  Number* history_ = nullptr;
  Number* backward_ = nullptr;
  Number* scratch_ = nullptr;
};

}  // namespace shapcert::algorithms::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
