#pragma once

#include <cstdint>
#include <numeric>
#include <random>
#include <string_view>
#include <vector>

namespace shapcert {

/// One stream for each seed and purpose. The standard fixes the engine but not its distributions,
/// so those are written out, and every platform draws the same numbers.
class Random {
 public:
  Random(std::uint64_t seed, std::string_view purpose) {
    std::vector<std::uint64_t> words{seed, seed >> 32U};
    words.insert(words.end(), purpose.begin(), purpose.end());
    std::seed_seq sequence(words.begin(), words.end());
    engine_.seed(sequence);
  }

  std::size_t below(std::size_t bound) {
    return static_cast<std::size_t>((static_cast<__uint128_t>(engine_()) * bound) >> 64U);
  }

  /// In [0, 1).
  double uniform() { return static_cast<double>(engine_() >> 11U) * 0x1p-53; }

  /// `count` distinct numbers below n, in random order.
  std::vector<std::size_t> sample(std::size_t count, std::size_t n) {
    std::vector<std::size_t> order(n);
    std::iota(order.begin(), order.end(), 0);
    for (std::size_t i = 0; i < count; ++i) std::swap(order[i], order[i + below(n - i)]);
    order.resize(count);
    return order;
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace shapcert
