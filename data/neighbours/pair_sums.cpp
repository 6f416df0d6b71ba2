#include "data/neighbours/pair_sums.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <new>

#include "base/cancellation.hpp"
#include "base/simd_targets.hpp"

// Highway compiles this file once for each SIMD target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "data/neighbours/pair_sums.cpp"
#include <hwy/foreach_target.h>

#include <hwy/aligned_allocator.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace shapcert::tables::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// A tile's sums for one query fill a cache line.
constexpr std::size_t tile_rows = 8;
/// With two vectors of queries, this many rows keep their sums in registers.
constexpr std::size_t rows_at_once = HWY_TARGET <= HWY_AVX3 ? 8 : 4;

/// Each lane is a query, and a row's coordinate is the same in all lanes.
template <Pairing pairing>
struct InDoubles {
  using Item = double;
  using Sum = double;
  using Tag = hn::CappedTag<Sum, 8>;
  static constexpr std::size_t items_per_step = 1;

  static HWY_INLINE void add(const Item* row, const Item* queries, double factor, hn::Vec<Tag>& sum,
                             hn::Vec<Tag>& /*spare*/) {
    const auto x = hn::Set(Tag(), *row);
    const auto q = hn::Load(Tag(), queries);
    switch (pairing) {
      case Pairing::product: sum = hn::MulAdd(x, q, sum); break;
      case Pairing::absolute_difference:
        sum = hn::MulAdd(hn::Set(Tag(), factor), hn::Abs(hn::Sub(x, q)), sum);
        break;
    }
  }
  static HWY_INLINE hn::Vec<Tag> total(hn::Vec<Tag> sum, hn::Vec<Tag> /*spare*/) { return sum; }
};

#if HWY_TARGET != HWY_SCALAR
/// One instruction multiplies two pairs in each lane, exactly.
struct InShorts {
  using Item = std::int16_t;
  using Sum = std::int32_t;
  using Tag = hn::CappedTag<Sum, 16>;
  static constexpr std::size_t items_per_step = 2;

  static HWY_INLINE void add(const Item* row, const Item* queries, double /*factor*/,
                             hn::Vec<Tag>& sum, hn::Vec<Tag>& spare) {
    const hn::Repartition<Item, Tag> items;
    Sum pair = 0;
    std::memcpy(&pair, row, sizeof(pair));
    sum = hn::ReorderWidenMulAccumulate(Tag(), hn::BitCast(items, hn::Set(Tag(), pair)),
                                        hn::Load(items, queries), sum, spare);
  }
  static HWY_INLINE hn::Vec<Tag> total(hn::Vec<Tag> sum, hn::Vec<Tag> spare) {
    return hn::RearrangeToOddPlusEven(sum, spare);
  }
};
#endif

template <class Arithmetic>
class PairSums {
  using Item = typename Arithmetic::Item;
  using Sum = typename Arithmetic::Sum;
  using Tag = typename Arithmetic::Tag;
  static constexpr std::size_t lanes = hn::MaxLanes(Tag());
  static constexpr std::size_t panel = 2 * lanes;
  static constexpr std::size_t step = Arithmetic::items_per_step;

 public:
  PairSums(const Space& space, Pairing pairing, std::span<const std::size_t> queries)
      : space_(space),
        queries_(queries.size()),
        width_((space.axes().size() + step - 1) / step * step),
        factors_(factors_of(space, pairing)),
        tile_(tile_rows * width_) {
    const std::size_t size = (queries_ + panel - 1) / panel * panel * width_;
    panels_ = hwy::AllocateAligned<Item>(size + 1);
    if (!panels_) throw std::bad_alloc();
    std::fill_n(panels_.get(), size, 0);
    factors_.resize(width_);
    for (std::size_t q = 0; q < queries_; ++q) {
      const Item* const query = load(Side::queries, queries[q], tile_.data());
      Item* const first = panels_.get() + q / panel * panel * width_ + q % panel * step;
      for (std::size_t j = 0; j < space.axes().size(); ++j) {
        const bool folded = pairing == Pairing::product && step == 1;
        first[j / step * step * panel + j % step] =
            folded ? static_cast<Item>(factors_[j] * query[j]) : query[j];
      }
    }
  }

  void write(double* sums) {
    const std::size_t n = space_.rows();
    const auto& array = space_.features(Side::train).array;
    for (std::size_t first = 0; first < n; first += tile_rows) {
      stop_if_cancelled();
      const std::size_t count = std::min(tile_rows, n - first);
      const Item* rows[tile_rows];
      for (std::size_t i = 0; i < tile_rows; ++i) {
        rows[i] = i < count ? load(Side::train, first + i, tile_.data() + i * width_) : rows[0];
      }
      for (std::size_t q = 0; q < queries_; q += panel) {
        const std::size_t asked = std::min(panel, queries_ - q);
        double* const corner = sums + q * n + first;
        for (std::size_t lane = 0; lane < asked; ++lane)
          __builtin_prefetch(corner + lane * n + count - 1, 1);
        // One row of the next tile arrives during each product.
        const std::size_t next = first + tile_rows + q / panel;
        if (array && q / panel < tile_rows && next < n) array->prefetch(next);
        HWY_ALIGN Sum found[tile_rows][panel];
        for (std::size_t i = 0; i < count; i += rows_at_once)
          multiply(rows + i, panels_.get() + q * width_, found + i);
        for (std::size_t lane = 0; lane < asked; ++lane) {
#pragma GCC unroll 8
          for (std::size_t i = 0; i < tile_rows; ++i) {
            if (i < count) corner[lane * n + i] = found[i][lane];
          }
        }
      }
    }
  }

 private:
  const double* load(Side side, std::size_t row, double* buffer) const {
    return space_.load(side, row, buffer);
  }
  const std::int16_t* load(Side side, std::size_t row, std::int16_t* buffer) const {
    space_.load(side, row, buffer);
    return buffer;
  }

  HWY_INLINE void multiply(const Item* const* rows, const Item* queries,
                           Sum (*found)[panel]) const {
    hn::Vec<Tag> sums[2 * rows_at_once];
    hn::Vec<Tag> spares[2 * rows_at_once];
#pragma GCC unroll 16
    for (std::size_t i = 0; i < 2 * rows_at_once; ++i) sums[i] = spares[i] = hn::Zero(Tag());
    for (std::size_t j = 0; j < width_; j += step, queries += step * panel) {
#pragma GCC unroll 16
      for (std::size_t i = 0; i < 2 * rows_at_once; ++i) {
        Arithmetic::add(rows[i / 2] + j, queries + i % 2 * step * lanes, factors_[j], sums[i],
                        spares[i]);
      }
    }
#pragma GCC unroll 16
    for (std::size_t i = 0; i < 2 * rows_at_once; ++i) {
      hn::StoreU(Arithmetic::total(sums[i], spares[i]), Tag(), found[i / 2] + i % 2 * lanes);
    }
  }

  const Space& space_;
  std::size_t queries_;
  std::size_t width_;
  std::vector<double> factors_;
  std::vector<Item> tile_;
  hwy::AlignedFreeUniquePtr<Item[]> panels_;
};

void write_pair_sums(const Space& space, Pairing pairing, std::span<const std::size_t> queries,
                     double* sums) {
#if HWY_TARGET != HWY_SCALAR
  if (sums_in_shorts(space, pairing))
    return PairSums<InShorts>(space, pairing, queries).write(sums);
#endif
  switch (pairing) {
    case Pairing::product:
      return PairSums<InDoubles<Pairing::product>>(space, pairing, queries).write(sums);
    case Pairing::absolute_difference:
      return PairSums<InDoubles<Pairing::absolute_difference>>(space, pairing, queries).write(sums);
  }
}

}  // namespace shapcert::tables::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shapcert::tables {

HWY_EXPORT(write_pair_sums);

std::vector<double> factors_of(const Space& space, Pairing pairing) {
  std::vector<double> factors;
  for (const Dimension& axis : space.axes()) {
    factors.push_back(
        static_cast<double>(pairing == Pairing::product ? axis.weight * axis.weight : axis.weight));
  }
  return factors;
}

double pair_sum(Pairing pairing, std::span<const double> factors, const double* row,
                const double* query) {
  double sum = 0;
  for (std::size_t j = 0; j < factors.size(); ++j) {
    switch (pairing) {
      case Pairing::product: sum += factors[j] * query[j] * row[j]; break;
      case Pairing::absolute_difference: sum += factors[j] * std::abs(row[j] - query[j]); break;
    }
  }
  return sum;
}

void pair_sums(const Space& space, Pairing pairing, std::span<const std::size_t> queries,
               double* sums) {
  HWY_DYNAMIC_DISPATCH(write_pair_sums)(space, pairing, queries, sums);
}

}  // namespace shapcert::tables
#endif
