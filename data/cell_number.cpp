#include "data/cell_number.hpp"

#include <bit>
#include <cmath>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace shapcert::tables {

Wide to_wide(const Rational& x) {
  if (x == 0) return 0;
  const long shift = 100 - binary_exponent(x);
  const Integer scaled = round_down(abs(x) * signed_power(2, shift));
  const Integer high = scaled >> 64U;
  const Wide digits =
      static_cast<Wide>(high.get_ui()) * 0x1p64L + static_cast<Wide>(scaled.get_ui());
  return sgn(x) * std::ldexp(digits, static_cast<int>(-shift));
}

Rational shortest_decimal(double x) { return parse_number(fmt::format("{}", x)); }

CellNumber CellNumber::of(Wide x) {
  if (x == 0) return {};
  const auto rounded = static_cast<double>(x);
  CellNumber cell{.negative = x < 0};
  if (rounded == x && std::isnormal(rounded)) {
    const auto bits = std::bit_cast<std::uint64_t>(std::abs(rounded));
    constexpr std::uint64_t leading = std::uint64_t{1} << 52U;
    cell.digits = bits % leading + leading;
    cell.exponent = static_cast<std::int32_t>(bits / leading) - 1075;
  } else {
    cell.digits = static_cast<std::uint64_t>(std::frexp(std::abs(x), &cell.exponent) * 0x1p64L);
    cell.exponent -= 64;
  }
  return cell;
}

Rational CellNumber::place() const { return signed_power(form == Form::binary ? 2 : 10, exponent); }

CellNumber Written::list(Rational x) {
  // Differences of such numbers stay within the range of a Wide.
  constexpr std::size_t most_bits = 4096;
  if (bit_length(x.get_den()) > most_bits) {
    throw LimitError(fmt::format("the number is past the limit of {} bits; round it", most_bits));
  }
  fractions.push_back(std::move(x));
  return {.digits = fractions.size() - 1, .form = CellNumber::Form::listed};
}

Rational Written::value_of(const CellNumber& cell) const {
  if (cell.form == CellNumber::Form::listed) return fractions[cell.digits];
  Rational x = cell.digits;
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
