#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "data/dataset.hpp"
#include "data/neighbours/columns_survey.hpp"

namespace shapcert::tables {

enum class Side { train, queries };

enum class Scaling {
  none,         ///< The features as they are.
  centred,      ///< Less an origin, which no difference of two rows depends on.
  standardised  ///< Also in units of their deviation, and without constant columns.
};

/// One numeric column. A cell's coordinate is (cell - origin)/unit.
struct Dimension {
  std::size_t column = 0;
  Rational inverse_variance = 1;  ///< 1 unless standardised, and 0 if the column is left out.
  Rational unit = 1;
  /// What a step of the coordinate counts for, in units of Space::length(), within four roundings.
  /// It is 0 for a column that is constant in training.
  Wide weight = 0;
  double reach = 0;    ///< At least every |coordinate|.
  bool whole = false;  ///< Its coordinates are whole numbers, and exact.
  bool written = false;
  bool underflows = false;
  std::optional<Wide> wide_shift = {};  ///< origin/unit, if its binary cells may be no doubles.
};

/// A row to more digits than its coordinates, and perhaps from another origin.
struct Point {
  std::vector<Wide> at;
  std::vector<Wide> slack;  ///< Bounds the error of each. Empty if the space has no such errors.
};

/// Training rows and queries as coordinates, each within a relative 2u or else 2^-1000 of the
/// truth. A large array of a usual type is converted row by row. The features must outlive it.
class Space {
 public:
  Space(const Features& train, const Features& queries, Scaling scaling);

  [[nodiscard]] const Features& features(Side side) const {
    return *sides_[side == Side::train ? 0 : 1];
  }
  [[nodiscard]] std::size_t rows() const { return sides_[0]->rows; }
  /// Counts through the training rows, and then the queries if they are other rows.
  [[nodiscard]] std::size_t place(Side side, std::size_t row) const {
    return side == Side::train || sides_[0] == sides_[1] ? row : rows() + row;
  }
  /// Those that coordinates are given for, in their order.
  [[nodiscard]] const std::vector<Dimension>& axes() const { return axes_; }
  /// Unstandardised columns that add the same to every distance from a query.
  [[nodiscard]] const std::vector<std::size_t>& constant_columns() const {
    return constant_columns_;
  }
  /// The columns of categories that count.
  [[nodiscard]] const std::vector<std::size_t>& categories() const { return categories_; }
  /// The names of the columns that standardising leaves out.
  [[nodiscard]] const std::vector<std::string>& left_out() const { return left_out_; }

  /// The distance that counts as 1 here, so that sums neither overflow nor, if they can be whole,
  /// round.
  [[nodiscard]] Wide length() const { return length_; }
  /// Whether all coordinates, weights and 1/length() are whole, and sums of squares below 2^52.
  [[nodiscard]] bool is_whole() const { return whole_; }
  /// Whether, besides, load() can give 16-bit integers whose sums of products fit 32 bits.
  [[nodiscard]] bool is_short() const { return short_; }

  /// A row's coordinates, in `buffer` unless they are stored.
  const double* load(Side side, std::size_t row, double* buffer) const;
  void load(Side side, std::size_t row, std::int16_t* coordinates) const;
  void load(Side side, std::size_t row, Point& point) const;
  /// In how many columns of categories a training row differs from another row.
  [[nodiscard]] int mismatches(std::size_t row, Side side, std::size_t other) const;

 private:
  void choose_columns(const std::vector<Extent>& extents, Scaling scaling, bool keeps_places);
  void set_binary_axis(std::size_t j, const Extent& train, const Extent& queries, Scaling scaling);
  void set_written_axis(std::size_t j, Scaling scaling);
  void store_binary_axes();
  void weigh_axes(Scaling scaling);
  [[nodiscard]] double binary_coordinate(Side side, std::size_t row, std::size_t j) const;

  std::array<const Features*, 2> sides_;
  std::vector<Dimension> axes_;
  std::vector<std::size_t> constant_columns_;
  std::vector<std::size_t> categories_;
  std::vector<std::string> left_out_;
  Wide length_ = 1;
  bool whole_ = false;
  bool short_ = false;
  bool has_slack_ = false;
  // A binary cell's coordinate is cell scale - shift.
  std::vector<double> scales_;
  std::vector<double> shifts_;
  std::vector<std::size_t> wide_axes_;  // Those with a wide_shift.
  std::vector<std::int16_t> short_shifts_;
  bool as_they_are_ = false;
  bool stored_ = false;
  std::vector<double> coordinates_;  // By place(), if stored.
};

}  // namespace shapcert::tables
