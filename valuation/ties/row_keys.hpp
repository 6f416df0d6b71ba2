#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "data/neighbours/neighbours.hpp"

namespace shapcert::valuation {

/// A caller's own ranks and weights by test row, in place of distances and a kernel. Called from
/// many threads.
using PlayerSource = std::function<tables::Players(std::size_t query)>;

/// Names for the rows of a table that no shuffle changes, but for swapping equal rows.
struct RowKeys {
  /// A hash of each row's features, targets and provider, and of its count among its equals.
  std::vector<std::uint64_t> keys = {};
  /// One number for all rows with exactly the same features and targets.
  std::vector<std::uint32_t> kinds = {};
};

/// In a graph, a row's neighbours and distances stand for its features. Under a given order no two
/// training rows are equal.
RowKeys training_keys(const tables::Dataset& data, const PlayerSource& source);
RowKeys test_keys(const tables::Dataset& data, const PlayerSource& source);

/// Those rows, in an order that is drawn from the seed and their keys alone.
void shuffle_by_keys(std::span<std::uint32_t> rows, std::span<const std::uint64_t> keys,
                     std::uint64_t seed);
/// The same for all rows.
std::vector<std::size_t> drawn_order(std::span<const std::uint64_t> keys, std::uint64_t seed);

}  // namespace shapcert::valuation
