// A block as one step of exp-sum (docs/theory/blocks.md). Highway includes this file once for each
// SIMD target.
#if defined(SHAPCERT_EXP_SUM_BLOCK) == defined(HWY_TARGET_TOGGLE)
#ifdef SHAPCERT_EXP_SUM_BLOCK
#undef SHAPCERT_EXP_SUM_BLOCK
#else
#define SHAPCERT_EXP_SUM_BLOCK
#endif

#include <algorithm>
#include <array>

#include "algorithms/exp_sum/kernel/run-inl.hpp"
#include "algorithms/exp_sum/kernel/series-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace shapcert::algorithms::HWY_NAMESPACE {

/// Evaluates the block's local cells at the nodes, and turns their gradients into local ones. A
/// block is a span of its own.
template <class Tag, class Job>
class BlockStep : public RunStep<Tag, Job> {
  using Number = typename Tag::T;
  using Vector = decltype(Zero(Tag()));
  using Run = RunStep<Tag, Job>;
  using Run::all, Run::load, Run::store, Run::lane_sum, Run::row, Run::exponent, Run::pull_square;
  using Run::cell, Run::gradient, Run::ending, Run::ending_gradient;
  using Run::job_, Run::k_, Run::layer_, Run::span_, Run::level_, Run::deepest_;
  using typename Run::Row;

 public:
  BlockStep(const Job& job, std::size_t k) : Run(job, k, std::min(k, most_block_layers)) {}

  /// `decays` has 2^-z of its centre, for each node.
  void enter(const Block& block, const Span<Number>& span, const Number* decays) {
    block_ = &block;
    span_ = &span;
    level_ = block.ranks;
    deepest_ = block.shape.layers;
    if (block.shape.has_two_weights) Run::find_powers(decays, block.heavy_centre);
    for (std::size_t lane = 0; lane < node_lanes; lane += Lanes(Tag())) {
      Vector power = all(1);
      for (std::size_t t = 1; t <= deepest_ && !block.shape.has_two_weights; ++t) {
        power = Mul(power, load(decays + lane));
        store(power, Run::light_power(t) + lane);
      }
      const Vector z = exponent(block.centre, lane);
      power = all(1);
      for (std::size_t j = 0; j < block.shape.terms[1]; ++j, power = Mul(power, z)) {
        const Vector term = Mul(power, all(job_.taylor[j]));
        store(term, series(0, j) + lane);
        store(Mul(Mul(z, z), term), series(1, j) + lane);
        store(Mul(z, term), series(2, j) + lane);
      }
    }
    lift(&job_.block_cells[block.offset * moments()], cell);
  }

  /// Takes B back over the block, with the windows that end in it. `before` is F before the block.
  template <class Sums>
  void retreat(const Number* before, Number* backward, const Number* node_weights, Sums& sums) {
    const std::size_t subsets = block_->offset * moments();
    const std::size_t endings = subsets + block_->shape.coefficients() * moments();
    lift(&job_.block_cells[endings], ending);
    Run::pull_layers(before, backward);
    Number factor = 1;  // C(end, K - t)/C(end, K)
    for (std::size_t t = 1; t <= deepest_; ++t) {
      factor = factor * span_->takes[k_ - t + 1];
      std::fill_n(row(t, ending_gradient), layer_, 0.0);
      for (std::size_t lane = 0; lane < node_lanes; lane += Lanes(Tag())) {
        const std::size_t rest = (k_ - t) * layer_ + lane;
        pull_square(factor, before + rest, row(t, ending_gradient) + lane);
        if (t < k_) pull_square(factor, row(t, ending) + lane, backward + rest);
      }
    }
    lower(gradient, node_weights, &sums.block_gradients[subsets]);
    lower(ending_gradient, node_weights, &sums.block_gradients[endings]);
  }

 private:
  /// The decay of the centres of t points, of which so many are heavy.
  [[nodiscard]] HWY_INLINE Vector decay(std::size_t t, std::size_t heavy, std::size_t lane) const {
    const Vector light = load(Run::light_power(t - heavy) + lane);
    return heavy == 0 ? light : Mul(light, load(Run::heavy_power(heavy) + lane));
  }

  [[nodiscard]] std::size_t moments() const { return layer_ / node_lanes; }
  /// (-z ln 2)^j / j!, times the power of z that this moment of a layer has.
  [[nodiscard]] Number* series(std::size_t moment, std::size_t j) {
    return series_.data() + (std::min<std::size_t>(moment, 2) * most_block_terms + j) * node_lanes;
  }

  /// Visits each local cell with its number of terms, as a constant, and its place.
  template <class Visit>
  HWY_INLINE void for_each_cell(const Visit& visit) {
    std::size_t place = 0;
    for (std::size_t t = 1; t <= deepest_; ++t) {
      for (std::size_t heavy = 0; heavy < block_->shape.cells(t); ++heavy) {
        with_terms(block_->shape.terms[t],
                   [&](auto terms) HWY_ATTR { visit(t, heavy, terms, place); });
        place += moments() * block_->shape.terms[t];
      }
    }
  }

  HWY_FLATTEN HWY_NOINLINE void lift(const Number* local, Row to) {
    const std::size_t count = moments();
    for_each_cell([&](std::size_t t, std::size_t heavy, auto terms, std::size_t place) HWY_ATTR {
      Number* const layer = row(t, to);
      for (std::size_t lane = 0; lane < node_lanes; lane += Lanes(Tag())) {
        const Vector g = decay(t, heavy, lane);
        for (std::size_t m = 0; m < count; ++m) {
          const Number* const own = local + place + m * terms;
          const Number* const factors = series(m, 0) + lane;
          Vector sum = Mul(load(factors), all(own[0]));
#pragma GCC unroll 8
          for (std::size_t j = 1; j < decltype(terms)::value; ++j)
            sum = MulAdd(load(factors + j * node_lanes), all(own[j]), sum);
          Number* const at = layer + m * node_lanes + lane;
          store(heavy == 0 ? Mul(g, sum) : MulAdd(g, sum, load(at)), at);
        }
      }
    });
  }

  /// The transpose of `lift`, summed over the nodes.
  HWY_FLATTEN HWY_NOINLINE void lower(Row from, const Number* node_weights, Number* local) {
    const std::size_t count = moments();
    for_each_cell([&](std::size_t t, std::size_t heavy, auto terms, std::size_t place) HWY_ATTR {
      HWY_ALIGN std::array<Number, node_lanes> weighted{};
      HWY_ALIGN std::array<Number, node_lanes> form{};
      for (std::size_t lane = 0; lane < node_lanes; lane += Lanes(Tag()))
        store(Mul(decay(t, heavy, lane), LoadU(Tag(), node_weights + lane)), &weighted[lane]);
      const Number* const layer = row(t, from);
      for (std::size_t m = 0; m < count; ++m) {
        for (std::size_t lane = 0; lane < node_lanes; lane += Lanes(Tag()))
          store(Mul(load(&weighted[lane]), load(layer + m * node_lanes + lane)), &form[lane]);
#pragma GCC unroll 8
        for (std::size_t j = 0; j < decltype(terms)::value; ++j)
          local[place + m * terms + j] += Run::dot(form.data(), series(m, j));
      }
    });
  }

  HWY_ALIGN std::array<Number, 3 * most_block_terms* node_lanes> series_ = {};
  const Block* block_ = nullptr;
};

}  // namespace shapcert::algorithms::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
