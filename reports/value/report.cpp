#include "reports/value/report.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.hpp"
#include "reports/common/exact_text.hpp"

namespace shapcert::reports {

std::vector<std::string> ValueReport::target_names() const {
  std::vector<std::string> names(columns.targets.size());
  std::ranges::transform(columns.targets, names.begin(), [](auto& c) { return name_of(c); });
  return names;
}

std::vector<std::string> feature_names_of(const tables::Dataset& data) {
  const auto& features = data.train.features;
  std::vector<std::string> names;
  for (const auto& name : features.names) names.push_back(name.text);
  while (names.size() < features.numeric_columns()) names.push_back(std::to_string(names.size()));
  return names;
}

std::vector<TableColumn> ValueReport::columns_to_show(std::size_t most) const {
  std::vector<TableColumn> shown;
  const auto add = [&](const TableColumn& column) {
    if (std::find(shown.begin(), shown.end(), column) == shown.end()) shown.push_back(column);
  };
  for (const auto& column : columns.targets) {
    if (shown.size() < most) add(column);
  }
  for (const auto& column : {columns.id, columns.group, columns.bin}) {
    if (column) add(*column);
  }
  if (columns.features == nullptr) return shown;
  std::set<std::string_view> features;
  for (const auto& name : data.train.features.names) features.insert(name.text);
  const auto& names = columns.features->columns();
  for (std::size_t c = 0; c < names.size() && shown.size() < most; ++c) {
    if (features.contains(names[c])) add({columns.features, c});
  }
  return shown;
}

algorithms::PrintedValue printed_without(const valuation::Result& result, std::size_t group) {
  const auto& without = result.without;
  return without.error(group) == 0 ? algorithms::PrintedValue{exact_text(without.value(group)), "0"}
                                   : without.printed(group);
}

std::vector<double> ValueReport::provider_shares() const {
  Values totals;
  Rational doubt = 0;
  for (std::size_t g = 0; g < result.providers.size(); ++g) {
    const auto [value, error] = result.provider(g);
    totals.push_back(value);
    doubt += error;
  }
  const Rational whole = sum(totals);
  std::vector<double> shares;
  for (std::size_t g = 0; g < totals.size() && whole > doubt; ++g)
    shares.push_back(to_double(totals[g] / whole));
  return shares;
}

Histogram histogram_of(const ValueReport& report) {
  constexpr std::size_t histogram_bins = 48;
  const auto& order = report.order;
  const std::size_t n = order.rising.size();
  const auto at = [&](std::size_t place) { return order.scaled[order.rising[place]]; };
  const std::size_t tail = n >= 500 && at(n / 100) < at(n - 1 - n / 100) ? n / 100 : 0;
  const double margin = at(tail) < at(n - 1 - tail) ? 0 : std::max(std::abs(at(0)), 1e-9);
  const double from = at(tail) - margin;
  const double to = at(n - 1 - tail) + margin;
  std::vector<std::size_t> counts(std::min(histogram_bins, 4 + n / 2));
  std::size_t below = 0;
  std::size_t above = 0;
  for (const double x : order.scaled) {
    const double place =
        (std::clamp(x, from, to) - from) / (to - from) * static_cast<double>(counts.size());
    const std::size_t bin = std::min(static_cast<std::size_t>(place), counts.size() - 1);
    ++(x < from ? below : x > to ? above : counts[bin]);
  }
  const long exponent = binary_exponent(report.result.scale);
  return {ldexp(Wide(from), exponent), ldexp(Wide(to), exponent), counts, below, above};
}

std::optional<ClearRows> clear_rows(const ValueReport& report) {
  const auto& result = report.result;
  const auto& spread = result.standard_errors.rows;
  if (spread.empty()) return std::nullopt;
  const auto exponent = static_cast<int>(binary_exponent(result.scale));
  ClearRows clear;
  for (std::size_t i = 0; i < spread.size(); ++i) {
    const Wide value = ldexp(Wide(report.order.scaled[i]), exponent);
    const Wide margin = 2 * spread[i] + to_wide(result.values.error(i));
    clear.below += value < -margin ? 1 : 0;
    clear.above += value > margin ? 1 : 0;
  }
  return clear;
}

std::string in_full(Wide standard_error) { return in_digits(standard_error, 12); }

std::string in_short(Wide standard_error) { return in_digits(standard_error, 3); }

}  // namespace shapcert::reports
