#pragma once

#include <optional>

#include "data/tables/guards.hpp"

/// Features that stay in their arrays, where a copy would add nothing or be too large.
namespace shapcert::tables {

/// Whether the features are all the columns of one array on each side, in its order.
bool fill_their_arrays(const std::vector<Column>& features);

/// For such features, from one pass over their rows.
class ArraySurvey {
 public:
  explicit ArraySurvey(const std::vector<Column>& features);

  /// The first column with a number that is not finite.
  [[nodiscard]] const Column* first_faulty() const;
  /// Whether they must be copied to be read as decimals. A large array never is.
  [[nodiscard]] bool needs_digits(Notes& notes) const;

 private:
  const std::vector<Column>* features_;
  std::vector<double> fractions_;  // By column: 0 if it has only small whole numbers, or NaN.
};

}  // namespace shapcert::tables
