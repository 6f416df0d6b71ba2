#include "reports/value/labels.hpp"

#include <algorithm>

#include "reports/common/exact_text.hpp"

namespace shapcert::reports {
namespace {

using valuation::Suggestions;

std::string unless_nan(Wide x, int digits) { return isnan(x) ? "" : in_digits(x, digits); }

}  // namespace

std::string class_name(const ValueReport& report, games::Label label) {
  const Values& numbers = report.classes.numbers;
  return numbers.empty() ? report.data.class_names[label] : exact_text(numbers[label]);
}

std::string suggested_text(const ValueReport& report, std::size_t row, int digits) {
  const Suggestions& found = report.result.suggestions;
  // A year or a price needs more digits than a score.
  if (found.classes.empty()) return unless_nan(found.numbers[row], std::max(digits, 6));
  return found.classes[row] == Suggestions::no_class ? "" : class_name(report, found.classes[row]);
}

const char* score_name(const ValueReport& report) {
  return report.result.suggestions.classes.empty() ? "miss" : "support";
}

std::string score_text(const ValueReport& report, std::size_t row, int digits) {
  const Suggestions& found = report.result.suggestions;
  return unless_nan(found.classes.empty() ? found.misses[row] : found.support[row], digits);
}

std::vector<std::size_t> suspect_rows(const ValueReport& report) {
  const Suggestions& found = report.result.suggestions;
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < found.classes.size(); ++row) {
    const games::Label suggested = found.classes[row];
    if (suggested != Suggestions::no_class && suggested != report.classes.train[row])
      rows.push_back(row);
  }
  for (std::size_t row = 0; row < found.misses.size(); ++row) {
    if (!isnan(found.misses[row])) rows.push_back(row);
  }
  std::ranges::stable_sort(rows, {}, [&](std::size_t row) -> Wide {
    return found.classes.empty() ? -abs(found.misses[row]) : found.support[row];
  });
  return rows;
}

}  // namespace shapcert::reports
