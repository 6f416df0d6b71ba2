#include "data/neighbours/measure.hpp"

#include <algorithm>
#include <cmath>

#include "base/cancellation.hpp"

namespace shapcert::tables {

void Measure::to_whole_key(Integer& shared, const Integer& own, std::size_t /*own_bits*/) const {
  shared <<= 1U;
  shared = own - shared;
}

double Measure::terms() const { return static_cast<double>(space_.axes().size() + 12); }

double Measure::square_norm(const double* coordinates) const {
  // Four sums in a fixed order, so that they overlap in time and no compiler changes their bits.
  std::array<double, 4> sums{};
  const std::size_t width = square_weights_.size();
  const auto term = [&](std::size_t j) {
    return square_weights_[j] * coordinates[j] * coordinates[j];
  };
  std::size_t j = 0;
  for (; j + sums.size() <= width; j += sums.size()) {
#pragma GCC unroll 4
    for (std::size_t lane = 0; lane < sums.size(); ++lane) sums[lane] += term(j + lane);
  }
  for (; j < width; ++j) sums[0] += term(j);
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

std::vector<double> Measure::square_norms() const {
  std::vector<double> buffer(square_weights_.size());
  std::vector<double> norms(space_.rows());
  for (std::size_t row = 0; row < norms.size(); ++row) {
    stop_if_cancelled();
    norms[row] = square_norm(space_.load(Side::train, row, buffer.data()));
  }
  return norms;
}

void Measure::for_each_difference(
    std::size_t row, std::size_t query,
    const std::function<void(const Rational&, const Rational&)>& visit) const {
  const Features& train = space_.features(Side::train);
  const Features& queries = space_.features(Side::queries);
  const auto visit_column = [&](std::size_t column, const Rational& inverse_variance) {
    const CellNumber cell = train.cell(row, column);
    if (cell.form != CellNumber::Form::listed && cell == queries.cell(query, column)) return;
    const Rational difference = train.exact(row, column) - queries.exact(query, column);
    if (difference != 0) visit(difference, inverse_variance);
  };
  for (const Dimension& axis : space_.axes()) {
    if (axis.inverse_variance != 0) visit_column(axis.column, axis.inverse_variance);
  }
  for (const auto column : space_.constant_columns()) visit_column(column, 1);
}

Interval Measure::sum_of_differences(const Point& row, const Point& query, bool squared,
                                     Wide more) const {
  Interval sum{more, more};
  const auto& axes = space_.axes();
  const auto term = [&](std::size_t j, Wide difference) {
    const Wide step = axes[j].weight * difference;
    return squared ? step * step : step;
  };
  for (std::size_t j = 0; j < axes.size(); ++j) {
    if (row.slack.empty()) {
      if (row.at[j] != query.at[j]) sum.high = sum.low += term(j, abs(row.at[j] - query.at[j]));
      continue;
    }
    const Wide difference = abs(row.at[j] - query.at[j]);
    const Wide slack = row.slack[j] + query.slack[j];
    if (difference > slack) sum.low += term(j, difference - slack);
    sum.high += term(j, difference + slack);
  }
  const Wide error = (terms() + 8) * wide_roundoff;
  return {sum.low * (1 - error), sum.high * (1 + error)};
}

}  // namespace shapcert::tables
