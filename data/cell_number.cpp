#include "data/cell_number.hpp"

#include "base/errors.hpp"
#include "base/text.hpp"

namespace shapcert::tables {

Rational shortest_decimal(double x) { return parse_number(fmt::format("{}", x)); }

CellNumber CellNumber::of(Wide x) {
  if (x.digits() == 0) return {};
  // A normal double keeps its own 53 digits.
  const int spare = x.digits() % 2048 == 0 && ilogb(x) >= -1022 && ilogb(x) <= 1023 ? 11 : 0;
  return {.digits = x.digits() >> spare, .exponent = ilogb(x) - 63 + spare, .negative = x < 0};
}

Rational CellNumber::place() const { return signed_power(form == Form::binary ? 2 : 10, exponent); }

CellNumber Written::list(Rational x) {
  constexpr std::size_t most_bits = 4096;
  if (bit_length(x.get_den()) > most_bits) {
    throw LimitError(fmt::format("the number is past the limit of {} bits; round it", most_bits));
  }
  fractions.push_back(std::move(x));
  return {.digits = fractions.size() - 1, .form = CellNumber::Form::listed};
}

Rational Written::value_of(const CellNumber& cell) const {
  if (cell.form == CellNumber::Form::listed) return fractions[cell.digits];
  Rational x = static_cast<unsigned long>(cell.digits);
  if (cell.form == CellNumber::Form::decimal) {
    x *= cell.place();
  } else if (cell.exponent < 0) {
    x >>= -cell.exponent;
  } else {
    x <<= cell.exponent;
  }
  return cell.negative ? -x : x;
}

}  // namespace shapcert::tables
