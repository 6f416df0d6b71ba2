#pragma once

#include <cmath>
#include <vector>

#include "algorithms/exp_sum/kernel/lanes.hpp"
#include "algorithms/owen/moment_sums.hpp"

namespace shapcert::algorithms {

/// Shapley's m(a, b) for a <= K and b < n, each within 2 a + 1 roundings.
template <class Scalar>
class RoundedChances {
 public:
  RoundedChances(std::size_t n, std::size_t k) : sizes_(k + 1), table_(n * sizes_) {
    const auto real = [](std::size_t count) { return Scalar(static_cast<double>(count)); };
    for (std::size_t b = 0; b < n; ++b) {
      Scalar* const row = &table_[b * sizes_];
      row[0] = real(1) / real(b + 1);
      for (std::size_t a = 1; a <= k; ++a) row[a] = row[a - 1] * (real(a) / real(a + b + 1));
    }
  }
  Scalar operator()(std::size_t a, std::size_t b) const { return table_[b * sizes_ + a]; }

 private:
  std::size_t sizes_;
  std::vector<Scalar> table_;
};

/// The cells of OwenPasses for one group of nodes of `exp-sum`, on one channel.
template <class Numbers, class Chances>
struct NodeCells {
  using Number = Numbers;
  using Scalar = decltype(std::declval<Chances>()(0, 0));
  using Cell = MomentSums<Number>;
  using Form = Cell;

  const Decays<Number>& points;
  const std::vector<Scalar>& values;
  const Chances& between;
  const Chances& within;
  Number node_weights;

  static Cell one() { return {Scalar(1)}; }
  [[nodiscard]] Cell point(std::size_t r) const {
    return Cell::of_point(points.decays[r], points.exponents[r] * values[r]);
  }
  [[nodiscard]] Form utility(std::size_t /*size*/) const { return {{}, {}, node_weights}; }

  static void add(Form& total, const Form& more) { total.add(more); }
  static void add_product(Cell& total, const Cell& a, const Cell& b) { total.add_product(a, b); }
  static void add_pull(Form& total, const Form& form, const Cell& cell) {
    total.add_pull(form, cell);
  }
  static void add_scaled(Form& total, Scalar scalar, const Form& form) {
    total.add_scaled(scalar, form);
  }
  static Number read(const Form& form, const Cell& cell) { return form.read(cell); }
};

/// A term passes through this many roundings for each point of its own group up to its horizon, and
/// for each other group that has begun by then.
inline constexpr int owen_roundings_per_step = 4;

/// And through this many more.
inline std::size_t owen_roundings(std::size_t k, std::size_t passes) {
  return k * k + 32 * k + passes + 224;
}

}  // namespace shapcert::algorithms
