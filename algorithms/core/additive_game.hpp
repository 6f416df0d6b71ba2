#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "algorithms/core/cost.hpp"
#include "base/number.hpp"
#include "games/levels.hpp"

namespace shapcert::algorithms {

using State = std::vector<Integer>;

/// A game whose utility depends only on its window's size and on a sum of integer steps.
struct AdditiveGame {
  std::size_t n = 0;
  std::size_t k = 0;  ///< Clamped to n.
  std::vector<std::vector<Integer>> steps =
      {};  ///< steps[c][r]: what point r adds to coordinate c.
  std::function<Rational(std::size_t size, const State& state)> utility = {};  ///< For size >= 1.
  Rational empty_utility = 0;
  Rational utility_bound = 1;  ///< At least every |utility|, the empty window's included.
  double utility_bits = 1;     ///< Estimates the size of one utility.
  double common_bits = 1;      ///< Estimates the size of all of them over a common denominator.
  games::TiedLevels ties = {};
};

/// The same game with each utility rounded down to a multiple of 1/grid. Every marginal, and so
/// every semivalue, moves by less than 1/grid.
AdditiveGame with_utilities_on_grid(AdditiveGame game, const Integer& grid);

/// Estimates the states of each size, 0..k, by the least of their range, C(n, s), and the number
/// of multisets of distinct steps.
std::vector<double> layer_sizes(const AdditiveGame& game);
/// The same for the subsets of one level, of at most `most` points.
std::vector<double> level_sizes(const AdditiveGame& game, games::Level level, std::size_t most);
/// How many windows there are, the empty one included.
double window_count(std::size_t n, std::size_t k);
/// Estimates the memory and the look-up time of one state's key.
Cost key_cost(const AdditiveGame& game);

/// Packs states into single non-negative integers by mixed radix, so that they add as integers.
class StateCode {
 public:
  explicit StateCode(const AdditiveGame& game);

  [[nodiscard]] State decode(std::size_t size, Integer key) const;

  /// Calls `action` with the points' keys: machine words if all states fit, or else Integers.
  template <class Action>
  auto with_keys(const Action& action) const {
    if (!fits_word_) return action(keys_);
    std::vector<unsigned long> words;
    words.reserve(keys_.size());
    for (const auto& key : keys_) words.push_back(key.get_ui());
    return action(words);
  }

 private:
  std::vector<Integer> least_;
  std::vector<Integer> radix_;
  std::vector<Integer> keys_;
  bool fits_word_;
};

}  // namespace shapcert::algorithms
