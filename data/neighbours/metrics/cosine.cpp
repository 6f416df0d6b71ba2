#include <algorithm>
#include <cmath>

#include "data/neighbours/measure.hpp"

namespace shapcert::tables {
namespace {

/// The key is the distance, 1 - cos. A category is a one-hot vector.
class Cosine final : public Measure {
 public:
  explicit Cosine(const Space& space) : Measure(space) {
    for (std::size_t row = 0; row < inverse_norms_.size(); ++row) {
      tiny_ = is_tiny(inverse_norms_[row], Side::train, row) || tiny_;
      inverse_norms_[row] = inverse_norm(inverse_norms_[row]);
    }
    std::vector<double> buffer(space.axes().size());
    const Features& queries = space.features(Side::queries);
    for (std::size_t row = 0; row < queries.rows && &queries != &space.features(Side::train);
         ++row) {
      tiny_ =
          is_tiny(square_norm(space.load(Side::queries, row, buffer.data())), Side::queries, row) ||
          tiny_;
    }
  }

  [[nodiscard]] Pairing pairing() const override { return Pairing::product; }
  [[nodiscard]] Wide length() const override { return 1; }

  Slack finish(const double* query, std::size_t first, std::span<const int> mismatches,
               std::span<double> sums) const override {
    const auto each = static_cast<double>(per_match_);
    for (std::size_t r = 0; r < mismatches.size(); ++r)
      sums[r] += each * (categories_ - mismatches[r]);
    const double own = inverse_norm(square_norm(query));
    const double* const norms = inverse_norms_.data() + first;
    double* const keys = sums.data();
#pragma omp simd
    for (std::size_t r = 0; r < sums.size(); ++r) {
      const double key = 1 - keys[r] * norms[r] * own;
      keys[r] = key > 0 ? key : 0;
    }
    return {tiny_ ? INFINITY : 2.02 * (terms() + 4) * roundoff, 0};
  }

  [[nodiscard]] Interval wide_key(const Point& row, const Point& query,
                                  int mismatches) const override {
    Wide dot = per_match_ * (categories_ - mismatches);
    bool overlaps = dot != 0;
    Wide row_norm = per_match_ * categories_;
    Wide query_norm = row_norm;
    const auto& axes = space_.axes();
    for (std::size_t j = 0; j < axes.size(); ++j) {
      if (row.at[j] == 0 && query.at[j] == 0) continue;
      const Wide x = axes[j].weight * row.at[j];
      const Wide q = axes[j].weight * query.at[j];
      dot += x * q;
      overlaps = overlaps || (x != 0 && q != 0);
      row_norm += x * x;
      query_norm += q * q;
    }
    if (underflows_) return {0, 2};
    if (!overlaps) return {1, 1};
    const Wide key = 1 - dot / sqrt(row_norm) / sqrt(query_norm);
    const double error = 2 * (terms() + 8) * wide_roundoff + (rounded_ ? 9 * roundoff : 0);
    return {std::max<Wide>(key - error, 0), key + error};
  }

  [[nodiscard]] Surd exact_distance(std::size_t row, std::size_t query) const override {
    Rational dot = categories_ - space_.mismatches(row, Side::queries, query);
    Rational row_norm = categories_;
    Rational query_norm = categories_;
    for (const Dimension& axis : space_.axes()) {
      const Rational x = space_.features(Side::train).exact(row, axis.column);
      const Rational q = space_.features(Side::queries).exact(query, axis.column);
      dot += x * q;
      row_norm += x * x;
      query_norm += q * q;
    }
    Surd distance(1);
    distance.add(-dot, 1 / (row_norm * query_norm));
    return distance;
  }

  [[nodiscard]] std::array<double, 2> whole_part(
      const double* row, const double* query, std::span<const std::uint32_t> axes) const override {
    std::array<double, 2> sums{};
    for (const auto j : axes) sums = {sums[0] + row[j] * query[j], sums[1] + row[j] * row[j]};
    return sums;
  }

  /// Two quotients shared^2/own that differ do so by more than 2^(-2 own_bits).
  void to_whole_key(Integer& shared, const Integer& own, std::size_t own_bits) const override {
    const int sign = sgn(shared);
    if (sign == 0) return;
    shared *= shared;
    shared <<= 2 * own_bits;
    shared /= own;
    shared *= -sign;
  }

 private:
  static constexpr double least_norm = 0x1p-600;

  [[nodiscard]] double with_categories(double square) const {
    return categories_ == 0 ? square : square + static_cast<double>(per_match_) * categories_;
  }
  [[nodiscard]] double inverse_norm(double square) const {
    return 1 / std::sqrt(std::max(with_categories(square), least_norm));
  }

  /// Whether underflow may have spoiled this row's norm. Throws for a zero vector.
  [[nodiscard]] bool is_tiny(double square, Side side, std::size_t row) const {
    if (with_categories(square) >= least_norm) return false;
    const auto is_zero = [&](const Dimension& axis) {
      return space_.features(side).exact(row, axis.column) == 0;
    };
    if (categories_ == 0 && std::all_of(space_.axes().begin(), space_.axes().end(), is_zero)) {
      throw NoDistance(side, row, "is a zero vector, which has no cosine distance");
    }
    return true;
  }

  template <class Test>
  [[nodiscard]] bool any_axis(const Test& test) const {
    return std::any_of(space_.axes().begin(), space_.axes().end(), test);
  }

  int categories_ = static_cast<int>(space_.categories().size());
  Wide per_match_ = categories_ == 0 ? 0 : 1 / (space_.length() * space_.length());
  std::vector<double> inverse_norms_ = square_norms();
  bool tiny_ = false;
  bool rounded_ = any_axis([](const Dimension& axis) { return axis.written && !axis.whole; });
  bool underflows_ = any_axis([](const Dimension& axis) { return axis.underflows; });
};

}  // namespace

MetricTraits cosine_metric() { return {"cosine", false, make_measure<Cosine>}; }

}  // namespace shapcert::tables
