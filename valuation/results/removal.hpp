#pragma once

#include <string>
#include <vector>

namespace shapcert::valuation {

/// The mean loss on a holdout as training rows are removed. It is a measurement, with no
/// certificate. Each list has an entry for each of `removed`.
struct Removal {
  static constexpr std::size_t random_orders = 5;

  std::string measure;  ///< What the loss is, in words.
  std::size_t queries;
  std::vector<std::size_t> removed;  ///< Rising, from 0.
  std::vector<double> lowest = {};
  std::vector<double> highest = {};
  std::vector<double> random = {};
  /// Over the holdout's rows, of the change from lowest[0]. Empty for a holdout of one row.
  std::vector<double> lowest_standard_errors = {};
};

}  // namespace shapcert::valuation
