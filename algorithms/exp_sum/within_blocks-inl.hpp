// The passes over the points of blocks, which need no nodes (docs/theory/blocks.md). Highway
// includes this file once for each SIMD target.
#if defined(SHAPCERT_EXP_SUM_WITHIN) == defined(HWY_TARGET_TOGGLE)
#ifdef SHAPCERT_EXP_SUM_WITHIN
#undef SHAPCERT_EXP_SUM_WITHIN
#else
#define SHAPCERT_EXP_SUM_WITHIN
#endif

#include <hwy/aligned_allocator.h>

#include <algorithm>
#include <new>
#include <span>
#include <vector>

#include "algorithms/exp_sum/cells-inl.hpp"
#include "base/cancellation.hpp"

HWY_BEFORE_NAMESPACE();
namespace shapcert::algorithms::HWY_NAMESPACE {

/// Each lane has a block. Term j of moment m is the sum over subsets of V^m X^j, where a point adds
/// v = d w/w0 to V, and x = (w - its centre)/w0 to X. `Job` has the fields of BlockJob.
template <class Tag, class Job>
class WithinBlocks : Cells<Tag> {
  using Number = typename Tag::T;
  using Vector = decltype(Zero(Tag()));
  using Cells<Tag>::all;
  using Cells<Tag>::load;
  using Cells<Tag>::store;

 public:
  explicit WithinBlocks(const Job& job) : job_(job) {
    std::size_t most = 0;
    for (const auto& batch : job.plan.batches) {
      const Block& block = job.plan.blocks[batch[0]];
      const std::size_t numbers = block.shape.numbers();
      const std::size_t kept = numbers * (block.shape.has_two_weights ? 2 : 1);
      most = std::max(most, 3 * numbers + block.ranks.size * (rows + kept));
    }
    memory_ = hwy::AllocateAligned<Number>((most + 1) * width);
    if (!memory_) throw std::bad_alloc();
  }

  /// Fills in every block's cells: of all its subsets, and of those that end a window.
  void find_cells(Number* cells) {
    for_each_batch([&]() HWY_ATTR {
      std::fill_n(sums_, 2 * numbers_ * width, 0.0);
      for (std::size_t e = 0; e < length_; ++e) take_point<Pass::sum>(e);
      for (std::size_t lane = 0; lane < members_.size(); ++lane) {
        Number* const own = cells + block(lane).offset;
        for (std::size_t at = 0; at < 2 * numbers_; ++at) own[at] = sums_[at * width + lane];
      }
    });
  }

  /// From the gradients for those cells, the sums of every point in a block, by rank.
  void find_sums(const Number* gradients, Number* insides, Number* outside_gains) {
    for_each_batch([&]() HWY_ATTR {
      std::fill_n(sums_, numbers_ * width, 0.0);
      for (std::size_t e = 0; e < length_; ++e) take_point<Pass::record>(e);
      for (std::size_t lane = 0; lane < width; ++lane) {
        const Number* const own = gradients + block(lane).offset;
        for (std::size_t at = 0; at < 2 * numbers_; ++at) sums_[at * width + lane] = own[at];
      }
      for (std::size_t e = length_; e-- > 0;) take_point<Pass::retreat>(e);
      for (std::size_t lane = 0; lane < members_.size(); ++lane) {
        const std::size_t first = block(lane).ranks.first;
        for (std::size_t e = 0; e < length_; ++e) {
          insides[first + e] = row(e, inside)[lane];
          outside_gains[first + e] =
              row(e, closed)[lane] * job_.coefficients.out_full[first + e + 1];
        }
      }
    });
  }

 private:
  static constexpr std::size_t width = MaxLanes(Tag());

  /// For each point. `lift` is C(end, K)/C(rank, K), and `both` has that factor.
  enum Row : std::size_t { offset, value, both, lift, is_heavy, rows, inside = 0, closed = 1 };
  enum class Pass { sum, record, retreat };
  enum class Points { all, light, heavy };

  /// A point joins the subsets of one cell, which gives subsets of another.
  struct Move {
    std::size_t from;
    std::size_t to;
    std::size_t terms;
    bool is_from_empty;
    Points points;
    std::size_t history;
  };

  struct Point {
    Vector x, v, both;
    const Number* is_heavy;
    Number* history;
    Vector inside, closed;
  };

  /// An idle lane repeats the last block.
  [[nodiscard]] const Block& block(std::size_t lane) const {
    return job_.plan.blocks[members_[std::min(lane, members_.size() - 1)]];
  }
  [[nodiscard]] Number* row(std::size_t e, Row which) const {
    return points_ + (e * rows + which) * width;
  }

  template <class Visit>
  void for_each_batch(const Visit& visit) {
    for (const std::span batch : job_.plan.batches) {
      stop_if_cancelled();
      for (std::size_t at = 0; at < batch.size(); at += width) {
        members_ = batch.subspan(at, std::min(width, batch.size() - at));
        if (at == 0) list_moves(block(0).shape);
        length_ = block(0).ranks.size;
        sums_ = memory_.get();
        points_ = sums_ + 2 * numbers_ * width;
        history_ = points_ + length_ * rows * width;
        load_points();
        visit();
      }
    }
  }

  void list_moves(const BlockShape& shape) {
    moves_.clear();
    numbers_ = kept_ = 0;
    std::size_t below = 0;
    for (std::size_t t = 1; t <= shape.layers; ++t) {
      const std::size_t size = 3 * std::size_t{shape.terms[t]};
      const auto add = [&](std::size_t from, std::size_t to, Points points) {
        moves_.push_back({(below + from * 3 * shape.terms[t - 1]) * width,
                          (numbers_ + to * size) * width, shape.terms[t], t == 1, points,
                          kept_ * width});
        if (t > 1) kept_ += size;
      };
      if (!shape.has_two_weights) add(0, 0, Points::all);
      for (std::size_t heavy = 0; heavy < t && shape.has_two_weights; ++heavy) {
        add(heavy, heavy, Points::light);
        add(heavy, heavy + 1, Points::heavy);
      }
      below = numbers_;
      numbers_ += shape.cells(t) * size;
    }
  }

  void load_points() {
    HWY_ALIGN std::array<Number, width> centres{};
    HWY_ALIGN std::array<Number, width> heavy_centres{};
    HWY_ALIGN std::array<Number, width> ends{};
    const bool has_two_weights = block(0).shape.has_two_weights;
    for (std::size_t lane = 0; lane < width; ++lane) {
      const Block& own = block(lane);
      centres[lane] = own.centre;
      heavy_centres[lane] = own.heavy_centre;
      ends[lane] = static_cast<double>(own.ranks.end());
      const Number* const weights = &job_.weights[own.ranks.first];
      const Number* const values = &job_.values[own.ranks.first];
      const Number* const boths = &job_.coefficients.both_full[own.ranks.first + 1];
      Number* at = points_ + lane;
      for (std::size_t e = 0; e < length_; ++e, at += rows * width) {
        at[offset * width] = weights[e];
        at[value * width] = values[e];
        at[both * width] = boths[e];
      }
      for (std::size_t e = 0; e < length_ && has_two_weights; ++e)
        row(e, is_heavy)[lane] = job_.heavy[own.ranks.first + e];
    }
    const Vector k = all(static_cast<double>(job_.coefficients.both_short.size()));
    const Vector inverse = Div(all(1), load(centres.data()));
    Vector rank = load(ends.data());
    Vector factor = all(1);
    for (std::size_t e = length_; e-- > 0; rank = Sub(rank, all(1))) {
      Vector centre = load(centres.data());
      if (has_two_weights) {
        const Vector heavy = load(row(e, is_heavy));
        centre = MulAdd(heavy, load(heavy_centres.data()), Mul(Sub(all(1), heavy), centre));
      }
      const Vector weight = load(row(e, offset));
      store(Mul(Sub(weight, centre), inverse), row(e, offset));
      store(Mul(Mul(weight, inverse), load(row(e, value))), row(e, value));
      store(Mul(factor, load(row(e, both))), row(e, both));
      store(factor, row(e, lift));
      factor = Mul(factor, Div(rank, Sub(rank, k)));
    }
  }

  /// Forward, a cell is read before the point changes it. Backward, so is a gradient.
  template <Pass pass>
  HWY_INLINE void take_point(std::size_t e) {
    Point point{load(row(e, offset)),
                load(row(e, value)),
                load(row(e, both)),
                row(e, is_heavy),
                history_ + e * kept_ * width,
                all(0),
                all(0)};
    Number* const sums = sums_;
    Number* const endings = sums + numbers_ * width;
    const Move* const first = moves_.data();
    const Move* const last = first + moves_.size();
    if constexpr (pass == Pass::retreat) {
      for (const Move* move = first; move != last; ++move) make<pass>(*move, point, sums, endings);
      store(point.inside, row(e, inside));
      store(Mul(point.closed, load(row(e, lift))), row(e, closed));
    } else {
      for (const Move* move = last; move-- != first;) make<pass>(*move, point, sums, endings);
    }
  }

  template <Pass pass, std::size_t terms = 1>
  static HWY_INLINE void make(const Move& move, Point& point, Number* sums, Number* endings) {
    if constexpr (terms < most_block_terms) {
      if (move.terms > terms) return make<pass, terms + 1>(move, point, sums, endings);
    }
    if constexpr (pass == Pass::retreat) {
      retreat<terms>(move, point, sums, endings + move.to);
    } else {
      advance<pass, terms>(move, point, sums, endings + move.to);
    }
  }

  /// 1 in the lanes whose point makes the move, and 0 in the others.
  static HWY_INLINE Vector mask_of(const Move& move, const Point& point) {
    if (move.points == Points::all) return all(1);
    const Vector heavy = load(point.is_heavy);
    return move.points == Points::heavy ? heavy : Sub(all(1), heavy);
  }

  template <std::size_t terms>
  static HWY_INLINE void set_alone(const Move& move, const Point& point, Vector* cell) {
#pragma GCC unroll 8
    for (std::size_t j = 0; j < terms; ++j) {
      cell[3 * j] = j == 0 ? mask_of(move, point) : Mul(point.x, cell[3 * j - 3]);
      cell[3 * j + 1] = Mul(point.v, cell[3 * j]);
      cell[3 * j + 2] = Mul(point.v, cell[3 * j + 1]);
    }
  }

  template <std::size_t terms>
  static HWY_INLINE void apply_mask(const Move& move, const Point& point, Vector* cell) {
    if (move.points == Points::all) return;
    const Vector mask = mask_of(move, point);
#pragma GCC unroll 24
    for (std::size_t at = 0; at < 3 * terms; ++at) cell[at] = Mul(mask, cell[at]);
  }

  /// The subsets of `from`, each with the point. Pascal's triangle adds x to X.
  template <std::size_t terms>
  static HWY_INLINE void set_joined(const Point& point, const Number* from, Vector* cell) {
#pragma GCC unroll 8
    for (std::size_t j = 0; j < terms; ++j, from += 3 * width) {
      const Vector first = load(from + width);
      cell[3 * j] = load(from);
      cell[3 * j + 1] = MulAdd(point.v, cell[3 * j], first);
      cell[3 * j + 2] = MulAdd(point.v, Add(first, cell[3 * j + 1]), load(from + 2 * width));
    }
#pragma GCC unroll 8
    for (std::size_t round = 1; round < terms; ++round) {
#pragma GCC unroll 24
      for (std::size_t at = 3 * terms - 1; at >= 3 * round; --at)
        cell[at] = MulAdd(point.x, cell[at - 3], cell[at]);
    }
  }

  /// The transpose of set_joined, added to `from`.
  template <std::size_t terms>
  static HWY_INLINE void pull(const Point& point, Vector* form, Number* from) {
#pragma GCC unroll 8
    for (std::size_t round = terms - 1; round > 0; --round) {
#pragma GCC unroll 24
      for (std::size_t at = 3 * round; at < 3 * terms; ++at)
        form[at - 3] = MulAdd(point.x, form[at], form[at - 3]);
    }
#pragma GCC unroll 8
    for (std::size_t j = 0; j < terms; ++j, from += 3 * width, form += 3) {
      const Vector middle = MulAdd(point.v, form[2], form[1]);
      store(Add(load(from), MulAdd(point.v, middle, form[0])), from);
      store(Add(load(from + width), MulAdd(point.v, form[2], middle)), from + width);
      store(Add(load(from + 2 * width), form[2]), from + 2 * width);
    }
  }

  template <Pass pass, std::size_t terms>
  static HWY_INLINE void advance(const Move& move, const Point& point, Number* sums,
                                 Number* ending) {
    Vector cell[3 * terms];  // NOLINT(modernize-avoid-c-arrays): std::array drops its attributes.
    Number* const to = sums + move.to;
    if (move.is_from_empty) {
      set_alone<terms>(move, point, cell);
    } else {
      Number* const kept = point.history + move.history;
      set_joined<terms>(point, sums + move.from, cell);
      apply_mask<terms>(move, point, cell);
      if constexpr (pass == Pass::record) {
#pragma GCC unroll 24
        for (std::size_t at = 0; at < 3 * terms; ++at) store(cell[at], kept + at * width);
      }
    }
#pragma GCC unroll 24
    for (std::size_t at = 0; at < 3 * terms; ++at) {
      store(Add(load(to + at * width), cell[at]), to + at * width);
      if constexpr (pass == Pass::sum)
        store(MulAdd(point.both, cell[at], load(ending + at * width)), ending + at * width);
    }
  }

  /// `sums` and `ending` now hold gradients.
  template <std::size_t terms>
  static HWY_INLINE void retreat(const Move& move, Point& point, Number* sums,
                                 const Number* ending) {
    Vector form[3 * terms];                         // NOLINT(modernize-avoid-c-arrays)
    Vector insides[3] = {all(0), all(0), all(0)};   // NOLINT(modernize-avoid-c-arrays)
    Vector closings[3] = {all(0), all(0), all(0)};  // NOLINT(modernize-avoid-c-arrays)
    const Number* const to = sums + move.to;
    const Number* const kept = point.history + move.history;
    if (move.is_from_empty) {
      set_alone<terms>(move, point, form);
#pragma GCC unroll 24
      for (std::size_t at = 0; at < 3 * terms; ++at) {
        const Vector closing = load(ending + at * width);
        closings[at % 3] = MulAdd(form[at], closing, closings[at % 3]);
        insides[at % 3] =
            MulAdd(form[at], MulAdd(point.both, closing, load(to + at * width)), insides[at % 3]);
      }
    } else {
#pragma GCC unroll 24
      for (std::size_t at = 0; at < 3 * terms; ++at) {
        const Vector closing = load(ending + at * width);
        const Vector joined = load(kept + at * width);
        form[at] = MulAdd(point.both, closing, load(to + at * width));
        closings[at % 3] = MulAdd(joined, closing, closings[at % 3]);
        insides[at % 3] = MulAdd(joined, form[at], insides[at % 3]);
      }
      apply_mask<terms>(move, point, form);
      pull<terms>(point, form, sums + move.from);
    }
    point.inside = Add(point.inside, Add(Add(insides[0], insides[1]), insides[2]));
    point.closed = Add(point.closed, Add(Add(closings[0], closings[1]), closings[2]));
  }

  const Job& job_;
  hwy::AlignedFreeUniquePtr<Number[]> memory_;
  // Of the blocks that are in the lanes.
  std::span<const std::uint32_t> members_;
  std::vector<Move> moves_;  // By rising size.
  std::size_t length_ = 0;
  std::size_t numbers_ = 0;
  std::size_t kept_ = 0;  // Numbers of history for each point.
  Number* sums_ = nullptr;
  Number* points_ = nullptr;
  Number* history_ = nullptr;
};

}  // namespace shapcert::algorithms::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
