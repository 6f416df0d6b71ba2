#include "valuation/results/by_class.hpp"

namespace shapcert::valuation {

std::vector<ClassValues> values_by_class(const algorithms::Solution& values,
                                         const tables::Classes& classes) {
  std::vector<ClassValues> found(classes.count);
  const auto& doubles = values.enclosures();
  for (std::size_t row = 0; row < classes.train.size(); ++row) {
    ClassValues& own = found[classes.train[row]];
    own.label = classes.train[row];
    ++own.rows;
    const bool is_negative = doubles.values.empty() ? values.value(row) < -values.error(row)
                                                    : doubles.values[row] < -doubles.errors[row];
    own.negative += is_negative ? 1 : 0;
    own.mean += doubles.values.empty() ? to_wide(values.value(row)) : doubles.values[row];
  }
  std::erase_if(found, [](const ClassValues& own) { return own.rows == 0; });
  for (ClassValues& own : found) own.mean /= own.rows;
  return found;
}

}  // namespace shapcert::valuation
