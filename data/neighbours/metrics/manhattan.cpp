#include <cmath>

#include "data/neighbours/measure.hpp"

namespace shapcert::tables {
namespace {

/// Two different categories add 2.
class Manhattan final : public Measure {
 public:
  using Measure::Measure;

  [[nodiscard]] Pairing pairing() const override { return Pairing::absolute_difference; }

  Slack finish(const double* query, std::size_t /*first*/, std::span<const int> mismatches,
               std::span<double> sums) const override {
    const auto each = static_cast<double>(2 / space_.length());
    for (std::size_t r = 0; r < mismatches.size(); ++r) sums[r] += each * mismatches[r];
    if (space_.is_whole()) return {};
    double own = 0;
    for (const Dimension& axis : space_.axes())
      own += static_cast<double>(axis.weight) * std::abs(*query++);
    return {5 * roundoff * own + 0x1p-800, 1.01 * terms() * roundoff};
  }

  [[nodiscard]] Interval wide_key(const Point& row, const Point& query,
                                  int mismatches) const override {
    return sum_of_differences(row, query, false, 2 * mismatches / space_.length());
  }

  [[nodiscard]] Surd exact_distance(std::size_t row, std::size_t query) const override {
    Rational plain = 2 * space_.mismatches(row, Side::queries, query);
    Surd distance;
    for_each_difference(row, query,
                        [&](const Rational& difference, const Rational& inverse_variance) {
                          if (inverse_variance == 1) plain += abs(difference);
                          if (inverse_variance != 1)
                            distance.add(abs(difference), inverse_variance);
                        });
    return distance.plus(1, plain);
  }

  [[nodiscard]] std::array<double, 2> whole_part(
      const double* row, const double* query, std::span<const std::uint32_t> axes) const override {
    double sum = 0;
    for (const auto j : axes) sum += std::abs(row[j] - query[j]);
    return {sum, 0};
  }
};

}  // namespace

MetricTraits manhattan_metric() { return {"manhattan", true, make_measure<Manhattan>}; }

}  // namespace shapcert::tables
