#pragma once

#include <algorithm>
#include <vector>

#include "algorithms/core/additive_game.hpp"
#include "algorithms/core/coefficients.hpp"
#include "algorithms/core/lowest_terms.hpp"
#include "algorithms/core/state_index.hpp"
#include "base/cancellation.hpp"

namespace shapcert::algorithms {

/// All values in one forward and one backward pass (docs/theory/engines.md), in integers.
///
/// A forward cell sums over the subsets with one size and state; a backward cell is a linear form
/// on forward cells. `Cells` says what a cell holds: `width()` integers, the first of them the
/// count and the last the one that the state's utility multiplies. Its operations are
///   push(r, f)              the forward cell f with point r added to each of its subsets
///   push_last(r, f)         the last entry of that
///   pull(r, b, total)       total += the form b after point r is added
///   pull_last(r, x, y, total)  the same for the form (0, ..., 0, x y)
template <class Key, class Cells>
class TwoPass {
 public:
  TwoPass(const AdditiveGame& game, const StateCode& code, const std::vector<Key>& steps,
          Cells& cells)
      : game_(game),
        code_(code),
        steps_(steps),
        cells_(cells),
        width_(cells.width()),
        layers_(game.k + 1) {}

  Values run(const WindowCoefficients& coefficients) {
    forward();
    const Integer utility_unit = evaluate_utilities();
    const Integer coefficient_unit = coefficients.common_denominator();
    const Integer unit = utility_unit * coefficient_unit;
    Integer outside = start_backward(coefficients, coefficient_unit);
    Values values(game_.n);
    for (std::size_t r = game_.n; r-- > 0;) {
      stop_if_cancelled();
      Integer& inside = values[r].get_num();
      const std::size_t sizes = std::min(game_.k - 1, r + 1);
      for (std::size_t s = 0; s < sizes; ++s) step_back(r, s, inside);
      if (r + 1 >= game_.k) {
        const Integer both = numerator_over(coefficients.both_full[r + 1], coefficient_unit);
        const Integer& closed = close_windows(r, both);
        add_product(inside, both, closed);
        add_product(outside, numerator_over(coefficients.out_full[r + 1], coefficient_unit),
                    closed);
      }
      inside -= outside;
    }
    divide_all(values, unit);
    return values;
  }

 private:
  struct Layer {
    StateIndex<Key> states;
    std::vector<Integer> forward;
    std::vector<Integer> backward;
    std::vector<Integer> utility;
    std::size_t live = 0;  // States that the points so far reach; they are numbered first.
  };

  void forward() {
    layers_[0].states.reach(0, 0);
    layers_[0].forward.resize(width_);
    layers_[0].forward[0] = 1;
    for (std::size_t r = 0; r < game_.n; ++r) {
      stop_if_cancelled();
      for (std::size_t s = std::min(game_.k, r + 1); s > 0; --s) {
        const Layer& from = layers_[s - 1];
        Layer& to = layers_[s];
        for (std::size_t x = 0; x < from.states.size(); ++x) {
          const std::size_t y = to.states.reach(from.states.key(x), steps_[r]) * width_;
          if (s == game_.k) continue;
          if (y == to.forward.size()) to.forward.resize(y + width_);
          const Integer* pushed = cells_.push(r, &from.forward[x * width_]);
          for (std::size_t j = 0; j < width_; ++j) to.forward[y + j] += pushed[j];
        }
      }
    }
  }

  /// Fills each layer's utilities as integers, and returns their common denominator.
  Integer evaluate_utilities() {
    std::vector<Values> utilities{{game_.empty_utility}};
    Integer unit = game_.empty_utility.get_den();
    for (std::size_t s = 1; s <= game_.k; ++s) {
      auto& layer = utilities.emplace_back();
      layer.reserve(layers_[s].states.size());
      for (std::size_t x = 0; x < layers_[s].states.size(); ++x) {
        stop_if_cancelled();
        layer.push_back(game_.utility(s, code_.decode(s, layers_[s].states.key(x))));
        cover_denominator(unit, layer.back());
      }
    }
    for (std::size_t s = 0; s <= game_.k; ++s) {
      for (const auto& u : utilities[s]) layers_[s].utility.push_back(numerator_over(u, unit));
    }
    return unit;
  }

  /// Enters the windows of fewer than k points, and returns their part of Outside.
  Integer start_backward(const WindowCoefficients& coefficients, const Integer& unit) {
    Integer outside = numerator_over(coefficients.out_short[0], unit) * layers_[0].utility[0];
    layers_[0].live = 1;
    layers_[0].backward.resize(width_);
    for (std::size_t s = 1; s < game_.k; ++s) {
      Layer& layer = layers_[s];
      layer.live = layer.states.size();
      layer.backward.resize(layer.forward.size());
      const Integer both = numerator_over(coefficients.both_short[s], unit);
      Integer total;
      for (std::size_t x = 0; x < layer.live; ++x) {
        const std::size_t last = (x + 1) * width_ - 1;
        layer.backward[last] = both * layer.utility[x];
        add_product(total, layer.forward[last], layer.utility[x]);
      }
      add_product(outside, total, numerator_over(coefficients.out_short[s], unit));
    }
    return outside;
  }

  /// Takes point r out of layer s + 1, which exact arithmetic can do by subtraction.
  void step_back(std::size_t r, std::size_t s, Integer& inside) {
    Layer& from = layers_[s];
    Layer& to = layers_[s + 1];
    for (std::size_t x = 0; x < from.live; ++x) {
      const std::size_t y = to.states.reach(from.states.key(x), steps_[r]) * width_;
      const Integer* pushed = cells_.push(r, &from.forward[x * width_]);
      for (std::size_t j = 0; j < width_; ++j) {
        to.forward[y + j] -= pushed[j];
        add_product(inside, pushed[j], to.backward[y + j]);
      }
      if (s > 0) cells_.pull(r, &to.backward[y], &from.backward[x * width_]);
    }
    while (to.live > 0 && to.forward[(to.live - 1) * width_] == 0) --to.live;
  }

  /// The total utility of the full windows whose last point is r.
  const Integer& close_windows(std::size_t r, const Integer& both) {
    Layer& from = layers_[game_.k - 1];
    Layer& full = layers_[game_.k];
    closed_ = 0;
    for (std::size_t x = 0; x < from.live; ++x) {
      const Integer& u = full.utility[full.states.reach(from.states.key(x), steps_[r])];
      if (u == 0) continue;
      add_product(closed_, cells_.push_last(r, &from.forward[x * width_]), u);
      if (game_.k > 1) cells_.pull_last(r, both, u, &from.backward[x * width_]);
    }
    return closed_;
  }

  const AdditiveGame& game_;
  const StateCode& code_;
  const std::vector<Key>& steps_;
  Cells& cells_;
  std::size_t width_;
  std::vector<Layer> layers_;
  Integer closed_;
};

template <class Cells>
Values two_pass(const AdditiveGame& game, const WindowCoefficients& coefficients, Cells cells) {
  const StateCode code(game);
  return code.with_keys(
      [&](const auto& steps) { return TwoPass(game, code, steps, cells).run(coefficients); });
}

}  // namespace shapcert::algorithms
