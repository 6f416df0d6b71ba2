#include "data/dataset.hpp"

#include "base/pick.hpp"

namespace shapcert::tables {

Features Features::select(const std::vector<std::size_t>& wanted) const {
  Features result{wanted.size()};
  for (const auto& column : numbers) result.numbers.push_back(pick(column, wanted));
  for (const auto& column : categories) result.categories.push_back(pick(column, wanted));
  for (const auto& column : written)
    result.written.push_back({pick(column.cells, wanted), column.fractions});
  result.array = array;
  if (result.array)
    result.array->picked =
        result.array->picked.empty() ? wanted : pick(result.array->picked, wanted);
  result.names = names;
  return result;
}

Rational Features::exact(std::size_t row, std::size_t column) const {
  return is_written(column) ? written[column].value_of(cell(row, column))
                            : Written().value_of(cell(row, column));
}

void Features::assign(const std::vector<std::size_t>& places, std::size_t column,
                      const Rational& x) {
  for (const auto row : places) numbers[column][row] = static_cast<double>(to_wide(x));
  written.resize(numbers.size());
  auto& cells = written[column].cells;
  for (std::size_t row = cells.size(); row < numbers[column].size(); ++row) {
    cells.push_back(CellNumber::of(numbers[column][row]));
  }
  CellNumber listed = written[column].list(x);
  listed.filled = true;
  for (const auto row : places) cells[row] = listed;
}

}  // namespace shapcert::tables
