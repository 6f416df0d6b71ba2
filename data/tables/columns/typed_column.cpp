#include "data/tables/columns/typed_column.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "data/tables/cell.hpp"

namespace shapcert::tables {
namespace {

const char* address_of(const Array& column, std::size_t row) {
  return reinterpret_cast<const char*>(column.data) +
         static_cast<std::ptrdiff_t>(row) * column.row_stride;
}

}  // namespace

Wide TypedColumn::number(std::size_t row) const {
  if (gaps && *address_of(*gaps, row) != 0) return std::numeric_limits<Wide>::quiet_NaN();
  return cells.at(row, 0);
}

std::string_view TypedColumn::stored(std::size_t row) const {
  if (!is_binary())  // A Boolean's byte may be above 1.
    return trimmed(texts[std::min(static_cast<std::size_t>(cells.at(row, 0)), texts.size() - 1)]);
  if (gaps && *address_of(*gaps, row) != 0) return {};
  return {address_of(cells, row), cells.type.bytes};
}

std::string TypedColumn::text(std::size_t row) const {
  if (!is_binary()) return std::string(stored(row));
  const Wide x = number(row);
  if (std::isnan(x)) return {};
  if (cells.type.kind != 'f') {
    return x < 0 ? std::to_string(static_cast<std::int64_t>(x))
                 : std::to_string(static_cast<std::uint64_t>(x));
  }
  std::string digits = cells.type.bytes <= 4   ? fmt::format("{}", static_cast<float>(x))
                       : cells.type.bytes == 8 ? fmt::format("{}", static_cast<double>(x))
                                               : fmt::format("{}", x);
  if (digits.find_first_of(".en") == std::string::npos) digits += ".0";
  return digits;
}

}  // namespace shapcert::tables
