#include "reports/value/grids.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>

#include "base/text.hpp"
#include "reports/value/labels.hpp"
#include "valuation/results/printed.hpp"

namespace shapcert::reports {
namespace {

// What a browser still opens in a few seconds.
constexpr std::size_t most_grid_rows = 250'000;
constexpr std::size_t most_grid_cells = 3'000'000;
constexpr std::size_t most_grid_columns = 200;

/// `cell` gives the text for each of `items`. `traits` are further fields for grid.js.
template <class Cell>
Json grid_column(const std::string& name, const std::vector<std::size_t>& items, const Cell& cell,
                 Json traits) {
  Json cells = Json::array();
  for (const auto item : items) cells.push_back(cell(item));
  traits["name"] = name;
  traits["cells"] = std::move(cells);
  return traits;
}

/// Payouts keep their digits, so that they still add up.
std::string shown_value(const ValueReport& report, const std::string& printed,
                        const Rational& value) {
  constexpr std::size_t longest = 24;
  return report.result.pays && printed.size() <= longest ? printed : approximately(value);
}

std::string percent(double share) { return fmt::format("{:.2f}%", 100 * share); }

void add_suggestions(Json& columns, const ValueReport& report,
                     const std::vector<std::size_t>& rows) {
  const bool has_classes = report.classes.count > 0;
  columns.push_back(grid_column("Suggested", rows,
                                [&](auto i) { return suggested_text(report, i, short_digits); },
                                {{"computed", true}, {"searched", has_classes}}));
  columns.push_back(grid_column(has_classes ? "Support" : "Miss", rows,
                                [&](auto i) { return score_text(report, i, short_digits); },
                                {{"computed", true}}));
}

void add_cells(Json& columns, const ValueReport& report, const std::vector<std::size_t>& rows,
               const std::vector<TableColumn>& shown) {
  for (const auto& column : shown) {
    const bool decimal_comma = column.table->number_style().decimal_mark == ',';
    columns.push_back(grid_column(name_of(column), rows,
                                  [&](auto i) { return report.cell(i, column); },
                                  {{"searched", true}, {"decimal_comma", decimal_comma}}));
  }
}

Json rows_grid(const ValueReport& report) {
  auto rows = report.order.rising;
  std::vector<std::string> cuts;
  if (rows.size() > most_grid_rows) {
    constexpr std::ptrdiff_t half = most_grid_rows / 2;
    cuts.push_back(fmt::format("Of {} rows, only the {} lowest and the {} highest are here.",
                               rows.size(), half, half));
    rows.erase(rows.begin() + half, rows.end() - half);
  }
  const auto shown =
      report.columns_to_show(std::min(most_grid_columns, most_grid_cells / rows.size()));
  if (const auto used = report.columns_to_show(SIZE_MAX).size(); shown.size() < used)
    cuts.push_back(fmt::format("Of {} columns, only {} are here.", used, shown.size()));
  const auto& result = report.result;
  std::vector<algorithms::PrintedValue> printed(result.values.size());
  for (const auto i : rows) printed[i] = printed_row(result, i);
  Json columns = Json::array();
  columns.push_back(grid_column("Row", rows,
                                [&](auto i) { return std::to_string(report.row_number(i)); },
                                {{"computed", true}, {"searched", true}}));
  columns.push_back(grid_column(
      "Value", rows,
      [&](auto i) { return shown_value(report, printed[i].value, result.row(i).value); },
      {{"computed", true}, {"rises", true}}));
  columns.push_back(
      grid_column("Error", rows, [&](auto i) { return printed[i].error; }, {{"computed", true}}));
  if (const auto& spread = report.result.standard_errors.rows; !spread.empty()) {
    columns.push_back(grid_column(
        "Standard error", rows, [&](auto i) { return in_short(spread[i]); }, {{"computed", true}}));
  }
  if (!result.suggestions.empty()) add_suggestions(columns, report, rows);
  add_cells(columns, report, rows, shown);
  return {{"id", "rows"},
          {"descending", false},
          {"note", fmt::format("{}", fmt::join(cuts, " "))},
          {"columns", std::move(columns)}};
}

Json providers_grid(const ValueReport& report) {
  const auto& result = report.result;
  Values totals;
  for (std::size_t g = 0; g < result.providers.size(); ++g)
    totals.push_back(result.provider(g).value);
  std::vector<std::size_t> rising(totals.size());
  std::iota(rising.begin(), rising.end(), 0);
  std::stable_sort(rising.begin(), rising.end(),
                   [&](auto a, auto b) { return totals[a] < totals[b]; });
  Json columns = Json::array();
  const auto add = [&](const char* name, const auto& cell, Json traits = Json::object()) {
    columns.push_back(grid_column(name, rising, cell, std::move(traits)));
  };
  const auto sizes = report.data.group_sizes();
  const auto rows = static_cast<double>(result.values.size());
  add("Provider", [&](auto g) { return report.data.group_names[g]; }, {{"searched", true}});
  add("Rows", [&](auto g) { return std::to_string(sizes[g]); });
  add("Share of rows", [&](auto g) { return percent(static_cast<double>(sizes[g]) / rows); });
  add("Value",
      [&](auto g) { return shown_value(report, printed_provider(result, g).value, totals[g]); },
      {{"computed", true}, {"rises", true}});
  add("Error", [&](auto g) { return printed_provider(result, g).error; }, {{"computed", true}});
  if (const auto& spread = result.standard_errors.providers; !spread.empty())
    add("Standard error", [&](auto g) { return in_short(spread[g]); }, {{"computed", true}});
  if (result.without.size() > 0)
    add("Lost without it", [&](auto g) { return approximately(result.without.value(g)); },
        {{"computed", true}});
  if (std::ranges::any_of(result.shared_rows, [](auto count) { return count > 0; }))
    add("Shared rows", [&](auto g) { return std::to_string(result.shared_rows[g]); });
  if (const auto shares = report.provider_shares(); !shares.empty()) {
    add("Share of value", [&](auto g) { return percent(shares[g]); },
        {{"computed", true}, {"rises", true}, {"bars", true}});
  }
  return {{"id", "providers"}, {"descending", true}, {"note", ""}, {"columns", std::move(columns)}};
}

}  // namespace

std::string value_grids(const ValueReport& report) {
  Json grids = Json::array();
  grids.push_back(rows_grid(report));
  if (report.result.providers.size() > 0) grids.push_back(providers_grid(report));
  return grids.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace shapcert::reports
