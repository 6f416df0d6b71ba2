#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "data/neighbours/surd.hpp"

namespace shapcert::tables {

/// How many distances doubles did not decide.
struct Fallbacks {
  std::size_t recomputed = 0;  ///< From differences, to 64 bits.
  std::size_t exact = 0;

  void operator+=(const Fallbacks& more) {
    recomputed += more.recomputed;
    exact += more.exact;
  }
};

/// The training rows as one query sees them: nearest first, and tied rows by their numbers.
struct Ranking {
  std::vector<std::uint32_t> rows;
  std::vector<double> distances;        ///< By rank. Finite.
  std::vector<double> errors = {};      ///< Bounds on the distances' errors, which may be infinite.
  std::vector<std::uint8_t> tied = {};  ///< Whether a row is exactly as far as the one before.

  /// And those that tie with the last of them.
  void keep_first(std::size_t count);
  void remove(std::uint32_t row);
};

using ExactDistance = std::function<Surd(std::size_t rank)>;

/// How many rows are at distance `radius` or less.
std::size_t count_within(const Ranking& ranking, const Rational& radius,
                         const ExactDistance& exact);

}  // namespace shapcert::tables
