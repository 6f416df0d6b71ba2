#pragma once

#include <algorithm>
#include <cmath>
#include <span>

namespace shapcert::algorithms {

struct Extremes {
  double least = HUGE_VAL;
  double most = -HUGE_VAL;

  void cover(std::span<const double> numbers) {
    // Compilers do not vectorise a running minimum, and one chain of them is slow.
    using Pair = double __attribute__((vector_size(2 * sizeof(double))));
    Pair low{least, least}, other_low = low, high{most, most}, other_high = high;
    for (; numbers.size() >= 4; numbers = numbers.subspan(4)) {
      const Pair one{numbers[0], numbers[1]}, other{numbers[2], numbers[3]};
      low = one < low ? one : low;
      high = one > high ? one : high;
      other_low = other < other_low ? other : other_low;
      other_high = other > other_high ? other : other_high;
    }
    least = std::min({low[0], low[1], other_low[0], other_low[1]});
    most = std::max({high[0], high[1], other_high[0], other_high[1]});
    for (const double number : numbers) {
      least = std::min(least, number);
      most = std::max(most, number);
    }
  }
};

inline Extremes extremes_of(std::span<const double> numbers) {
  Extremes found;
  found.cover(numbers);
  return found;
}

}  // namespace shapcert::algorithms
