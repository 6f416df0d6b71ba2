#pragma once

#include <vector>

#include "data/dataset.hpp"

/// What must be known of the numeric columns before any distance is taken.
namespace shapcert::tables {

/// Of a column's binary numbers. For a written column those are roundings.
struct Extent {
  Wide least;
  Wide most;
  bool whole;
  bool in_doubles;  ///< Whether a double surely holds each of them.
};

/// Throws InputError, which calls the rows `side`, for a number that is not finite.
std::vector<Extent> extents_of(const Features& features, const char* side);

bool is_constant(const Features& features, std::size_t column, const Extent& extent);
/// Whether every cell is a double, as such or as its shortest decimal, and all lie within four
/// units in the last place.
bool is_rounding_noise(const Features& features, std::size_t column, const Extent& extent);

/// The population variance of each listed column, exactly.
Values variances_of(const Features& features, const std::vector<std::size_t>& columns);

}  // namespace shapcert::tables
