#include "reports/value/grids.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>

#include "base/text.hpp"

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
std::string shown_value(const ValueRun& run, const std::string& printed) {
  constexpr std::size_t longest = 24;
  return run.valuation.pays() && printed.size() <= longest ? printed
                                                           : approximately(parse_number(printed));
}

std::string percent(double share) { return fmt::format("{:.2f}%", 100 * share); }

Json rows_grid(const ValueReport& report, const ValueRun& run) {
  auto rows = report.rising;
  std::vector<std::string> cuts;
  if (rows.size() > most_grid_rows) {
    constexpr std::ptrdiff_t half = most_grid_rows / 2;
    cuts.push_back(fmt::format("Of {} rows, only the {} lowest and the {} highest are here.",
                               rows.size(), half, half));
    rows.erase(rows.begin() + half, rows.end() - half);
  }
  const auto shown =
      columns_to_show(run, std::min(most_grid_columns, most_grid_cells / rows.size()));
  if (shown.size() < run.train.columns().size()) {
    cuts.push_back(
        fmt::format("Of {} columns, only {} are here.", run.train.columns().size(), shown.size()));
  }
  const auto& file_rows = run.data.train.file_rows;
  const auto& printed = run.statement.rows;
  Json columns = Json::array();
  columns.push_back(grid_column("Row", rows,
                                [&](auto i) { return std::to_string(file_rows[i] + 1); },
                                {{"computed", true}, {"searched", true}}));
  columns.push_back(grid_column("Value", rows,
                                [&](auto i) { return shown_value(run, printed[i].value); },
                                {{"computed", true}, {"rises", true}}));
  columns.push_back(
      grid_column("Error", rows, [&](auto i) { return printed[i].error; }, {{"computed", true}}));
  if (const auto& spread = run.result.standard_errors.rows; !spread.empty()) {
    columns.push_back(grid_column(
        "Standard error", rows, [&](auto i) { return in_short(spread[i]); }, {{"computed", true}}));
  }
  const bool decimal_comma = run.train.number_style().decimal_mark == ',';
  for (const auto c : shown) {
    const auto cell = [&](auto i) { return run.train.cell(file_rows[i], c); };
    columns.push_back(grid_column(run.train.columns()[c], rows, cell,
                                  {{"searched", true}, {"decimal_comma", decimal_comma}}));
  }
  return {{"id", "rows"},
          {"descending", false},
          {"note", fmt::format("{}", fmt::join(cuts, " "))},
          {"columns", std::move(columns)}};
}

Json providers_grid(const ValueReport& report, const ValueRun& run) {
  const auto& all = report.providers;
  Values totals;
  for (const auto& provider : all) totals.push_back(parse_number(provider.total.value));
  std::vector<std::size_t> rising(all.size());
  std::iota(rising.begin(), rising.end(), 0);
  std::stable_sort(rising.begin(), rising.end(),
                   [&](auto a, auto b) { return totals[a] < totals[b]; });
  Json columns = Json::array();
  const auto add = [&](const char* name, const auto& cell, Json traits = Json::object()) {
    columns.push_back(grid_column(
        name, rising, [&](auto g) { return cell(all[g]); }, std::move(traits)));
  };
  const auto rows = static_cast<double>(report.train.rows);
  add("Provider", [](const auto& one) { return one.name; }, {{"searched", true}});
  add("Rows", [](const auto& one) { return std::to_string(one.rows); });
  add("Share of rows",
      [&](const auto& one) { return percent(static_cast<double>(one.rows) / rows); });
  add("Value", [&](const auto& one) { return shown_value(run, one.total.value); },
      {{"computed", true}, {"rises", true}});
  add("Error", [](const auto& one) { return one.total.error; }, {{"computed", true}});
  if (all[0].standard_error) {
    add("Standard error", [](const auto& one) { return in_short(one.standard_error.value_or(0)); },
        {{"computed", true}});
  }
  if (all[0].share) {
    add("Share of value", [](const auto& one) { return percent(one.share.value_or(0)); },
        {{"computed", true}, {"rises", true}, {"bars", true}});
  }
  return {{"id", "providers"}, {"descending", true}, {"note", ""}, {"columns", std::move(columns)}};
}

}  // namespace

std::string value_grids(const ValueReport& report, const ValueRun& run) {
  Json grids = Json::array();
  grids.push_back(rows_grid(report, run));
  if (!report.providers.empty()) grids.push_back(providers_grid(report, run));
  return grids.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace shapcert::reports
