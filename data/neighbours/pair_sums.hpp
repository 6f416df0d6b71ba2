#pragma once

#include <span>
#include <vector>

#include "data/neighbours/space.hpp"

/// The matrix product behind all distances.
namespace shapcert::tables {

/// What an axis adds for a row x and a query q.
enum class Pairing {
  product,             ///< weight^2 x q
  absolute_difference  ///< weight |x - q|
};

/// The factor of each axis, as a double.
std::vector<double> factors_of(const Space& space, Pairing pairing);

/// The sum of one row and one query.
double pair_sum(Pairing pairing, std::span<const double> factors, const double* row,
                const double* query);

/// Whether pair_sums multiplies 16-bit integers, on a processor that has vectors.
inline bool sums_in_shorts(const Space& space, Pairing pairing) {
  return pairing == Pairing::product && space.is_short();
}

/// The kernel works on this many queries at once, or on twice as many in 16 bits.
inline constexpr std::size_t query_lanes = 16;

/// Writes each query's sums with all training rows, query after query. A pair's terms are added in
/// the order of the axes, so no bit depends on which queries are asked for together.
void pair_sums(const Space& space, Pairing pairing, std::span<const std::size_t> queries,
               double* sums);

}  // namespace shapcert::tables
