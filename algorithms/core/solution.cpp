#include "algorithms/core/solution.hpp"

#include <stdexcept>

#include "base/floating_point.hpp"
#include "base/text.hpp"

namespace shapcert::algorithms {
namespace {

/// The largest power of ten that is at most x > 0.
Rational decade_of(const Rational& x) {
  Rational decade = signed_power(10, binary_exponent(x) * 30103 / 100000 + 2);
  while (decade > x) decade /= 10;
  return decade;
}

}  // namespace

PrintedValue print_decimal(const Rational& value, const Rational& error) {
  if (error < 0) throw std::logic_error("an engine gave a negative error");
  if (error == 0) return {value.get_str(), "0"};
  const Rational error_unit = decade_of(error) / 100;
  const Rational value_unit = error_unit / 10;
  const Rational shown = round_nearest(value / value_unit) * value_unit;
  const Rational total = error + abs(shown - value);
  return {decimal_text(shown), decimal_text(round_up(total / error_unit) * error_unit)};
}

PrintedValue print_double(double value, double error) {
  const StandardFloatingPoint mode;
  // Three digits, rounded to nearest, lose at most 0.5%.
  return {fmt::format("{}", value + 0.0), fmt::format("{:.2e}", error * 1.006)};
}

Solution Solution::exact(Values values) { return fractions(std::move(values), {}); }

Solution Solution::fractions(Values values, Values errors) {
  Solution solution;
  solution.values_ = std::move(values);
  solution.errors_ = std::move(errors);
  return solution;
}

Solution Solution::decimals(Values values, Values errors) {
  Solution solution = fractions(std::move(values), std::move(errors));
  solution.as_decimals_ = true;
  return solution;
}

Solution Solution::decimals(Values values, const Rational& error) {
  return decimals(std::move(values), Values{error});
}

Solution Solution::within(Values values, const Rational& error) {
  return error == 0 ? exact(std::move(values)) : decimals(std::move(values), error);
}

Solution Solution::doubles(Enclosures enclosures) {
  Solution solution;
  enclosures.errors.resize(enclosures.values.size(), enclosures.shared_error);
  solution.doubles_ = std::move(enclosures);
  return solution;
}

Rational Solution::value(std::size_t point) const {
  return values_.empty() ? Rational(doubles_.values[point]) : values_[point];
}

Rational Solution::error(std::size_t point) const {
  if (values_.empty()) return doubles_.errors[point];
  return errors_.empty() ? Rational(0) : errors_[errors_.size() == 1 ? 0 : point];
}

Values Solution::values() const {
  return values_.empty() ? Values(doubles_.values.begin(), doubles_.values.end()) : values_;
}

Values Solution::errors() const {
  Values all;
  for (std::size_t point = 0; point < size(); ++point) all.push_back(error(point));
  return all;
}

PrintedValue Solution::printed(std::size_t point) const {
  if (values_.empty()) return print_double(doubles_.values[point], doubles_.errors[point]);
  if (as_decimals_) return print_decimal(values_[point], error(point));
  return {values_[point].get_str(), error(point).get_str()};
}

}  // namespace shapcert::algorithms
