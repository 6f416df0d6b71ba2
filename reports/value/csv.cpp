#include "reports/value/csv.hpp"

#include "base/text.hpp"
#include "data/tables/cell.hpp"
#include "reports/value/labels.hpp"
#include "valuation/results/printed.hpp"

namespace shapcert::reports {

std::string values_csv(const ValueReport& report) {
  const auto& data = report.data;
  const auto& id = report.columns.id;
  const auto& spread = report.result.standard_errors.rows;
  const bool has_providers = !data.train.groups.empty();
  const bool suggests = !report.result.suggestions.empty();
  std::string text =
      fmt::format("row,value,error{}{}{}{}\n", id ? ",id" : "", has_providers ? ",provider" : "",
                  spread.empty() ? "" : ",standard_error",
                  suggests ? fmt::format(",suggested,{}", score_name(report)) : "");
  for (std::size_t i = 0; i < data.train.size(); ++i) {
    const auto printed = printed_row(report.result, i);
    text += fmt::format("{},{},{}", report.row_number(i), printed.value, printed.error);
    if (id) text += "," + tables::spreadsheet_cell(report.cell(i, *id));
    if (has_providers)
      text += "," + tables::spreadsheet_cell(data.group_names[data.train.groups[i]]);
    if (!spread.empty()) text += "," + in_full(spread[i]);
    if (suggests) {
      text += "," + tables::spreadsheet_cell(suggested_text(report, i, full_digits)) + "," +
              score_text(report, i, full_digits);
    }
    text += '\n';
  }
  return text;
}

std::string providers_csv(const ValueReport& report) {
  const auto& result = report.result;
  const auto counts = report.data.group_sizes();
  const auto& spread = result.standard_errors.providers;
  std::string text = fmt::format("provider,rows,value,error{},without,without_error\n",
                                 spread.empty() ? "" : ",standard_error");
  for (std::size_t g = 0; g < counts.size(); ++g) {
    const auto printed = printed_provider(result, g);
    const auto without =
        result.without.size() == 0 ? algorithms::PrintedValue() : printed_without(result, g);
    text +=
        fmt::format("{},{},{},{}{},{},{}\n", tables::spreadsheet_cell(report.data.group_names[g]),
                    counts[g], printed.value, printed.error,
                    spread.empty() ? "" : "," + in_full(spread[g]), without.value, without.error);
  }
  return text;
}

}  // namespace shapcert::reports
