#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>

#include "algorithms/core/solution.hpp"
#include "data/neighbours/ranking.hpp"
#include "valuation/sums/says.hpp"
#include "valuation/sums/spread.hpp"

namespace shapcert::valuation {

/// How values are added. Every way is exact once a value is on its grid, so no sum depends on the
/// order of the queries, on threads or on batches.
struct Arithmetic {
  enum class Width {
    narrow,  ///< 128-bit counts of the unit, for values below 2^80 units.
    wide,    ///< Multiples of the unit, of any size.
    exact    ///< Fractions.
  };
  Width width = Width::narrow;
  long unit_exponent = 0;

  bool operator==(const Arithmetic&) const = default;
  [[nodiscard]] Rational unit() const { return signed_power(2, unit_exponent); }
  /// Adds a utility to a sum, and any rounding to its error.
  void add(const Rational& term, Rational& total, Rational& error) const;
};

/// U(all) - U(all but one provider's rows), summed over some queries.
struct Without {
  std::map<long, std::pair<Rational, Rational>> by_provider = {};  ///< Each with its error.
  std::size_t queries = 0;
  bool is_given_up = false;

  void merge(const Without& other);
};

/// Each training row's value and error, summed over some queries, each by its part.
struct Totals {
  struct alignas(32) Narrow {
    __int128_t value = 0;
    __int128_t error = 0;
  };

  Totals(Arithmetic arithmetic, std::size_t rows);

  Arithmetic arithmetic;
  std::vector<Narrow> narrow;
  Values values;      ///< Unless narrow.
  Values errors;      ///< When wide.
  Rational gain = 0;  ///< U(all) - U(empty).
  Rational gain_error = 0;
  std::size_t queries = 0;
  std::size_t raised_weights = 0;
  std::set<std::string> engines;
  tables::Fallbacks fallbacks;
  Spread spread;
  Says says;
  Without without;

  /// One game's values; `rows` has the training row of each point. Enclosures need narrow totals.
  /// The values count by `part`, which is from 0 to 1.
  void add(std::span<const std::uint32_t> rows, const algorithms::Enclosures& enclosures,
           const Rational& part = 1);
  void add(std::span<const std::uint32_t> rows, const algorithms::Solution& solution,
           const Rational& part = 1);
  /// Adds `error` times its factor to the error of each row.
  void widen(std::span<const std::uint32_t> rows, const Rational& error,
             std::span<const double> factors);
  /// Throws InputError unless `other` has the same rows and arithmetic.
  void merge(Totals&& other);

  /// The sums of all values and of all errors.
  [[nodiscard]] std::pair<Rational, Rational> grand_total() const;
  /// The totals over `divisor`, with errors that cover the division and the printing.
  [[nodiscard]] algorithms::Solution divided_by(const Rational& divisor) const;
};

}  // namespace shapcert::valuation
