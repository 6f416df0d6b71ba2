#pragma once

#include <vector>

#include "base/wide.hpp"
#include "games/game.hpp"

namespace shapcert::valuation {

/// By training row, the target that the queries near it suggest. These are scores, with no
/// certificate. A row that plays for no query has NaN, and `no_class`.
struct Suggestions {
  static constexpr games::Label no_class = -1;

  // For tables::Classes.
  std::vector<games::Label> classes = {};
  std::vector<double> support = {};  ///< The share of all say that the row's own class has.
  // For other numbers.
  std::vector<Wide> numbers = {};
  std::vector<Wide> misses = {};  ///< The row's target less that number.

  [[nodiscard]] bool empty() const { return classes.empty() && numbers.empty(); }
};

}  // namespace shapcert::valuation
