#include "reports/audit/view.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "audit/protocol/request.hpp"
#include "audit/records.hpp"
#include "base/text.hpp"

namespace shapcert::reports {
namespace {

/// What fits in a bug report.
constexpr std::size_t longest_shown_request = 1500;
constexpr std::size_t most_shown_rows = 10;
constexpr std::size_t longest_shown_fraction = 32;
constexpr std::size_t most_shown_skips = 8;

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

/// Each word after a space, quoted for a shell.
std::string shell_words(const std::vector<std::string>& words) {
  std::string line;
  for (const auto& word : words) line += " " + shell_word(word);
  return line;
}

std::string command_suffix(const audit::Report& report) {
  return report.command.empty() ? "" : " --" + shell_words(report.command);
}

/// A short fraction as it is, and anything long to fifteen digits.
std::string value_cell(const std::string& text) {
  if (text.size() <= longest_shown_fraction) return text;
  try {
    return fmt::format("~{:.15g}", to_double(parse_number(text)));
  } catch (const std::runtime_error&) {
    return quote(text);
  }
}

std::string value_cell(double number) { return json_text(number); }

std::vector<FindingView::Row> value_rows(const audit::Finding& finding) {
  const std::size_t size = finding.test.size();
  const auto cell = [](const auto& value) { return value_cell(value); };
  std::vector<FindingView::Row> rows;
  for (std::size_t row = 0; row < size && rows.size() < most_shown_rows; ++row) {
    const bool is_wrong = std::ranges::binary_search(finding.wrong_rows, row);
    if (size > most_shown_rows && !is_wrong) continue;
    rows.push_back({row, finding.expected.empty() ? "" : cell(finding.expected[row]),
                    finding.got.empty() ? "" : std::visit(cell, finding.got[row]), is_wrong});
  }
  return rows;
}

/// A long list as its first entries and its length.
Json abridged(const Json& list) {
  constexpr std::size_t kept = 3;
  if (!list.is_array()) return list;
  Json start = Json::array();
  for (std::size_t i = 0; i < std::min(kept, list.size()); ++i) start.push_back(abridged(list[i]));
  if (list.size() > kept) start.push_back(fmt::format("... {} in all", list.size()));
  return start;
}

std::string shown_request(Json request) {
  if (auto whole = json_text(request); whole.size() <= longest_shown_request) return whole;
  for (const auto& field : request.items()) {
    field.value() = abridged(field.value());
  }
  return json_text(request);
}

std::string sizes_checked(const audit::Extent& largest) {
  const std::string classes =
      largest.classes == 0 ? "" : ", " + counted(largest.classes, "class", "classes");
  return fmt::format(" Checked up to {}, {}{} and {}.", counted(largest.rows, "row", "rows"),
                     counted(largest.queries, "query", "queries"), classes,
                     counted(largest.features, "feature", "features"));
}

}  // namespace

FindingView view_of(const audit::Finding& finding, const audit::Report& report) {
  if (finding.at_start) return {"The valuator answered no request", {}, {}};
  const audit::Case& test = finding.test;
  FindingView view{
      fmt::format("{} in {}, shown on {} and {}", name_of(finding.kind),
                  counted(finding.cases, "case", "cases"), counted(test.size(), "row", "rows"),
                  counted(test.queries.size(), "query", "queries")),
      shown_request(request_json(test, finding.id)), value_rows(finding)};
  if (test.earlier) {
    view.earlier = shown_request(request_json(*test.earlier, std::max(0L, finding.id - 1)));
  }
  if (!finding.own_weights.empty() && test.size() <= most_shown_rows) {
    const auto weights = json_text(own_weights_json(finding));
    if (weights.size() <= longest_shown_request) view.own_weights = weights;
  }
  if (!finding.utilities.empty()) {
    const Json list = audit::figures_json(finding.utilities);
    const std::string whole = json_text(list);
    view.utilities = whole.size() <= longest_shown_request ? whole : json_text(abridged(list));
  }
  if (const std::size_t wrong = finding.wrong_rows.size(); wrong > most_shown_rows) {
    view.more = fmt::format("{} rows are wrong in all.", wrong);
  }
  if (finding.saved) {
    view.replay = "shapcert replay " + shell_word(*finding.saved) + command_suffix(report);
  }
  return view;
}

std::vector<MeasureRow> measure_rows(const audit::Report& report) {
  if (!report.approximation) return {};
  const auto cell = [](std::optional<double> x) { return x ? fmt::format("{:.3g}", *x) : "-"; };
  std::vector<MeasureRow> table;
  for (const auto& [rows, cases, worst] : *report.approximation) {
    table.push_back({rows, cases, cell(worst.max_error), cell(worst.rms_error), cell(worst.tau),
                     cell(worst.overlap)});
  }
  return table;
}

std::string invocation_of(const audit::Report& report) {
  return "shapcert audit" + shell_words(report.arguments()) + command_suffix(report);
}

std::string summary_of(const audit::Report& report) {
  std::string summary =
      fmt::format("{}: {} passed, {} failed, {} skipped.", counted(report.cases, "case", "cases"),
                  report.checked() - report.failed, report.failed, report.skipped);
  if (report.baseline) {
    summary += fmt::format(
        " Of the baseline's failures, {} still fail and count as skipped, and {} are mended.",
        report.baseline->known, report.baseline->mended.size());
  }
  if (report.checked() == 0) return summary + " Nothing was checked: skip fewer cases.";
  if (!report.failures.empty() && report.failures[0].at_start) {
    return "The valuator answered no request, so no value was checked.";
  }
  summary += sizes_checked(report.largest_checked);
  for (const auto& [tag, reason] : report.out_of_reach) {
    summary += fmt::format(" Out of reach: {}, as {}.", tag, reason);
  }
  if (const auto& worst = report.certificates) {
    summary +=
        fmt::format(" The worst error is {:.3g} of its bound, and the widest bound is {:.3g}.",
                    worst->worst_ratio, worst->widest_bound);
  }
  return summary;
}

std::vector<std::string> notes_of(const audit::Report& report) {
  std::vector<std::string> notes{report.tolerance};
  notes.insert(notes.end(), report.notes.begin(), report.notes.end());
  if (report.own_weights > 0) {
    notes.push_back(fmt::format("The valuator's own weights were taken on trust in {}.",
                                counted(report.own_weights, "case", "cases")));
  }
  if (report.baseline && !report.baseline->mended.empty()) {
    notes.push_back(
        fmt::format("Mended since the baseline: {}. Make a new one, so that they stay mended.",
                    fmt::join(report.baseline->mended, ", ")));
  }
  const bool has_known_failures = report.baseline && report.baseline->known > 0;
  if (report.failures.size() + has_known_failures > 1) {
    notes.emplace_back("Each diagnosis leaves aside the cases of the other failures.");
  }
  if (report.verdict == audit::Verdict::pass) {
    notes.emplace_back("A pass covers these cases, and no others.");
  }
  return notes;
}

std::vector<audit::SkipTally> shown_skips(const audit::Report& report) {
  auto skips = report.skips;
  if (skips.size() <= most_shown_skips) return skips;
  skips.resize(most_shown_skips);
  std::size_t unlisted = report.skipped;
  for (const auto& skip : skips) unlisted -= skip.cases;
  skips.push_back({"other reasons", unlisted});
  return skips;
}

}  // namespace shapcert::reports
