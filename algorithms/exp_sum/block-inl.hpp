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

#include "algorithms/exp_sum/run-inl.hpp"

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
  using Run::job_, Run::k_, Run::span_, Run::level_, Run::deepest_;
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
        store(power, row(t, Run::light_power) + lane);
      }
      const Vector z = exponent(block.centre, lane);
      store(z, exponents_.data() + lane);
      power = all(1);
      for (std::size_t j = 0; j < block.shape.terms[1]; ++j, power = Mul(power, z))
        store(Mul(power, all(job_.taylor[j])), series_.data() + j * node_lanes + lane);
    }
    lift(&job_.block_cells[block.offset], cell);
  }

  /// Takes B back over the block, with the windows that end in it. `before` is F before the block.
  template <class Sums>
  void retreat(const Number* before, Number* backward, const Number* node_weights, Sums& sums) {
    const std::size_t endings = block_->offset + block_->shape.numbers();
    lift(&job_.block_cells[endings], ending);
    Run::pull_layers(before, backward);
    Number factor = 1;  // C(end, K - t)/C(end, K)
    for (std::size_t t = 1; t <= deepest_; ++t) {
      factor = factor * span_->takes[k_ - t + 1];
      std::fill_n(row(t, ending_gradient), layer_size, 0.0);
      for (std::size_t lane = 0; lane < node_lanes; lane += Lanes(Tag())) {
        const std::size_t rest = (k_ - t) * layer_size + lane;
        Vector x0, x1, x2;
        load(before + rest, x0, x1, x2);
        pull_square(factor, x0, x1, x2, row(t, ending_gradient) + lane);
        load(row(t, ending) + lane, x0, x1, x2);
        if (t < k_) pull_square(factor, x0, x1, x2, backward + rest);
      }
    }
    lower(gradient, node_weights, &sums.block_gradients[block_->offset]);
    lower(ending_gradient, node_weights, &sums.block_gradients[endings]);
  }

 private:
  /// The decay of the centres of t points, of which so many are heavy.
  [[nodiscard]] HWY_INLINE Vector decay(std::size_t t, std::size_t heavy, std::size_t lane) const {
    const Vector light = load(row(t - heavy, Run::light_power) + lane);
    return heavy == 0 ? light : Mul(light, load(row(heavy, Run::heavy_power) + lane));
  }

  void lift(const Number* local, Row to) {
    const BlockShape& shape = block_->shape;
    for (std::size_t lane = 0; lane < node_lanes; lane += Lanes(Tag())) {
      const Vector z = load(exponents_.data() + lane);
      const Number* at = local;
      for (std::size_t t = 1; t <= deepest_; ++t) {
        Vector e0 = all(0), e1 = e0, e2 = e0;
        for (std::size_t heavy = 0; heavy < shape.cells(t); ++heavy) {
          Vector m0 = all(0), m1 = m0, m2 = m0;
          for (std::size_t j = 0; j < shape.terms[t]; ++j, at += 3) {
            const Vector term = load(series_.data() + j * node_lanes + lane);
            m0 = MulAdd(term, all(at[0]), m0);
            m1 = MulAdd(term, all(at[1]), m1);
            m2 = MulAdd(term, all(at[2]), m2);
          }
          const Vector g = decay(t, heavy, lane);
          e0 = MulAdd(g, m0, e0);
          e1 = MulAdd(g, m1, e1);
          e2 = MulAdd(g, m2, e2);
        }
        store(e0, Mul(z, e1), Mul(Mul(z, z), e2), row(t, to) + lane);
      }
    }
  }

  /// The transpose of `lift`, summed over the nodes.
  void lower(Row from, const Number* node_weights, Number* local) {
    const BlockShape& shape = block_->shape;
    for (std::size_t t = 1; t <= deepest_; ++t) {
      for (std::size_t heavy = 0; heavy < shape.cells(t); ++heavy) {
        HWY_ALIGN std::array<Number, layer_size> form;
        for (std::size_t lane = 0; lane < node_lanes; lane += Lanes(Tag())) {
          const Vector z = load(exponents_.data() + lane);
          const Vector g = Mul(decay(t, heavy, lane), LoadU(Tag(), node_weights + lane));
          Vector g0, g1, g2;
          load(row(t, from) + lane, g0, g1, g2);
          store(Mul(g, g0), Mul(Mul(g, z), g1), Mul(Mul(g, Mul(z, z)), g2), form.data() + lane);
        }
        for (std::size_t j = 0; j < shape.terms[t]; ++j) {
#pragma GCC unroll 3
          for (std::size_t m = 0; m < 3; ++m)
            *local++ += Run::dot(form.data() + m * node_lanes, series_.data() + j * node_lanes);
        }
      }
    }
  }

  HWY_ALIGN std::array<Number, node_lanes> exponents_ = {};
  HWY_ALIGN std::array<Number, most_block_terms* node_lanes> series_ = {};  // (-z ln 2)^j / j!
  const Block* block_ = nullptr;
};

}  // namespace shapcert::algorithms::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
