#include "data/neighbours/offsets.hpp"

#include <algorithm>
#include <cmath>

namespace shapcert::tables {
namespace {

using Sides = std::array<const Features*, 2>;

/// 10^27 is the last power that a Wide holds exactly.
constexpr int exact_decades = 27;
constexpr auto powers_of_ten = [] {
  std::array<Wide, exact_decades + 1> powers{1};
  for (std::size_t j = 1; j < powers.size(); ++j) powers[j] = 10 * powers[j - 1];
  return powers;
}();

Wide signed_digits(const CellNumber& cell) { return Wide::scaled(cell.negative, cell.digits, 0); }

/// The cell times 10^places, if that is a whole number below 2^64.
std::optional<__int128_t> in_places(const Features& side, std::size_t row, std::size_t column,
                                    int places) {
  const CellNumber cell = side.cell(row, column);
  const bool decimal = cell.form == CellNumber::Form::decimal;
  const Wide digits = decimal ? signed_digits(cell) : side.binary(row, column);
  const int decades = places + (decimal ? cell.exponent : 0);
  if (cell.form == CellNumber::Form::listed || decades > exact_decades || !is_whole(digits))
    return std::nullopt;
  const Wide scaled = digits * powers_of_ten[decades];
  if (ilogb(scaled) >= 64) return std::nullopt;
  const __int128_t size = scaled == 0 ? 0 : scaled.digits() >> (63 - ilogb(scaled));
  return cell.negative ? -size : size;
}

std::optional<Offsets> on_decimal_grid(const Sides& sides, std::size_t column,
                                       std::optional<std::size_t> origin_row) {
  int places = 0;
  for (const Features* side : sides) {
    if (!side->is_written(column)) continue;
    for (const auto& cell : side->written[column].cells) {
      if (cell.form == CellNumber::Form::decimal) places = std::max(places, -cell.exponent);
    }
  }
  const auto origin = origin_row ? in_places(*sides[0], *origin_row, column, places) : 0;
  if (!origin) return std::nullopt;
  Offsets offsets{{}, signed_power(10, -places), true};
  for (const Features* side : sides) {
    for (std::size_t row = 0; row < side->rows; ++row) {
      const auto x = in_places(*side, row, column, places);
      if (!x || std::max(*x - *origin, *origin - *x) >> 51U != 0) return std::nullopt;
      offsets.multiples.push_back(static_cast<double>(static_cast<std::int64_t>(*x - *origin)));
    }
  }
  return offsets;
}

/// Within two roundings.
Wide wide_cell(const Features& side, std::size_t row, std::size_t column) {
  const CellNumber cell = side.cell(row, column);
  if (cell.form == CellNumber::Form::binary) return side.binary(row, column);
  if (cell.form == CellNumber::Form::listed || std::abs(cell.exponent) > exact_decades)
    return to_wide(side.exact(row, column));
  const Wide digits = signed_digits(cell);
  return cell.exponent < 0 ? digits / powers_of_ten[-cell.exponent]
                           : digits * powers_of_ten[cell.exponent];
}

}  // namespace

Offsets written_offsets(const Sides& sides, std::size_t column,
                        std::optional<std::size_t> origin_row) {
  if (auto offsets = on_decimal_grid(sides, column, origin_row)) return std::move(*offsets);
  const Rational origin = origin_row ? sides[0]->exact(*origin_row, column) : 0;
  const Wide wide_origin = to_wide(origin);
  std::vector<Wide> differences;
  Wide reach = 0;
  for (const Features* side : sides) {
    for (std::size_t row = 0; row < side->rows; ++row) {
      Wide difference = wide_cell(*side, row, column) - wide_origin;
      // Farther from the origin, the roundings of both come to less than u/2 of their difference.
      if (ldexp(abs(difference), 7) < abs(wide_origin))
        difference = to_wide(side->exact(row, column) - origin);
      reach = std::max(reach, abs(differences.emplace_back(difference)));
    }
  }
  const int exponent = reach == 0 ? 0 : ilogb(reach);
  Offsets offsets{{}, signed_power(2, exponent), false};
  for (const Wide difference : differences) {
    offsets.multiples.push_back(static_cast<double>(ldexp(difference, -exponent)));
    offsets.underflows =
        offsets.underflows || (difference != 0 && ilogb(difference) - exponent < -1000);
  }
  return offsets;
}

}  // namespace shapcert::tables
