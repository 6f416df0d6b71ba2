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
#include <array>
#include <new>
#include <span>

#include "algorithms/exp_sum/kernel/series-inl.hpp"
#include "base/cancellation.hpp"

HWY_BEFORE_NAMESPACE();
namespace shapcert::algorithms::HWY_NAMESPACE {

/// Each lane has a block. Term j of a moment is the sum over subsets of X^j times 1, |V|^2 or a
/// part of V. A point adds v = d w/w0 to V, and x = (w - its centre)/w0 to X. `Job` has the fields
/// of BlockJob.
template <class Tag, class Job>
class WithinBlocks : Cells<Tag> {
  using Number = typename Tag::T;
  using Vector = decltype(Zero(Tag()));
  using Cells<Tag>::all;
  using Cells<Tag>::load;
  using Cells<Tag>::store;

 public:
  explicit WithinBlocks(const Job& job)
      : job_(job), moments_(2 + job.values.size()), point_size_((factors + moments_) * width) {
    std::size_t most = 0;
    for (const auto& batch : job.plan.batches) {
      const Block& block = job.plan.blocks[batch[0]];
      const std::size_t size = block.shape.coefficients() * moments_ * width;
      most = std::max(most, 2 * size + block.ranks.size * (point_size_ + size));
    }
    memory_ = hwy::AllocateAligned<Number>(most + chunk * chosen_size());
    if (!memory_) throw std::bad_alloc();
  }

  /// Fills in every block's cells: of all its subsets, and of those that end a window.
  void find_cells(Number* cells) {
    for_each_batch([&]() HWY_ATTR {
      std::fill_n(sums_, 2 * size_, 0.0);
      for (std::size_t first = 0; first < length_; first += chunk)
        advance_layers<Pass::sum>(chunk_at(first, 0));
      for (std::size_t lane = 0; lane < members_.size(); ++lane) {
        Number* own = cells + block(lane).offset * moments_;
        for (std::size_t at = lane; at < 2 * size_; at += width) *own++ = sums_[at];
      }
    });
  }

  /// From the gradients for those cells, the sums of every point in a block, by rank.
  void find_sums(const Number* gradients, Number* insides, Number* outside_gains) {
    for_each_batch([&]() HWY_ATTR {
      load_gradients(gradients, size_);
      std::fill_n(sums_, size_, 0.0);
      for (std::size_t first = 0; first < length_; first += chunk)
        advance_layers<Pass::record>(chunk_at(first, first));
      load_gradients(gradients, 0);
      for (std::size_t left = (length_ + chunk - 1) / chunk; left-- > 0;)
        retreat_layers(chunk_at(left * chunk, left * chunk));
      for (std::size_t lane = 0; lane < members_.size(); ++lane) {
        const games::Level ranks = block(lane).ranks;
        const Number* const outs = job_.coefficients.out_full.data() + 1;
        const Number* point = points_ + lane;
        for (std::size_t r = ranks.first; r < ranks.end(); ++r, point += point_size_) {
          insides[r] = point[inside * width];
          outside_gains[r] = point[closed * width] * point[lift * width] * outs[r];
        }
      }
    });
  }

 private:
  static constexpr std::size_t width = MaxLanes(Tag());
  /// So many points go through one moment of one cell before the next. Its sums then stay in
  /// registers, and what the next cell reads stays in the cache.
  static constexpr std::size_t chunk = 16;

  /// For each point. `lift` is C(end, K)/C(rank, K), and `both` has that factor. The `factors` are
  /// its own moments: 1, |v|^2, and v in each direction.
  enum Row : std::size_t { offset, both, lift, is_light, is_heavy, inside, closed, factors };
  enum class Pass { sum, record };

  template <std::size_t terms>
  using Series = TaylorSeries<Tag, terms>;

  /// Some points, and a history of all cells for each. Forward it gets the sums before the point.
  /// Backward those are replaced by the gradients for the subsets that the point joins.
  struct Chunk {
    Number* points;
    Number* history;
    std::size_t count;
  };

  /// One cell for each point of a chunk. Without `first` it is the cell of the empty subset.
  struct Stream {
    const Number* first;
    std::size_t moment_size;
    std::size_t stride;
  };

  static HWY_INLINE Vector get(const Number* point, std::size_t row) {
    return load(point + row * width);
  }
  static HWY_INLINE void add_to(Number* point, Row row, Vector more) {
    store(Add(get(point, row), more), point + row * width);
  }

  /// An idle lane repeats the last block.
  [[nodiscard]] const Block& block(std::size_t lane) const {
    return job_.plan.blocks[members_[std::min(lane, members_.size() - 1)]];
  }
  [[nodiscard]] Chunk chunk_at(std::size_t first, std::size_t first_in_history) const {
    return {points_ + first * point_size_, history_ + first_in_history * size_,
            std::min(chunk, length_ - first)};
  }
  [[nodiscard]] std::size_t place_of(std::size_t t, std::size_t heavy) const {
    return layer_places_[t] + heavy * shape_.terms[t] * moments_ * width;
  }
  [[nodiscard]] std::size_t chosen_size() const { return most_block_terms * moments_ * width; }

  template <class Visit>
  void for_each_batch(const Visit& visit) {
    for (const std::span batch : job_.plan.batches) {
      stop_if_cancelled();
      for (std::size_t at = 0; at < batch.size(); at += width) {
        members_ = batch.subspan(at, std::min(width, batch.size() - at));
        shape_ = block(0).shape;
        length_ = block(0).ranks.size;
        size_ = 0;
        for (std::size_t t = 1; t <= shape_.layers; ++t) {
          layer_places_[t] = size_;
          size_ = place_of(t, shape_.cells(t));
        }
        sums_ = memory_.get() + chunk * chosen_size();
        points_ = sums_ + 2 * size_;
        history_ = points_ + length_ * point_size_;
        load_points();
        visit();
      }
    }
  }

  /// Those for all subsets if `place` is 0, and those for the endings if it is `size_`.
  void load_gradients(const Number* gradients, std::size_t place) {
    for (std::size_t lane = 0; lane < width; ++lane) {
      const Number* own = gradients + block(lane).offset * moments_ + place / width;
      for (std::size_t at = lane; at < size_; at += width) sums_[place + at] = *own++;
    }
  }

  void load_points() {
    HWY_ALIGN std::array<Number, width> centres{};
    HWY_ALIGN std::array<Number, width> heavy_centres{};
    HWY_ALIGN std::array<Number, width> ends{};
    const std::size_t stride = point_size_;
    for (std::size_t lane = 0; lane < width; ++lane) {
      const Block& own = block(lane);
      centres[lane] = own.centre;
      heavy_centres[lane] = own.heavy_centre;
      ends[lane] = static_cast<double>(own.ranks.end());
      const auto load_row = [&](const Number* by_rank, std::size_t row) {
        Number* to = points_ + row * width + lane;
        for (const Number& number : std::span(by_rank + own.ranks.first, length_)) {
          *to = number;
          to += stride;
        }
      };
      load_row(job_.weights.data(), offset);
      load_row(job_.coefficients.both_full.data() + 1, both);
      for (std::size_t m = 2; m < moments_; ++m) load_row(job_.values[m - 2].data(), factors + m);
      if (shape_.has_two_weights) load_row(job_.heavy.data(), is_heavy);
    }
    const Vector k = all(static_cast<double>(job_.coefficients.both_short.size()));
    const Vector inverse = Div(all(1), load(centres.data()));
    Vector rank = load(ends.data());
    Vector factor = all(1);
    for (std::size_t e = length_; e-- > 0; rank = Sub(rank, all(1))) {
      Number* const point = points_ + e * stride;
      Vector centre = load(centres.data());
      if (shape_.has_two_weights) {
        store(Sub(all(1), get(point, is_heavy)), point + is_light * width);
        centre = MulAdd(get(point, is_heavy), load(heavy_centres.data()),
                        Mul(get(point, is_light), centre));
      }
      const Vector weight = get(point, offset);
      Vector square = all(0);
      for (Number* at = point + (factors + 2) * width; at < point + stride; at += width) {
        const Vector v = Mul(Mul(weight, inverse), load(at));
        square = MulAdd(v, v, square);
        store(v, at);
      }
      store(all(1), point + factors * width);
      store(square, point + (factors + 1) * width);
      store(Mul(Sub(weight, centre), inverse), point + offset * width);
      store(Mul(factor, get(point, both)), point + both * width);
      store(factor, point + lift * width);
      store(all(0), point + inside * width);
      store(all(0), point + closed * width);
      factor = Mul(factor, Div(rank, Sub(rank, k)));
    }
  }

  /// For each point, the cell of layer t with `light` heavy points if the point is light, and
  /// otherwise that with `heavy`. Outside the layer, cells are 0.
  Stream choose(const Chunk& points, std::size_t t, std::size_t light, std::size_t heavy) {
    const std::size_t moment_size = shape_.terms[t] * width;
    if (!shape_.has_two_weights) return {points.history + place_of(t, 0), moment_size, size_};
    const std::size_t size = moments_ * moment_size;
    const Number* if_light = points.history + place_of(t, std::min(light, t));
    const Number* if_heavy = points.history + place_of(t, std::min(heavy, t));
    for (std::size_t e = 0; e < points.count; ++e) {
      const Number* const point = points.points + e * point_size_;
      const Vector takes_light = light > t ? all(0) : get(point, is_light);
      const Vector takes_heavy = heavy > t ? all(0) : get(point, is_heavy);
      Number* const to = memory_.get() + e * size;
      const std::size_t from = e * size_;
      for (std::size_t at = 0; at < size; at += width)
        store(MulAdd(takes_light, load(if_light + from + at),
                     Mul(takes_heavy, load(if_heavy + from + at))),
              to + at);
    }
    return {memory_.get(), moment_size, size};
  }

  template <Pass pass>
  void advance_layers(const Chunk& points) {
    for (std::size_t t = 1; t <= shape_.layers; ++t) {
      for (std::size_t heavy = 0; heavy < shape_.cells(t); ++heavy) {
        const Stream from =
            t == 1 ? Stream{} : choose(points, t - 1, heavy, heavy == 0 ? t : heavy - 1);
        const std::size_t mask = !shape_.has_two_weights ? factors : is_light + heavy;
        with_terms(shape_.terms[t], [&](auto terms) HWY_ATTR {
          this->template advance<pass, decltype(terms)::value>(points, from, place_of(t, heavy),
                                                               mask);
        });
      }
    }
  }

  /// Each point joins the subsets of `from`, which gives subsets of the cell at `place`. It does
  /// so alone only where its row `mask` is 1.
  template <Pass pass, std::size_t terms>
  HWY_FLATTEN HWY_NOINLINE void advance(Chunk points, Stream from, std::size_t place,
                                        std::size_t mask) {
    const std::size_t size = size_;
    const std::size_t point_size = point_size_;
    const std::size_t moments = moments_;
    const auto gather = [&](std::size_t moment, const auto& joined_at) HWY_ATTR {
      const std::size_t at = place + moment * terms * width;
      auto sum = Series<terms>::read(sums_ + at);
      auto ending = Series<terms>::read(sums_ + size + at);
      for (std::size_t e = 0; e < points.count; ++e) {
        Number* const point = points.points + e * point_size;
        const Series<terms> joined = joined_at(point, e * from.stride);
        sum.write(points.history + e * size + at);
        sum = sum.plus(joined);
        if constexpr (pass == Pass::sum) ending = ending.plus(get(point, both), joined);
        if constexpr (pass == Pass::record) add_to(point, closed, joined.dot(ending));
      }
      sum.write(sums_ + at);
      if constexpr (pass == Pass::sum) ending.write(sums_ + size + at);
    };
    for (std::size_t m = 0; m < moments && from.first == nullptr; ++m) {
      gather(m, [&](const Number* point, std::size_t /*cell*/) HWY_ATTR {
        return Series<terms>::powers(Mul(get(point, mask), get(point, factors + m)),
                                     get(point, offset));
      });
    }
    if (from.first == nullptr) return;
    const auto read = [&](std::size_t cell, std::size_t moment) HWY_ATTR {
      return Series<terms>::read(from.first + cell + moment * from.moment_size);
    };
    gather(0, [&](const Number* point, std::size_t cell)
                  HWY_ATTR { return read(cell, 0).shifted(get(point, offset)); });
    gather(1, [&](const Number* point, std::size_t cell) HWY_ATTR {
      auto crossed = read(cell, 2).times(get(point, factors + 2));
      for (std::size_t m = 3; m < moments; ++m)
        crossed = crossed.plus(get(point, factors + m), read(cell, m));
      return read(cell, 1)
          .plus(get(point, factors + 1), read(cell, 0))
          .plus(all(2), crossed)
          .shifted(get(point, offset));
    });
    for (std::size_t m = 2; m < moments; ++m) {
      gather(m, [&](const Number* point, std::size_t cell) HWY_ATTR {
        return read(cell, m)
            .plus(get(point, factors + m), read(cell, 0))
            .shifted(get(point, offset));
      });
    }
  }

  void retreat_layers(const Chunk& points) {
    for (std::size_t t = shape_.layers + 1; t-- > 0;) {
      const std::size_t pulled = t == shape_.layers ? 0 : shape_.terms[t + 1];
      for (std::size_t heavy = 0; heavy < shape_.cells(t); ++heavy) {
        if (t > 0) fill_gradients(points, t, heavy, pulled);
        if (pulled == 0) continue;
        const Stream above = choose(points, t + 1, heavy, heavy + 1);
        with_terms(pulled, [&](auto terms) HWY_ATTR {
          this->template retreat<decltype(terms)::value>(points, above, t, heavy);
        });
      }
    }
  }

  /// For the terms from `first` on, which the layer above does not have.
  void fill_gradients(Chunk points, std::size_t t, std::size_t heavy, std::size_t first) {
    const std::size_t size = size_;
    const std::size_t point_size = point_size_;
    for (std::size_t m = 0; m < moments_; ++m) {
      for (std::size_t j = first; j < shape_.terms[t]; ++j) {
        const std::size_t at = place_of(t, heavy) + (m * shape_.terms[t] + j) * width;
        const Vector sum = load(sums_ + at);
        const Vector ending = load(sums_ + size + at);
        for (std::size_t e = 0; e < points.count; ++e)
          store(MulAdd(get(points.points + e * point_size, both), ending, sum),
                points.history + e * size + at);
      }
    }
  }

  /// The transpose of `advance`, from the gradients `above` to a cell of layer t.
  template <std::size_t terms>
  HWY_FLATTEN HWY_NOINLINE void retreat(Chunk points, Stream above, std::size_t t,
                                        std::size_t heavy) {
    const std::size_t size = size_;
    const std::size_t point_size = point_size_;
    const std::size_t moments = moments_;
    const auto read = [&](std::size_t cell, std::size_t moment) HWY_ATTR {
      return Series<terms>::read(above.first + cell + moment * terms * width);
    };
    const auto of_count = [&](const Number* point, std::size_t cell) HWY_ATTR {
      auto form = read(cell, 0).plus(get(point, factors + 1), read(cell, 1));
      for (std::size_t m = 2; m < moments; ++m)
        form = form.plus(get(point, factors + m), read(cell, m));
      return form;
    };
    for (std::size_t e = 0; e < points.count && t == 0; ++e) {
      Number* const point = points.points + e * point_size;
      add_to(point, inside, of_count(point, e * above.stride).value_at(get(point, offset)));
    }
    if (t == 0) return;
    const auto pull = [&](std::size_t moment, const auto& form_at) HWY_ATTR {
      const std::size_t at = place_of(t, heavy) + moment * shape_.terms[t] * width;
      auto sum = Series<terms>::read(sums_ + at);
      const auto ending = Series<terms>::read(sums_ + size + at);
      for (std::size_t e = points.count; e-- > 0;) {
        Number* const point = points.points + e * point_size;
        Number* const kept = points.history + e * size + at;
        const auto form = form_at(point, e * above.stride).shifted_back(get(point, offset));
        add_to(point, inside, Series<terms>::read(kept).dot(form));
        sum.plus(get(point, both), ending).write(kept);
        sum = sum.plus(form);
      }
      sum.write(sums_ + at);
    };
    pull(0, of_count);
    pull(1, [&](const Number* /*point*/, std::size_t cell) HWY_ATTR { return read(cell, 1); });
    for (std::size_t m = 2; m < moments; ++m) {
      pull(m, [&](const Number* point, std::size_t cell) HWY_ATTR {
        return read(cell, m).plus(Add(get(point, factors + m), get(point, factors + m)),
                                  read(cell, 1));
      });
    }
  }

  const Job& job_;
  std::size_t moments_;
  std::size_t point_size_;
  hwy::AlignedFreeUniquePtr<Number[]> memory_;  // It starts with the cells that `choose` makes.
  // Of the blocks that are in the lanes.
  std::span<const std::uint32_t> members_;
  BlockShape shape_;
  std::array<std::size_t, most_block_layers + 1> layer_places_ = {};
  std::size_t length_ = 0;
  std::size_t size_ = 0;    // Of all cells.
  Number* sums_ = nullptr;  // The cells or their gradients, and then the same for the endings.
  Number* points_ = nullptr;
  Number* history_ = nullptr;
};

}  // namespace shapcert::algorithms::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
