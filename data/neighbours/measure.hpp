#pragma once

#include <functional>
#include <span>

#include "base/errors.hpp"
#include "data/neighbours/metric.hpp"
#include "data/neighbours/pair_sums.hpp"
#include "data/neighbours/space.hpp"
#include "data/neighbours/surd.hpp"

namespace shapcert::tables {

inline constexpr double roundoff = 0x1p-53;

/// Each key of a query is within `absolute` + `relative` key of the truth.
struct Slack {
  double absolute = 0;
  double relative = 0;
};

struct Interval {
  Wide low;
  Wide high;
};

/// Thrown for a row from which no distance is defined, so that a caller can name it better.
struct NoDistance : InputError {
  NoDistance(Side side, std::size_t row, const char* why)
      : InputError(std::string("a row ") + why), side(side), row(row), why(why) {}

  Side side;
  std::size_t row;
  const char* why;
};

/// One metric at three precisions, each with its bound (docs/theory/geometry.md). A key rises with
/// the distance: it is that or its square, in units of the space's length and without constant
/// columns.
class Measure {
 public:
  explicit Measure(const Space& space) : space_(space) {}
  virtual ~Measure() = default;
  Measure(const Measure&) = delete;
  Measure& operator=(const Measure&) = delete;

  [[nodiscard]] virtual Pairing pairing() const = 0;
  [[nodiscard]] virtual bool key_is_square() const { return false; }
  [[nodiscard]] virtual Wide length() const { return space_.length(); }

  /// Turns a query's pair sums, with the rows from `first` on, into its keys. `mismatches` is empty
  /// if there are no categories.
  virtual Slack finish(const double* query, std::size_t first, std::span<const int> mismatches,
                       std::span<double> sums) const = 0;
  [[nodiscard]] virtual Interval wide_key(const Point& row, const Point& query,
                                          int mismatches) const = 0;
  [[nodiscard]] virtual Surd exact_distance(std::size_t row, std::size_t query) const = 0;

  /// For small whole coordinates of equal weight: two sums that decide their part of the distance.
  [[nodiscard]] virtual std::array<double, 2> whole_part(
      const double* row, const double* query, std::span<const std::uint32_t> axes) const = 0;
  /// Turns what a row shares with the query on a Grid into a whole number that rises with its
  /// distance, and with nothing else. `own` is what it shares with itself, below 2^own_bits.
  virtual void to_whole_key(Integer& shared, const Integer& own, std::size_t own_bits) const;

 protected:
  /// Of the roundings in a sum over the axes and the categories.
  [[nodiscard]] double terms() const;
  /// The sum of (weight coordinate)^2.
  [[nodiscard]] double square_norm(const double* coordinates) const;
  [[nodiscard]] std::vector<double> square_norms() const;
  /// Calls `visit` with each column's exact difference, if not 0, and its inverse variance.
  void for_each_difference(
      std::size_t row, std::size_t query,
      const std::function<void(const Rational&, const Rational&)>& visit) const;
  /// The sum of (weight |row - query|)^power, and `more`.
  [[nodiscard]] Interval sum_of_differences(const Point& row, const Point& query, bool squared,
                                            Wide more) const;

  const Space& space_;

 private:
  std::vector<double> square_weights_ = factors_of(space_, Pairing::product);
};

template <class Kind>
std::unique_ptr<const Measure> make_measure(const Space& space) {
  return std::make_unique<const Kind>(space);
}

}  // namespace shapcert::tables
