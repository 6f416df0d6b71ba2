#pragma once

#include "properties/claims/support/regimes.hpp"
#include "valuation/valuation.hpp"

namespace shapcert::claims {

/// A data set made from a game, so that it shrinks and replays as one. The points lie at 1..N on a
/// line, stored in another order, and a query lies at each end.
struct TableModel {
  explicit TableModel(const GameCase& game);

  /// The subject, which refers to this model's data.
  [[nodiscard]] valuation::Valuation make_valuation() const;
  /// The oracle's values by row, from games built here as docs/guide/tables.md defines them. Its
  /// mutants misplace the rows and drop a query.
  [[nodiscard]] Values truth(Mutant mutant) const;

  GameCase game;
  tables::Dataset data;
  /// A caller may change the radius, the rounding, the default, the aggregate and the accuracy.
  valuation::Settings settings;

 private:
  [[nodiscard]] Values training_targets() const;
  [[nodiscard]] Rational weight_at(double distance) const;
  [[nodiscard]] std::vector<std::size_t> players(std::size_t query) const;
};

}  // namespace shapcert::claims
