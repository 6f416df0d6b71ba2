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
///   pull_cell(f, x, total)  total += the form (0, ..., 0, x) after the subsets of f are joined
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
    count_subsets(layers_, {0, game_.n}, game_.k);
    const Integer utility_unit = evaluate_utilities();
    const Integer coefficient_unit = coefficients.common_denominator();
    const Integer unit = utility_unit * coefficient_unit;
    Integer outside = start_backward(coefficients, coefficient_unit);
    Values values(game_.n);
    const auto whole = [&](const Rational& x) { return numerator_over(x, coefficient_unit); };
    const auto alone = [&](std::size_t r) {
      Integer& inside = values[r].get_num();
      take_out(layers_, r, std::min(game_.k - 1, r + 1), inside);
      if (r + 1 >= game_.k) {
        const Integer both = whole(coefficients.both_full[r + 1]);
        const Integer& closed = close_windows(r, both);
        add_product(inside, both, closed);
        add_product(outside, whole(coefficients.out_full[r + 1]), closed);
      }
      inside -= outside;
    };
    const auto tied = [&](games::Level level) {
      for (std::size_t r = level.end(); r-- > level.first;)
        take_out(layers_, r, std::min(game_.k - 1, r + 1), values[r].get_num());
      Layers own = subsets_of(level);
      Integer late;
      for (std::size_t t = game_.k - std::min(game_.k - 1, level.first); t < own.size(); ++t) {
        const auto& shared = coefficients.tied[level.first + t - 1];
        const Integer closed =
            close_level(own[t], layers_[game_.k - t], whole(shared.both), whole(shared.own_both));
        add_product(outside, whole(shared.own_out), closed);
        add_product(late, whole(shared.late), closed);
      }
      for (std::size_t r = level.end(); r-- > level.first;) {
        take_out(own, r, std::min(own.size() - 1, r + 1 - level.first), values[r].get_num());
        values[r].get_num() -= outside;
      }
      outside += late;
    };
    games::from_the_farthest(game_.n, game_.ties, alone, tied);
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

  using Layers = std::vector<Layer>;  // By size.

  /// Numbers the states of the subsets of these points, and fills the cells of the sizes below
  /// `filled`.
  void count_subsets(Layers& layers, games::Level points, std::size_t filled) {
    layers[0].states.reach(0, 0);
    layers[0].forward.resize(width_);
    layers[0].forward[0] = 1;
    for (std::size_t r = points.first; r < points.end(); ++r) {
      stop_if_cancelled();
      for (std::size_t s = std::min(layers.size() - 1, r + 1 - points.first); s > 0; --s) {
        const Layer& from = layers[s - 1];
        Layer& to = layers[s];
        for (std::size_t x = 0; x < from.states.size(); ++x) {
          const std::size_t y = to.states.reach(from.states.key(x), steps_[r]) * width_;
          if (s == filled) continue;
          if (y == to.forward.size()) to.forward.resize(y + width_);
          const Integer* pushed = cells_.push(r, &from.forward[x * width_]);
          for (std::size_t j = 0; j < width_; ++j) to.forward[y + j] += pushed[j];
        }
      }
    }
    for (std::size_t s = 0; s < filled; ++s) {
      layers[s].live = layers[s].states.size();
      layers[s].backward.resize(layers[s].forward.size());
    }
  }

  Layers subsets_of(games::Level level) {
    Layers own(std::min(game_.k, level.size) + 1);
    count_subsets(own, level, own.size());
    return own;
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
    for (std::size_t s = 1; s < game_.k; ++s) {
      Layer& layer = layers_[s];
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

  /// Takes point r out of the layers 1..sizes, which exact arithmetic can do by subtraction.
  void take_out(Layers& layers, std::size_t r, std::size_t sizes, Integer& inside) {
    stop_if_cancelled();
    for (std::size_t s = 0; s < sizes; ++s) step_back(layers[s], layers[s + 1], r, s, inside);
  }

  void step_back(Layer& from, Layer& to, std::size_t r, std::size_t s, Integer& inside) {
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

  /// The total utility of the full windows that join a subset of a level to one of nearer points.
  /// Both get their gradients, each times its coefficient.
  Integer close_level(Layer& own, Layer& nearer, const Integer& both, const Integer& own_both) {
    Layer& full = layers_[game_.k];
    Integer scaled;
    for (std::size_t x = 0; x < nearer.live; ++x) {
      stop_if_cancelled();
      for (std::size_t y = 0; y < own.live; ++y) {
        const Integer& u = full.utility[full.states.reach(nearer.states.key(x), own.states.key(y))];
        if (u == 0) continue;
        cells_.pull_cell(&nearer.forward[x * width_], u, &own.backward[y * width_]);
        cells_.pull_cell(&own.forward[y * width_], scaled = both * u, &nearer.backward[x * width_]);
      }
    }
    Integer closed;
    for (std::size_t j = 0; j < own.backward.size(); ++j) {
      add_product(closed, own.backward[j], own.forward[j]);
      own.backward[j] *= own_both;
    }
    return closed;
  }

  const AdditiveGame& game_;
  const StateCode& code_;
  const std::vector<Key>& steps_;
  Cells& cells_;
  std::size_t width_;
  Layers layers_;
  Integer closed_;
};

template <class Cells>
Values two_pass(const AdditiveGame& game, const WindowCoefficients& coefficients, Cells cells) {
  const StateCode code(game);
  return code.with_keys(
      [&](const auto& steps) { return TwoPass(game, code, steps, cells).run(coefficients); });
}

}  // namespace shapcert::algorithms
