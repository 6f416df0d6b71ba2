#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/number.hpp"

namespace shapcert::algorithms {

/// Certified doubles. Each error also covers every decimal that rounds to its value.
struct Enclosures {
  std::vector<double> values;
  std::vector<double> errors;  ///< Empty if all values have `shared_error`.
  double shared_error = 0;

  [[nodiscard]] double error(std::size_t point) const {
    return errors.empty() ? shared_error : errors[point];
  }
};

/// A value and its error as text. Read exactly, the pair still encloses the true value.
struct PrintedValue {
  std::string value;
  std::string error;
};

/// Rounds a value to the decimals that its error justifies. Errors grow by at most 1.2%.
PrintedValue print_decimal(const Rational& value, const Rational& error);
PrintedValue print_double(double value, double error);

/// What engines aim for, so that printed errors stay within epsilon.
inline Rational before_printing(const Rational& epsilon) { return epsilon * Rational(49, 50); }

/// The values of one game: exact, or each within its error of the truth.
class Solution {
 public:
  static Solution exact(Values values);
  /// Values and errors that are printed as the fractions they are.
  static Solution fractions(Values values, Values errors);
  static Solution decimals(Values values, Values errors);
  static Solution decimals(Values values, const Rational& error);
  /// Exact if the error is 0.
  static Solution within(Values values, const Rational& error);
  static Solution doubles(Enclosures enclosures);

  std::string engine;

  [[nodiscard]] std::size_t size() const { return values_.size() + doubles_.values.size(); }
  [[nodiscard]] Rational value(std::size_t point) const;
  [[nodiscard]] Rational error(std::size_t point) const;
  [[nodiscard]] Values values() const;
  [[nodiscard]] Values errors() const;
  [[nodiscard]] PrintedValue printed(std::size_t point) const;
  /// Empty unless the solution was made from doubles.
  [[nodiscard]] const Enclosures& enclosures() const { return doubles_; }

 private:
  Values values_;
  Values errors_;  // Empty when exact; one entry when all values share it.
  Enclosures doubles_;
  bool as_decimals_ = false;
};

}  // namespace shapcert::algorithms
