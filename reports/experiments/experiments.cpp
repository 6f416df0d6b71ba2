#include "reports/experiments/experiments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

#include "reports/common/page.hpp"
#include "reports/common/provenance.hpp"

namespace shapcert::reports {
namespace {

using experiments::Findings;

struct EntryToText {
  std::string operator()(std::monostate /*nothing*/) const { return "-"; }
  std::string operator()(const std::string& name) const { return name; }
  std::string operator()(double x) const {
    return std::abs(x) >= 100
               ? fmt::format("{:.{}f}", x, std::abs(x) < 1000 && x != std::floor(x) ? 1 : 0)
               : fmt::format("{:.3g}", x);
  }
};

struct GridCell {
  std::string text;
  bool is_number;
};
/// The first row has the headings.
using Grid = std::vector<std::vector<GridCell>>;

Grid grid_of(const experiments::Rows& rows) {
  Grid grid;
  const auto add_row = [&](const experiments::Row& row, bool heading) {
    auto& cells = grid.emplace_back();
    for (const auto& field : row) {
      std::string text = heading ? field.name : std::visit(EntryToText(), field.entry.value);
      if (heading) std::replace(text.begin(), text.end(), '_', ' ');
      cells.push_back({text, !std::holds_alternative<std::string>(field.entry.value)});
    }
  };
  add_row(rows.at(0), true);
  for (const auto& row : rows) add_row(row, false);
  return grid;
}

std::vector<Grid> grids_of(const experiments::Summary& summary) {
  std::vector<Grid> grids{grid_of(to_rows(summary.comparisons))};
  for (const auto& table : summary.tables) grids.push_back(grid_of(table.rows));
  return grids;
}

std::string aligned_grid(const Grid& grid) {
  std::vector<std::size_t> widths(grid.at(0).size());
  for (const auto& row : grid) {
    for (std::size_t c = 0; c < widths.size(); ++c)
      widths[c] = std::max(widths[c], row[c].text.size());
  }
  std::string lines;
  for (const auto& row : grid) {
    for (std::size_t c = 0; c < widths.size(); ++c) {
      lines += fmt::format(fmt::runtime(row[c].is_number ? "  {:>{}}" : "  {:<{}}"), row[c].text,
                           widths[c]);
    }
    lines += '\n';
  }
  return lines;
}

Json grid_data(const Grid& grid) {
  Json rows = Json::array();
  for (const auto& row : grid) {
    Json cells = Json::array();
    for (const auto& cell : row) cells.push_back({{"text", cell.text}, {"number", cell.is_number}});
    rows.push_back({{"heading", rows.empty()}, {"cells", cells}});
  }
  return {{"rows", rows}};
}

std::string wrapped(const std::string& paragraph) {
  constexpr std::size_t width = 96;
  std::istringstream words(paragraph);
  std::string lines;
  std::string line;
  for (std::string word; words >> word; line += (line.empty() ? "" : " ") + word) {
    if (line.size() + word.size() >= width) lines += std::exchange(line, "") + '\n';
  }
  return lines + line + '\n';
}

std::string experiment_heading(const Findings& findings) {
  return fmt::format("E{}. {}", findings.id.substr(1), findings.title);
}

std::string checks_line(const experiments::Checks& checks) {
  return fmt::format("{} checks: {} failed, {} undecided", checks.count, checks.failures,
                     checks.undecided);
}

Json checks_data(const std::optional<experiments::Checks>& checks) {
  if (!checks) return nullptr;
  return {{"line", checks_line(*checks)}, {"tone", tone_of(checks->verdict())}};
}

std::string experiments_preamble(const experiments::Report& report) {
  return fmt::format(
      "Section V of Lyu (arXiv:2607.11956), rerun with seed {} and the {} profile. {}", report.seed,
      report.profile,
      report.has_paper_sizes ? "Settings that the paper omits are ours."
                             : "Its sizes are too small to compare with the paper.");
}

}  // namespace

std::string experiments_text(const experiments::Report& report) {
  std::string text = experiments_preamble(report) + '\n';
  for (const Findings& findings : report.experiments) {
    const auto& summary = findings.summary;
    text += fmt::format("\n{}\n{}", experiment_heading(findings), wrapped(summary.method));
    if (summary.checks) text += checks_line(*summary.checks) + '\n';
    for (const Grid& grid : grids_of(summary)) text += '\n' + aligned_grid(grid);
  }
  return text;
}

std::string experiments_page(const experiments::Report& report, const Provenance& provenance) {
  Json sections = Json::array();
  for (const Findings& findings : report.experiments) {
    const auto& summary = findings.summary;
    Json grids = Json::array();
    for (const Grid& grid : grids_of(summary)) grids.push_back(grid_data(grid));
    sections.push_back({{"id", findings.id},
                        {"name", experiment_heading(findings)},
                        {"method", summary.method},
                        {"counts", checks_data(summary.checks)},
                        {"figure", experiment_figure(summary.plot)},
                        {"grids", grids}});
  }
  return render_page("The paper's experiments, rerun", "experiments.html",
                     {{"preamble", experiments_preamble(report)},
                      {"sections", sections},
                      {"provenance", provenance_line(provenance)}});
}

}  // namespace shapcert::reports
