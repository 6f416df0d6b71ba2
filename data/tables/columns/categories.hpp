#pragma once

#include <string>
#include <vector>

#include "data/tables/columns/column.hpp"

/// Columns of categories, classes, bins and providers.
namespace shapcert::tables {

inline constexpr int missing_code = -1;

struct Categories {
  std::vector<int> codes;
  std::vector<std::string> names;   ///< By code: sorted, each as it is first spelled,
  std::vector<std::size_t> firsts;  ///< which is in this cell.
  std::string merged;               ///< An example of two spellings taken as one, if there is any.
};

struct CategoryOptions {
  bool case_sensitive = false;
  bool marks_are_missing = false;  ///< Whether NA and its like are missing, as empty cells are.
  bool numeric = false;            ///< Whether 1 and 1.0 are the same, and 2 comes before 10.
};

/// Whether every cell is a finite number, or missing.
bool is_all_numbers(const Column& column);

/// Throws InputError for two spellings that could as well be one category as two.
Categories read_categories(const Column& column, CategoryOptions options);

}  // namespace shapcert::tables
