#pragma once

#include <cmath>
#include <span>

namespace shapcert::algorithms {

struct Extremes {
  double least = HUGE_VAL;
  double most = -HUGE_VAL;

  void cover(std::span<const double> numbers) {
    const double* const first = numbers.data();
    double low = least;
    double high = most;
#pragma omp simd reduction(min : low) reduction(max : high) simdlen(8)
    for (std::size_t at = 0; at < numbers.size(); ++at) {
      low = first[at] < low ? first[at] : low;
      high = first[at] > high ? first[at] : high;
    }
    *this = {low, high};
  }
};

inline Extremes extremes_of(std::span<const double> numbers) {
  Extremes found;
  found.cover(numbers);
  return found;
}

}  // namespace shapcert::algorithms
