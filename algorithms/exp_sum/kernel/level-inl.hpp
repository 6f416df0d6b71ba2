// A level of tied points as one step of exp-sum (docs/theory/ties.md). Highway includes this file
// once for each SIMD target.
#if defined(SHAPCERT_EXP_SUM_LEVEL) == defined(HWY_TARGET_TOGGLE)
#ifdef SHAPCERT_EXP_SUM_LEVEL
#undef SHAPCERT_EXP_SUM_LEVEL
#else
#define SHAPCERT_EXP_SUM_LEVEL
#endif

#include <algorithm>
#include <array>

#include "algorithms/exp_sum/kernel/run-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace shapcert::algorithms::HWY_NAMESPACE {

/// Its cells are means over its t-subsets.
template <class Tag, class Job>
class LevelStep : public RunStep<Tag, Job> {
  using Number = typename Tag::T;
  using Vector = decltype(Zero(Tag()));
  using Run = RunStep<Tag, Job>;
  using Run::all, Run::load, Run::store, Run::lane_sum, Run::row, Run::exponent, Run::pull_square;
  using Run::cell, Run::gradient, Run::light_power, Run::heavy_power;
  using Run::job_, Run::k_, Run::layer_, Run::span_, Run::level_, Run::deepest_;
  using Run::real, Run::shares_, Run::choices_;

 public:
  LevelStep(const Job& job, std::size_t k) : Run(job, k, job.steps.ties.empty() ? 0 : k) {}

  /// `decays` has 2^-z for each node.
  void enter(std::size_t step, const Span<Number>* span, const Number* decays) {
    step_ = step;
    span_ = span;
    level_ = job_.steps.level(step);
    deepest_ = std::min(k_, level_.size);
    for (std::size_t t = 1; t <= deepest_ && span != nullptr; ++t)
      choices_[t] = real(level_.size - t + 1) / real(t);
    if (points().heavy == 0) return make_cells(decays);
    make_mixed_cells(decays);
  }

  /// Takes B back over the level, with the windows that end in it. `before` is F before the level.
  template <class Sums>
  void retreat(const Number* before, Number* backward, const Number* node_weights, Sums& sums) {
    Run::pull_layers(before, backward);
    close(before, backward);
    const auto over_nodes = [&](std::size_t j) HWY_ATTR {
      for (std::size_t lane = 0; lane < node_lanes; lane += Lanes(Tag()))
        store(Mul(LoadU(Tag(), node_weights + lane), load(result(j) + lane)), result(j) + lane);
      return lane_sum(result(j));
    };
    auto* const own = &sums.levels[step_ * job_.directions];
    own->own_outside += over_nodes(0);
    sums.outside_gain[step_] += over_nodes(1);
    if (points().heavy != 0) {
      sum_mixed_gradients();
      for (std::size_t j = 0; j < 2; ++j) own->inside[j] += over_nodes(j);
      return;
    }
    for (std::size_t d = 0; d < job_.directions; ++d) {
      sum_gradients(d);
      // The first factor belongs to no direction.
      for (std::size_t j = d == 0 ? 0 : 1; j < own->inside.size(); ++j)
        own[d].inside[j] += over_nodes(j);
    }
  }

 private:
  [[nodiscard]] Number* result(std::size_t j) { return results_.data() + j * node_lanes; }
  [[nodiscard]] const auto& points(std::size_t direction = 0) const {
    return job_.levels[step_ * job_.directions + direction];
  }

  void make_cells(const Number* decays) {
    Number squares = 0;
    Number pairs = 0;
    for (std::size_t d = 0; d < job_.directions; ++d) {
      squares += points(d).square;
      pairs += points(d).pair;
    }
    for (std::size_t lane = 0; lane < node_lanes; lane += Lanes(Tag())) {
      const Vector z = exponent(job_.weights[step_], lane);
      const Vector square = Mul(Mul(z, z), all(squares));
      const Vector pair = Mul(Mul(z, z), all(pairs));
      Vector power = all(1);
      for (std::size_t t = 1; t <= deepest_; ++t) {
        Number* const e = row(t, cell) + lane;
        power = Mul(power, load(decays + lane));
        const Vector each = Mul(power, all(real(t)));
        store(power, e);
        store(Mul(each, MulAdd(all(real(t - 1)), pair, square)), e + squares_at);
        for (std::size_t d = 0; d < job_.directions; ++d)
          store(Mul(each, Mul(z, all(points(d).mean))), e + first_moment_at(d));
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
        const Vector decays = Mul(load(heavy_power(j) + lane), load(light_power(t - j) + lane));
        visit(lane, j, Mul(all(shares_[j]), decays),
              MulAdd(all(real(j)), heavy_z, Mul(all(real(t - j)), light_z)));
      }
    }
  }

  void make_mixed_cells(const Number* decays) {
    Run::find_powers(decays, points().heavy_weight);
    for (std::size_t t = 1; t <= deepest_; ++t) {
      std::fill_n(row(t, cell), layer_size, 0.0);
      for_each_mixture(t, [&](std::size_t lane, std::size_t /*j*/, Vector part, Vector x) HWY_ATTR {
        Vector e0, e1, e2;
        load(row(t, cell) + lane, e0, e1, e2);
        store(Add(e0, part), MulAdd(part, x, e1), MulAdd(Mul(part, x), x, e2), row(t, cell) + lane);
      });
    }
  }

  /// Leaves the level's own Outside, and that of nearer points, as the first two results.
  void close(const Number* before, Number* backward) {
    std::fill_n(result(0), 2 * node_lanes, 0.0);
    const std::size_t a = level_.first;
    Number to_means = span_ == nullptr ? Number(1) : span_->lifts[span_->end - a - 1];
    for (std::size_t t = k_ - std::min(k_ - 1, a); t <= deepest_; ++t) {
      // C(end, K - t)/C(a, K - t)
      if (span_ != nullptr)
        to_means = to_means * (real(t == 1 ? a + 1 : a + t - k_) / real(span_->end + t - k_));
      const auto& mass = job_.steps.masses[a + t - 1];
      for (std::size_t lane = 0; lane < node_lanes; lane += Lanes(Tag())) {
        const std::size_t rest = (k_ - t) * layer_ + lane;
        const Number* const f = before + rest;
        const Number* const e = row(t, cell) + lane;
        pull_square(to_means * mass.own_both, f, row(t, gradient) + lane);
        if (t < k_) pull_square(to_means * mass.both, e, backward + rest);
        Vector closed = MulAdd(load(f + squares_at), load(e), Mul(load(f), load(e + squares_at)));
        for (std::size_t at = first_moment_at(0); at < layer_; at += node_lanes)
          closed = MulAdd(load(f + at), Add(load(e + at), load(e + at)), closed);
        Run::add(all(to_means * mass.own_out), closed, result(0) + lane);
        Run::add(all(to_means * mass.late), closed, result(1) + lane);
      }
    }
  }

  /// A t-subset that holds a point has t - 1 others, and (t - 1)(t - 2) pairs of them.
  void sum_gradients(std::size_t direction) {
    for (std::size_t lane = 0; lane < node_lanes; lane += Lanes(Tag())) {
      Vector count = all(0), own = count, others = count, own_square = count, squares = count,
             pairs = count;
      for (std::size_t t = 1; t <= deepest_; ++t) {
        const Number* const form = row(t, gradient) + lane;
        const Vector g0 = load(form), g1 = load(form + first_moment_at(direction)),
                     g2 = load(form + squares_at);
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
      store(count, result(0) + lane);
      store(Mul(z, own), result(1) + lane);
      store(Mul(z, others), result(2) + lane);
      store(Mul(z2, own_square), result(3) + lane);
      store(Mul(z2, squares), result(4) + lane);
      store(Mul(z2, pairs), result(5) + lane);
    }
  }

  void sum_mixed_gradients() {
    std::fill_n(result(0), 2 * node_lanes, 0.0);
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

  HWY_ALIGN std::array<Number, 6 * node_lanes> results_ = {};
  std::size_t step_ = 0;
};

}  // namespace shapcert::algorithms::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
