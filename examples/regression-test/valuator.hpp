#pragma once

#include <algorithm>
#include <vector>

/// The code under test, which knows nothing of shapcert: Shapley values of an unweighted kNN
/// classifier, by the recursion of Jia et al. (arXiv:1908.08619). Labels are nearest first.
inline std::vector<double> knn_shapley(const std::vector<int>& labels, int query_label,
                                       std::size_t k) {
  const std::size_t n = labels.size();
  const auto match = [&](std::size_t rank) { return labels[rank - 1] == query_label ? 1.0 : 0.0; };
  std::vector<double> values(n);
  // Dividing by n alone is a common fault, which shows only when k > n.
  values[n - 1] = match(n) / std::max(n, k);
  for (std::size_t rank = n - 1; rank > 0; --rank) {
    values[rank - 1] = values[rank] + (match(rank) - match(rank + 1)) / std::max(rank, k);
  }
  return values;
}
