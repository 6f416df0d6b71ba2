#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "base/number.hpp"

/// The distances of docs/guide/tables.md, literally and in fractions.
namespace shapcert::oracles {

struct Row {
  Values numbers;
  std::vector<int> categories = {};
};

/// The sum of factor sqrt(radicand), by radicand.
using Roots = std::map<Rational, Rational>;

/// The sign of a - b, by squaring. Its time is exponential in the number of radicands.
int compare(Roots a, const Roots& b);

/// Of each training row from the query. The metric is "euclidean", "manhattan" or "cosine", which
/// takes no zero vector. Standardising leaves out the columns that are constant in training.
std::vector<Roots> distances(const std::vector<Row>& train, const Row& query,
                             std::string_view metric, bool standardize);

/// The rows, nearest first, with ties to the earlier one.
std::vector<std::size_t> by_distance(const std::vector<Roots>& distances);

}  // namespace shapcert::oracles
