#pragma once

#include <cmath>

#include "data/tables/columns/categories.hpp"
#include "data/tables/encode.hpp"

/// Missing cells.
namespace shapcert::tables {

inline bool is_gap(double number) { return std::isnan(number); }
inline bool is_gap(int code) { return code == missing_code; }

template <class Item>
std::vector<std::size_t> gaps_in(const std::vector<Item>& items) {
  std::vector<std::size_t> gaps;
  for (std::size_t at = 0; at < items.size(); ++at) {
    if (is_gap(items[at])) gaps.push_back(at);
  }
  return gaps;
}

/// For at least one gap. Throws an InputError that names the cells, unless `missing` settles them.
void check_gaps(const Column& column, const std::vector<std::size_t>& gaps, Missing missing,
                bool fillable);

/// With the exact mean of the training rows, or for categories with the commonest one.
void fill_gaps(Features& features, const std::vector<std::size_t>& training);
/// The same for features that are already parted.
void fill_gaps(Features& train, Features& queries);

}  // namespace shapcert::tables
