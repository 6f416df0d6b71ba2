#include "data/neighbours/columns_survey.hpp"

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>
#include <utility>

#include "base/cancellation.hpp"
#include "base/errors.hpp"
#include "base/text.hpp"

namespace shapcert::tables {
namespace {

bool is_in_range(Wide x) {
  constexpr Wide least = DBL_TRUE_MIN, most = DBL_MAX;
  return x.digits() == 0 || (abs(x) >= least && abs(x) <= most);
}

[[noreturn]] void refuse_number(const Features& features, std::size_t column, const char* side) {
  std::size_t row = 0;
  while (is_in_range(features.binary(row, column))) ++row;
  const Wide x = features.binary(row, column);
  const auto& array = features.array;
  throw InputError(
      fmt::format("the {} have {} at [{}, {}], counting from 0; mend or remove that row", side,
                  isnan(x)       ? "NaN"
                  : !isfinite(x) ? "an infinite number"
                                 : "a number outside the range of a double",
                  array && !array->picked.empty() ? array->picked[row] : row, column));
}

std::vector<Extent> extents_in_doubles(const Features& features, const char* side) {
  const std::size_t width = features.numeric_columns();
  std::vector<double> row(width);
  std::vector<double> least(width, INFINITY);
  std::vector<double> most(width, -INFINITY);
  // A number that is not finite leaves NaN here.
  std::vector<double> fractions(width);
  constexpr double rounder = 0x1p52;
  for (std::size_t r = 0; r < features.rows; ++r) {
    stop_if_cancelled();
    if (features.array) features.array->load(r, row.data());
    for (std::size_t c = 0; c < features.numbers.size(); ++c) row[c] = features.numbers[c][r];
#pragma omp simd
    for (std::size_t c = 0; c < width; ++c) {
      const double x = row[c];
      const double below = least[c];
      const double above = most[c];
      least[c] = x < below ? x : below;
      most[c] = x > above ? x : above;
      fractions[c] += std::abs((std::abs(x) + rounder) - rounder - std::abs(x));
    }
  }
  std::vector<Extent> extents;
  for (std::size_t c = 0; c < width; ++c) {
    if (std::isnan(fractions[c])) refuse_number(features, c, side);
    extents.push_back({least[c], most[c], fractions[c] == 0, true});
  }
  return extents;
}

Extent wide_extent(const Features& features, std::size_t column, const char* side) {
  Extent extent{INFINITY, -INFINITY, true, false};
  for (std::size_t row = 0; row < features.rows; ++row) {
    const Wide x = features.binary(row, column);
    if (!is_in_range(x)) refuse_number(features, column, side);
    extent.least = std::min(extent.least, x);
    extent.most = std::max(extent.most, x);
    extent.whole = extent.whole && is_whole(x);
  }
  return extent;
}

/// Sums of cells and of their squares, kept in machine words for each form and exponent.
class Moments {
 public:
  void add(const CellNumber& cell) {
    if (cell.digits == 0) return;
    auto& [lowest, sums] = by_form_[cell.form == CellNumber::Form::decimal ? 1 : 0];
    if (sums.empty()) lowest = cell.exponent;
    if (cell.exponent < lowest)
      sums.insert(sums.begin(), std::exchange(lowest, cell.exponent) - cell.exponent, {});
    const auto place = static_cast<std::size_t>(cell.exponent - lowest);
    if (place >= sums.size()) sums.resize(place + 1);
    Sums& sum = sums[place];
    (cell.negative ? sum.below : sum.above) += cell.digits;
    const __uint128_t square = __uint128_t{cell.digits} * cell.digits;
    sum.carries += (sum.squares += square) < square ? 1 : 0;
  }

  void add(const Rational& x) {
    total_ += x;
    squares_ += x * x;
  }

  Rational variance(std::size_t count) && {
    for (const auto form : {CellNumber::Form::binary, CellNumber::Form::decimal}) {
      const auto& [lowest, sums] = by_form_[static_cast<std::size_t>(form)];
      CellNumber cell{.exponent = lowest, .form = form};
      for (const Sums& sum : sums) {
        const Rational place = cell.place();
        total_ += place * Integer(as_integer(sum.above) - as_integer(sum.below));
        squares_ +=
            place * place * Integer((Integer(sum.carries) << 128U) + as_integer(sum.squares));
        ++cell.exponent;
      }
    }
    return (squares_ - total_ * total_ / count) / count;
  }

 private:
  struct Sums {
    __uint128_t above = 0;
    __uint128_t below = 0;
    __uint128_t squares = 0;
    unsigned long carries = 0;
  };

  std::array<std::pair<std::int32_t, std::vector<Sums>>, 2> by_form_{};
  Rational total_;
  Rational squares_;
};

}  // namespace

std::vector<Extent> extents_of(const Features& features, const char* side) {
  if (!features.array || features.array->type.fits_double())
    return extents_in_doubles(features, side);
  // Most 64-bit integers are small.
  const bool are_whole = features.array->type.kind != 'f';
  auto extents = are_whole ? extents_in_doubles(features, side)
                           : std::vector<Extent>(features.numeric_columns());
  for (std::size_t column = 0; column < extents.size(); ++column) {
    stop_if_cancelled();
    Extent& extent = extents[column];
    if (!are_whole || std::max(-extent.least, extent.most) >= 0x1p52)
      extent = wide_extent(features, column, side);
  }
  return extents;
}

bool is_constant(const Features& features, std::size_t column, const Extent& extent) {
  if (extent.least != extent.most || !features.is_written(column))
    return extent.least == extent.most;
  const auto& written = features.written[column];
  const Rational first = features.exact(0, column);
  return std::all_of(written.cells.begin(), written.cells.end(), [&](const CellNumber& cell) {
    return cell == written.cells[0] || written.value_of(cell) == first;
  });
}

bool is_rounding_noise(const Features& features, std::size_t column, const Extent& extent) {
  auto reach = static_cast<double>(extent.least);
  for (int step = 0; step < 4; ++step) reach = std::nextafter(reach, INFINITY);
  const auto& array = features.array;
  if (extent.most > reach || (array && !array->type.fits_double())) return false;
  for (std::size_t row = 0; features.is_written(column) && row < features.rows; ++row) {
    const CellNumber cell = features.cell(row, column);
    if (cell.form != CellNumber::Form::binary && !cell.filled &&
        features.exact(row, column) != shortest_decimal(features.numbers[column][row]))
      return false;
  }
  return true;
}

Values variances_of(const Features& features, const std::vector<std::size_t>& columns) {
  std::vector<Moments> moments(columns.size());
  for (std::size_t row = 0; row < features.rows; ++row) {
    stop_if_cancelled();
    for (std::size_t j = 0; j < columns.size(); ++j) {
      const CellNumber cell = features.cell(row, columns[j]);
      if (cell.form == CellNumber::Form::listed) {
        moments[j].add(features.exact(row, columns[j]));
      } else {
        moments[j].add(cell);
      }
    }
  }
  Values variances;
  for (auto& column : moments) variances.push_back(std::move(column).variance(features.rows));
  return variances;
}

}  // namespace shapcert::tables
