#pragma once

#include <algorithm>
#include <vector>

namespace shapcert::algorithms {

/// Of a span after rank `begin`. It at most doubles the ranks, and C(r, K) grows by less than e^32.
inline std::size_t longest_span(std::size_t k, std::size_t begin) {
  const std::size_t room = begin < k ? 0 : begin + 1 - k;
  return std::max<std::size_t>(1, std::min(room, 32 * room / k));
}

/// A run of ranks through which the sums over s-subsets keep one divisor, C(end, s). Means would
/// change theirs at each rank, which costs a third of all multiplications, and counts would
/// overflow.
template <class Number>
struct Span {
  explicit Span(std::size_t k) : keeps(k), takes(k + 1) {}

  void set(std::size_t begin, std::size_t limit) {
    const std::size_t k = keeps.size();
    end = std::min(limit, begin + longest_span(k, begin));
    for (std::size_t s = 1; s <= k; ++s) takes[s] = s > end ? Number(0) : ratio(s, end - s + 1);
    std::fill(keeps.begin(), keeps.end(), Number(1));
    for (std::size_t s = 1; s < k; ++s) {
      if (end - begin >= k) keeps[s] = keeps[s - 1] * ratio(begin - s + 1, end - s + 1);
    }
    for (std::size_t r = begin + 1; r <= end && end - begin < k; ++r) {
      const Number inverse = ratio(1, r);
      for (std::size_t s = 1; s < std::min(k, r + 1); ++s)
        keeps[s] = keeps[s] * (real(r - s) * inverse);
    }
  }

  /// Brings the coefficients of the horizons after `begin` to the span's scale.
  template <class Coefficients>
  void lift(const Coefficients& means, std::size_t begin) {
    for (auto* by_rank : {&lifts, &boths, &outs})
      by_rank->resize(std::max(by_rank->size(), end - begin));
    Number factor = 1;
    for (std::size_t h = end; h > begin; --h) {
      lifts[end - h] = factor;
      boths[end - h] = factor * means.both_full[h];
      outs[end - h] = factor * means.out_full[h];
      if (h > begin + 1) factor = factor * ratio(h, h - keeps.size());
    }
  }

  std::size_t end = 0;
  std::vector<Number> keeps;  ///< C(begin, s)/C(end, s)
  std::vector<Number> takes;  ///< C(end, s - 1)/C(end, s)
  std::vector<Number> lifts;  ///< C(end, K)/C(h, K), by end - h
  std::vector<Number> boths;  ///< both(K, h) C(end, K), by end - h
  std::vector<Number> outs;

 private:
  static Number real(std::size_t count) { return static_cast<double>(static_cast<long>(count)); }
  static Number ratio(std::size_t above, std::size_t below) { return real(above) / real(below); }
};

}  // namespace shapcert::algorithms
