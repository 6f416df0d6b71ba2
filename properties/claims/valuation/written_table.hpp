#pragma once

#include "oracles/distances.hpp"
#include "properties/claims/support/regimes.hpp"
#include "valuation/valuation.hpp"

namespace shapcert::claims {

/// A table made from a regression game, so that it shrinks and replays as one. The game's targets
/// and weights are two features, its query's target and its default are the query's, and K also
/// says whether there are two columns of categories.
class WrittenTable {
 public:
  /// Its digits go through the CSV reader or, if `binary`, are cut to doubles. With `classes` the
  /// targets are labels.
  WrittenTable(const GameCase& game, bool binary, bool classes = false);

  /// Every metric, with and without standardising, that is defined on the table.
  [[nodiscard]] std::vector<valuation::Settings> geometries() const;
  /// The oracle's, from the query. With no test set, that is a training row.
  [[nodiscard]] std::vector<oracles::Roots> distances(const valuation::Settings& settings,
                                                      std::size_t query = 0) const;
  /// The oracle's values over all queries, and unless the earlier row wins, over all orders of
  /// tied rows. Irrational weights are taken to 2^-900, since those of
  /// mixed scales can differ by 2^-540, and still decide a vote.
  [[nodiscard]] Values truth(const valuation::Valuation& valuation) const;

  tables::Dataset data;

 private:
  std::vector<oracles::Row> train_;
  oracles::Row query_;
};

/// Requires that each printed value is within its printed error of `exact`, and that within
/// epsilon.
void require_values(const valuation::Valuation& valuation, const Values& exact);

/// The sum if it is rational in each term, and otherwise to thousands of bits.
Rational approximate(const oracles::Roots& roots);

/// Ties, huge offsets, mixed scales, duplicates and last digits.
Regimes written_tables(std::size_t each);

}  // namespace shapcert::claims
