#pragma once

#include <vector>

#include "data/classes.hpp"

namespace shapcert::valuation {

/// How much each query counts. Totals take each query's *part*, which is its weight over the
/// heaviest, so that no weight makes them overflow.
class QueryWeights {
 public:
  QueryWeights() = default;
  /// Of the queries at these test rows. Balancing keeps the sum of the weights, and their ratios
  /// within a class. Throws InputError if all are 0, or there are no classes to balance.
  QueryWeights(const tables::Dataset& data, const tables::Classes& classes,
               const std::vector<std::size_t>& test_rows, bool balances);

  /// Whether every part is 1.
  [[nodiscard]] bool are_even() const { return parts_.empty(); }
  [[nodiscard]] const Rational& part(std::size_t query) const {
    return are_even() ? whole_ : parts_[query];
  }
  [[nodiscard]] const Rational& heaviest() const { return heaviest_; }
  [[nodiscard]] const Rational& all_parts() const { return all_parts_; }
  /// The sum of the parts' squares, rounded.
  [[nodiscard]] double squared_parts() const;
  /// How many queries weigh more than 0.
  [[nodiscard]] std::size_t counted() const { return counted_; }

 private:
  Rational whole_ = 1;
  Values parts_;
  Rational heaviest_ = 1;
  Rational all_parts_ = 0;
  std::size_t counted_ = 0;
};

}  // namespace shapcert::valuation
