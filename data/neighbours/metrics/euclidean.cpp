#include <algorithm>

#include "data/neighbours/measure.hpp"

namespace shapcert::tables {
namespace {

/// The key is |x|^2 + |q|^2 - 2 x.q. Two different categories add 2.
class Euclidean final : public Measure {
 public:
  using Measure::Measure;

  [[nodiscard]] Pairing pairing() const override { return Pairing::product; }
  [[nodiscard]] bool key_is_square() const override { return true; }

  Slack finish(const double* query, std::size_t first, std::span<const int> mismatches,
               std::span<double> sums) const override {
    const double own = square_norm(query);
    const double* const norms = norms_.data() + first;
    double* const keys = sums.data();
#pragma omp simd
    for (std::size_t r = 0; r < sums.size(); ++r) {
      const double key = norms[r] + own - 2 * keys[r];
      keys[r] = key > 0 ? key : 0;
    }
    // For a whole space this is a whole number, to which a double rounds it.
    const auto each = static_cast<double>(per_mismatch_);
    for (std::size_t r = 0; r < mismatches.size(); ++r) keys[r] += each * mismatches[r];
    if (space_.is_whole()) return {};
    // The rounding is relative to (|x| + |q|)^2, which is at most 8 |q|^2 + 2 key.
    const double error = 1.01 * terms() * roundoff;
    return {8 * error * own + 0x1p-800, 2 * error};
  }

  [[nodiscard]] Interval wide_key(const Point& row, const Point& query,
                                  int mismatches) const override {
    return sum_of_differences(row, query, true, mismatches == 0 ? 0 : per_mismatch_ * mismatches);
  }

  [[nodiscard]] Surd exact_distance(std::size_t row, std::size_t query) const override {
    Rational square = 2 * space_.mismatches(row, Side::queries, query);
    for_each_difference(row, query,
                        [&](const Rational& difference, const Rational& inverse_variance) {
                          square += difference * difference * inverse_variance;
                        });
    Surd distance;
    distance.add(1, square);
    return distance;
  }

  [[nodiscard]] std::array<double, 2> whole_part(
      const double* row, const double* query, std::span<const std::uint32_t> axes) const override {
    double sum = 0;
    for (const auto j : axes) sum += (row[j] - query[j]) * (row[j] - query[j]);
    return {sum, 0};
  }

 private:
  std::vector<double> norms_ = square_norms();
  Wide per_mismatch_ = 2 / (space_.length() * space_.length());
};

}  // namespace

MetricTraits euclidean_metric() { return {"euclidean", true, make_measure<Euclidean>}; }

}  // namespace shapcert::tables
