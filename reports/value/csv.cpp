#include "reports/value/csv.hpp"

#include "base/text.hpp"
#include "data/tables/cell.hpp"
#include "valuation/results/printed.hpp"

namespace shapcert::reports {

std::string values_csv(const ValueReport& report) {
  const auto& data = report.data;
  const auto& id = report.id_column;
  const auto& spread = report.result.standard_errors.rows;
  const bool has_providers = !data.train.groups.empty();
  std::string text =
      fmt::format("row,value,error{}{}{}\n", id ? ",id" : "", has_providers ? ",provider" : "",
                  spread.empty() ? "" : ",standard_error");
  for (std::size_t i = 0; i < data.train.size(); ++i) {
    const std::size_t row = data.train.file_rows[i];
    const auto printed = printed_row(report.result, i);
    text += fmt::format("{},{},{}", row + 1, printed.value, printed.error);
    if (id) text += "," + tables::spreadsheet_cell(report.train.cell(row, *id));
    if (has_providers)
      text += "," + tables::spreadsheet_cell(data.group_names[data.train.groups[i]]);
    if (!spread.empty()) text += "," + in_full(spread[i]);
    text += '\n';
  }
  return text;
}

std::string providers_csv(const ValueReport& report) {
  const auto& data = report.data;
  const auto counts = data.group_sizes();
  const auto& spread = report.result.standard_errors.providers;
  std::string text =
      fmt::format("provider,rows,value,error{}\n", spread.empty() ? "" : ",standard_error");
  for (std::size_t g = 0; g < counts.size(); ++g) {
    const auto printed = printed_provider(report.result, g);
    text +=
        fmt::format("{},{},{},{}{}\n", tables::spreadsheet_cell(data.group_names[g]), counts[g],
                    printed.value, printed.error, spread.empty() ? "" : "," + in_full(spread[g]));
  }
  return text;
}

}  // namespace shapcert::reports
