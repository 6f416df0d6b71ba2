#include "reports/experiments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <sstream>

#include "reports/page.hpp"
#include "reports/provenance.hpp"

namespace shapcert::reports {
namespace {

std::string figure_text(const Json& value) {
  if (value.is_null()) return "-";
  if (value.is_string()) return value.get<std::string>();
  const double x = value.get<double>();
  return std::abs(x) >= 100
             ? fmt::format("{:.{}f}", x, std::abs(x) < 1000 && x != std::floor(x) ? 1 : 0)
             : fmt::format("{:.3g}", x);
}

/// Records as rows of `cells`, each with its `text` and whether it is a `number`. The first row
/// has the fields' names.
Json grid_of(const Json& records) {
  Json rows = Json::array();
  const auto add_row = [&](const Json& record, bool heading) {
    Json cells = Json::array();
    for (const auto& field : record.items()) {
      std::string text = heading ? field.key() : figure_text(field.value());
      if (heading) std::replace(text.begin(), text.end(), '_', ' ');
      cells.push_back({{"text", text}, {"number", !field.value().is_string()}});
    }
    rows.push_back({{"heading", heading}, {"cells", cells}});
  };
  add_row(records.at(0), true);
  for (const Json& record : records) add_row(record, false);
  return rows;
}

Json grids_of(const Json& experiment) {
  Json grids = Json::array({{{"rows", grid_of(experiment.at("comparisons"))}}});
  for (const Json& table : experiment.at("tables")) grids.push_back({{"rows", grid_of(table)}});
  return grids;
}

std::string aligned_grid(const Json& rows) {
  std::vector<std::size_t> widths(rows.at(0).at("cells").size());
  for (const Json& row : rows) {
    for (std::size_t c = 0; c < widths.size(); ++c) {
      widths[c] = std::max(widths[c], row.at("cells")[c].at("text").get<std::string>().size());
    }
  }
  std::string lines;
  for (const Json& row : rows) {
    for (std::size_t c = 0; c < widths.size(); ++c) {
      const Json& cell = row.at("cells")[c];
      lines += fmt::format(fmt::runtime(cell.at("number").get<bool>() ? "  {:>{}}" : "  {:<{}}"),
                           cell.at("text").get<std::string>(), widths[c]);
    }
    lines += '\n';
  }
  return lines;
}

std::string wrapped_method(const Json& experiment) {
  constexpr std::size_t width = 96;
  std::istringstream words(experiment.at("method").get<std::string>());
  std::string lines;
  std::string line;
  for (std::string word; words >> word; line += (line.empty() ? "" : " ") + word) {
    if (line.size() + word.size() >= width) lines += std::exchange(line, "") + '\n';
  }
  return lines + line + '\n';
}

std::string experiment_heading(const Json& experiment) {
  return fmt::format("E{}. {}", experiment.at("id").get<std::string>().substr(1),
                     experiment.at("title").get<std::string>());
}

/// The counts of an experiment's checks as a `line` and a `tone`; null if it has none.
Json check_counts(const Json& experiment) {
  if (!experiment.contains("checks")) return nullptr;
  const auto failures = experiment.at("failures").get<std::size_t>();
  const auto undecided = experiment.at("undecided").get<std::size_t>();
  const char* const unfailed_tone = undecided > 0 ? "warn" : "good";
  return {{"line", fmt::format("{} checks: {} failed, {} undecided",
                               experiment.at("checks").get<std::size_t>(), failures, undecided)},
          {"tone", failures > 0 ? "bad" : unfailed_tone}};
}

std::string experiments_preamble(const Json& report) {
  const auto profile = report.at("profile").get<std::string>();
  return fmt::format(
      "Section V of Lyu (arXiv:2607.11956), rerun with seed {} and the {} profile. {}",
      report.at("seed").dump(), profile,
      profile == "quick" ? "Its sizes are too small to compare with the paper."
                         : "Settings that the paper omits are ours.");
}

}  // namespace

std::string experiments_text(const Json& report) {
  std::string text = experiments_preamble(report) + '\n';
  for (const Json& experiment : report.at("experiments")) {
    text += fmt::format("\n{}\n{}", experiment_heading(experiment), wrapped_method(experiment));
    const Json counts = check_counts(experiment);
    if (!counts.is_null()) text += counts.at("line").get<std::string>() + '\n';
    for (const Json& grid : grids_of(experiment)) text += '\n' + aligned_grid(grid.at("rows"));
  }
  return text;
}

std::string experiments_page(const Json& report) {
  Json sections = Json::array();
  for (const Json& experiment : report.at("experiments")) {
    const Json grids = grids_of(experiment);
    sections.push_back({{"id", experiment.at("id")},
                        {"name", experiment_heading(experiment)},
                        {"method", experiment.at("method")},
                        {"counts", check_counts(experiment)},
                        {"figure", experiment_figure(experiment)},
                        {"grids", grids}});
  }
  return render_page("The paper's experiments, rerun", "experiments.html",
                     {{"preamble", experiments_preamble(report)},
                      {"sections", sections},
                      {"provenance", provenance_line(report)}});
}

}  // namespace shapcert::reports
