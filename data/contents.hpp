#pragma once

#include <cstdint>
#include <vector>

#include "data/dataset.hpp"

/// What rows hold, for choices that must not depend on where a row stands in its table.
namespace shapcert::tables {

/// A hash of both, the same on every platform.
constexpr std::uint64_t mixed(std::uint64_t hash, std::uint64_t word) {
  hash = hash * 0x9e3779b97f4a7c15U + word + 1;
  hash = (hash ^ (hash >> 30U)) * 0xbf58476d1ce4e5b9U;
  hash = (hash ^ (hash >> 27U)) * 0x94d049bb133111ebU;
  return hash ^ (hash >> 31U);
}

/// Equal numbers give equal words.
std::uint64_t word_of(double x);

/// Equal rows have equal hashes, whether they come from a file or from an array.
std::uint64_t hash_of(const Features& features, std::size_t row);

/// Negative, zero or positive, by the first column in which the rows differ exactly.
int compare_rows(const Features& features, std::size_t row, std::size_t other);

/// At most `count` rows, evenly spaced by the sum of their numbers, each as a share of its column's
/// range. So neither the units nor the order of the columns matter, unless such sums are equal.
std::vector<std::size_t> spread_rows(const Features& features, std::size_t count);

}  // namespace shapcert::tables
