#include "data/tables/columns/typed_column.hpp"

#include <algorithm>

#include "data/tables/cell.hpp"

namespace shapcert::tables {
namespace {

const char* address_of(const Array& column, std::size_t row) {
  return reinterpret_cast<const char*>(column.data) +
         static_cast<std::ptrdiff_t>(row) * column.row_stride;
}

}  // namespace

bool TypedColumn::is_masked(std::size_t row) const { return gaps && *address_of(*gaps, row) != 0; }

std::string_view TypedColumn::stored(std::size_t row) const {
  if (!is_binary()) {
    // A Boolean's byte may be above 1.
    const auto place = static_cast<std::size_t>(cells.at<double>(row, 0));
    return trimmed(texts[std::min(place, texts.size() - 1)]);
  }
  if (is_masked(row)) return {};
  return {address_of(cells, row), cells.type.bytes};
}

std::string TypedColumn::text(std::size_t row) const {
  if (!is_binary()) return std::string(stored(row));
  if (std::isnan(number<double>(row))) return {};
  std::string digits = cells.text(row, 0);
  if (cells.type.kind == 'f' && digits.find_first_of(".en") == std::string::npos) digits += ".0";
  return digits;
}

}  // namespace shapcert::tables
