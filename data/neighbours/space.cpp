#include "data/neighbours/space.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "data/neighbours/offsets.hpp"

namespace shapcert::tables {
namespace {

constexpr std::size_t most_stored_cells = 4'000'000;

/// A row near the column's median. An outlier would drag the mean away from the other rows.
std::size_t central_row(const Features& features, std::size_t column) {
  std::vector<std::size_t> sample(std::min<std::size_t>(features.rows, 63));
  for (std::size_t i = 0; i < sample.size(); ++i) sample[i] = i * features.rows / sample.size();
  std::stable_sort(sample.begin(), sample.end(), [&](auto a, auto b) {
    return features.binary(a, column) < features.binary(b, column);
  });
  return sample[sample.size() / 2];
}

bool comes_first(const Features& features, std::size_t column, std::size_t other) {
  std::size_t row = 0;
  while (row + 1 < features.rows && features.binary(row, column) == features.binary(row, other))
    ++row;
  return features.binary(row, column) < features.binary(row, other);
}

/// Whether each cell is a multiple of 2^-places, as halves and quarters are.
bool has_binary_places(const Features& features, std::size_t column, int places) {
  for (std::size_t row = 0; row < features.rows; ++row) {
    if (!is_whole(ldexp(features.binary(row, column), places))) return false;
  }
  return true;
}

/// `place` counts through the numbers, and then the categories.
std::string column_name(const Features& features, std::size_t place) {
  if (features.names.empty()) return std::to_string(place);
  auto names = features.names;
  std::stable_partition(names.begin(), names.end(), [](auto& name) { return !name.is_category; });
  return quote(names[place].text);
}

}  // namespace

Space::Space(const Features& train, const Features& queries, Scaling scaling)
    : sides_{&train, &queries} {
  if (train.numeric_columns() != queries.numeric_columns() ||
      train.categories.size() != queries.categories.size()) {
    throw InputError("the training rows and the queries have different features");
  }
  const auto extents = extents_of(train, "training features");
  const auto query_extents =
      &train == &queries ? extents : extents_of(queries, "queries' features");
  const std::size_t places = place(Side::queries, queries.rows);
  // Cells of 16 bytes are slow to convert, and their copy is only half their size.
  stored_ = !train.array || !queries.array || train.array->type.bytes > sizeof(double) ||
            places * extents.size() <= most_stored_cells;
  choose_columns(extents, scaling, !stored_);
  scales_.resize(axes_.size());
  shifts_.resize(axes_.size());
  if (stored_) coordinates_.resize(places * axes_.size());
  for (std::size_t j = 0; j < axes_.size(); ++j) {
    const std::size_t column = axes_[j].column;
    if (train.is_written(column) || queries.is_written(column)) {
      set_written_axis(j, scaling);
    } else {
      set_binary_axis(j, extents[column], query_extents[column], scaling);
    }
  }
  as_they_are_ = wide_axes_.empty() && scales_ == std::vector<double>(axes_.size(), 1) &&
                 shifts_ == std::vector<double>(axes_.size());
  if (stored_) store_binary_axes();
  weigh_axes(scaling);
}

void Space::choose_columns(const std::vector<Extent>& extents, Scaling scaling, bool keeps_places) {
  const Features& train = *sides_[0];
  const bool standardised = scaling == Scaling::standardised;
  std::vector<std::size_t> varying;
  for (std::size_t column = 0; column < extents.size(); ++column) {
    const bool constant = scaling != Scaling::none &&
                          (is_constant(train, column, extents[column]) ||
                           (standardised && is_rounding_noise(train, column, extents[column])));
    if (!constant) varying.push_back(column);
    if (constant && standardised) left_out_.push_back(column_name(train, column));
    if (constant && !standardised) constant_columns_.push_back(column);
    if (!constant || keeps_places) axes_.push_back({column, constant ? 0 : 1});
  }
  if (standardised) {
    const Values variances = variances_of(train, varying);
    auto next = variances.begin();
    for (Dimension& axis : axes_) {
      if (axis.inverse_variance != 0) axis.inverse_variance /= *next++;
    }
  }
  if (!keeps_places) {
    // Sums are then taken in an order that the columns' places and names do not affect.
    std::stable_sort(axes_.begin(), axes_.end(), [&](const Dimension& a, const Dimension& b) {
      return comes_first(train, a.column, b.column);
    });
  }
  for (std::size_t c = 0; c < train.categories.size(); ++c) {
    const auto& codes = train.categories[c];
    if (standardised && std::equal(codes.begin() + 1, codes.end(), codes.begin())) {
      left_out_.push_back(column_name(train, extents.size() + c));
    } else {
      categories_.push_back(c);
    }
  }
}

void Space::set_binary_axis(std::size_t j, const Extent& train, const Extent& queries,
                            Scaling scaling) {
  Dimension& axis = axes_[j];
  axis.whole = axis.inverse_variance == 0;
  if (axis.whole) return;
  const Wide origin = scaling == Scaling::none
                          ? 0
                          : sides_[0]->binary(central_row(*sides_[0], axis.column), axis.column);
  const Wide reach = std::max(std::max(train.most, queries.most) - origin,
                              origin - std::min(train.least, queries.least));
  axis.whole = train.whole && queries.whole && reach < 0x1p51;
  int exponent = axis.whole || reach == 0 || std::abs(ilogb(reach)) < 60
                     ? 0
                     : std::clamp(ilogb(reach), -1000, 1000);
  for (int places = 1; places <= 4 && stored_ && !axis.whole && reach < 0x1p40; ++places) {
    axis.whole = has_binary_places(*sides_[0], axis.column, places) &&
                 has_binary_places(*sides_[1], axis.column, places);
    if (axis.whole) exponent = -places;
  }
  axis.unit = signed_power(2, exponent);
  scales_[j] = std::ldexp(1.0, -exponent);
  shifts_[j] = static_cast<double>(origin * scales_[j]);
  if (!train.in_doubles || !queries.in_doubles) {
    axis.wide_shift = origin * scales_[j];
    wide_axes_.push_back(j);
  }
  axis.reach = static_cast<double>(reach * scales_[j]) * (axis.whole ? 1 : 1.01);
}

void Space::set_written_axis(std::size_t j, Scaling scaling) {
  Dimension& axis = axes_[j];
  const auto origin_row =
      scaling == Scaling::none ? std::nullopt : std::optional(central_row(*sides_[0], axis.column));
  const Offsets offsets = written_offsets(sides_, axis.column, origin_row);
  axis.written = true;
  axis.unit = offsets.unit;
  axis.whole = offsets.whole;
  axis.underflows = offsets.underflows;
  has_slack_ = has_slack_ || !axis.whole;
  for (std::size_t at = 0; at < coordinates_.size() / axes_.size(); ++at) {
    coordinates_[at * axes_.size() + j] = offsets.multiples[at];
    axis.reach = std::max(axis.reach, std::abs(offsets.multiples[at]));
  }
}

void Space::store_binary_axes() {
  const std::size_t width = axes_.size();
  for (const Side side : {Side::train, Side::queries}) {
    for (std::size_t row = 0; row < features(side).rows; ++row) {
      double* const coordinates = coordinates_.data() + place(side, row) * width;
      for (std::size_t j = 0; j < width; ++j) {
        if (!axes_[j].written) coordinates[j] = binary_coordinate(side, row, j);
      }
    }
  }
}

[[gnu::flatten]] double Space::binary_coordinate(Side side, std::size_t row, std::size_t j) const {
  const Dimension& axis = axes_[j];
  if (!axis.wide_shift)
    return features(side).binary<double>(row, axis.column) * scales_[j] - shifts_[j];
  const Wide cell = features(side).binary(row, axis.column);
  return static_cast<double>((scales_[j] == 1 ? cell : cell * scales_[j]) - *axis.wide_shift);
}

void Space::weigh_axes(Scaling scaling) {
  Rational finest = 1;
  long widest = categories_.empty() ? -100'000 : 0;
  whole_ = scaling != Scaling::standardised;
  for (const Dimension& axis : axes_) {
    if (axis.whole) finest = fraction(1, lcm(finest.get_den(), axis.unit.get_den()));
    whole_ = whole_ && axis.whole;
    if (axis.reach == 0) continue;
    const Rational span = axis.unit * Rational(axis.reach);
    widest = std::max(widest, binary_exponent(span * span * axis.inverse_variance) / 2);
  }
  Rational squares = 4 * categories_.size();
  for (const Dimension& axis : axes_)
    squares += 4 * axis.unit * axis.unit * Rational(axis.reach) * Rational(axis.reach);
  whole_ = whole_ && squares < finest * finest * power(2, 52);
  const Rational length = whole_ || widest == -100'000 ? finest : signed_power(2, widest);
  length_ = to_wide(length);
  for (Dimension& axis : axes_) {
    if (axis.reach == 0) continue;
    const Rational step = axis.unit / length;
    axis.weight = sqrt(to_wide(step * step * axis.inverse_variance));
  }
  const auto is_small = [](double shift) { return std::abs(shift) < 0x1p13; };
  short_ = whole_ && !stored_ && squares < 4 * power(2, 31) &&
           std::all_of(shifts_.begin(), shifts_.end(), is_small) &&
           std::all_of(axes_.begin(), axes_.end(),
                       [&](const Dimension& axis) { return is_small(axis.reach); });
  // A constant column's cells need not be small.
  for (const auto column : constant_columns_) {
    for (std::size_t row = 0; short_ && row < sides_[1]->rows; ++row) {
      short_ = std::max(std::abs(sides_[0]->binary<double>(0, column)),
                        std::abs(sides_[1]->binary<double>(row, column))) < 0x1p13;
    }
  }
  if (short_) short_shifts_.assign(shifts_.begin(), shifts_.end());
}

const double* Space::load(Side side, std::size_t row, double* buffer) const {
  const std::size_t width = axes_.size();
  const auto& array = features(side).array;
  if (stored_ || !array) return coordinates_.data() + place(side, row) * width;
  array->load(row, buffer);
  if (as_they_are_) return buffer;
  const double* const scales = scales_.data();
  const double* const shifts = shifts_.data();
#pragma omp simd
  for (std::size_t j = 0; j < width; ++j) buffer[j] = buffer[j] * scales[j] - shifts[j];
  for (const auto j : wide_axes_) buffer[j] = binary_coordinate(side, row, j);
  return buffer;
}

void Space::load(Side side, std::size_t row, std::int16_t* coordinates) const {
  features(side).array.value().load(row, coordinates);
  const std::int16_t* const shifts = short_shifts_.data();
  const std::size_t width = axes_.size();
#pragma omp simd
  for (std::size_t j = 0; j < width; ++j)
    coordinates[j] = static_cast<std::int16_t>(coordinates[j] - shifts[j]);
  if (side == Side::train) return;
  for (const auto column : constant_columns_) coordinates[column] = 0;
}

void Space::load(Side side, std::size_t row, Point& point) const {
  const std::size_t width = axes_.size();
  const Features& source = features(side);
  point.at.resize(width);
  point.slack.resize(has_slack_ ? width : 0);
  if (!stored_) source.array.value().load(row, point.at.data());
  for (std::size_t j = 0; j < width; ++j) {
    const Dimension& axis = axes_[j];
    if (stored_ && (axis.written || axis.whole)) {
      point.at[j] = coordinates_[place(side, row) * width + j];
      if (!axis.whole) point.slack[j] = 0x1.01p-52 * abs(point.at[j]);
      if (axis.underflows) point.slack[j] += 0x1p-1000;
    } else {
      if (stored_) point.at[j] = source.binary(row, axis.column);
      if (scales_[j] != 1) point.at[j] *= scales_[j];
    }
  }
}

int Space::mismatches(std::size_t row, Side side, std::size_t other) const {
  int count = 0;
  for (const auto c : categories_)
    count += sides_[0]->categories[c][row] == features(side).categories[c][other] ? 0 : 1;
  return count;
}

}  // namespace shapcert::tables
