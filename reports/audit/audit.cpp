#include "reports/audit/audit.hpp"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "audit/records.hpp"
#include "base/text.hpp"
#include "reports/audit/view.hpp"
#include "reports/common/junit.hpp"
#include "reports/common/page.hpp"

namespace shapcert::reports {
namespace {

/// Later lines keep the indentation of the first.
std::string labelled_lines(std::string_view label, const std::optional<std::string>& body) {
  if (!body) return "";
  std::string lines = fmt::format("  {:<11}", label);
  for (const char c : body->substr(0, body->find_last_not_of('\n') + 1)) {
    lines += c == '\n' ? "\n" + std::string(13, ' ') : std::string(1, c);
  }
  return lines + '\n';
}

std::optional<std::string> values_table(const std::vector<FindingView::Row>& rows) {
  if (rows.empty()) return std::nullopt;
  std::size_t width = 5;
  for (const auto& row : rows) width = std::max(width, row.expected.size());
  std::string table = fmt::format("{:>4}  {:<{}}  got", "row", "exact", width);
  for (const auto& row : rows) {
    table += fmt::format("\n{:>4}  {:<{}}  {}{}", row.row, row.expected, width, row.got,
                         row.wrong ? "  <- wrong" : "");
  }
  return table;
}

std::string finding_text(const audit::Finding& finding, const audit::Report& report) {
  const FindingView view = view_of(finding, report);
  return view.title + '\n' + labelled_lines("fault", finding.message) +
         labelled_lines("diagnosis", finding.diagnosis) +
         labelled_lines("before it", view.earlier) + labelled_lines("request", view.request) +
         labelled_lines("weights", view.own_weights) + labelled_lines("utilities", view.utilities) +
         labelled_lines("values", values_table(view.rows)) + labelled_lines("", view.more) +
         labelled_lines("stderr", finding.log) + labelled_lines("replay", view.replay);
}

std::string tags_table(const audit::Report& report) {
  if (report.tags.empty()) return "";
  constexpr std::string_view line = "{:<16}  {:>6}  {:>6}  {:>7}\n";
  std::string table = '\n' + fmt::format(line, "tag", "passed", "failed", "skipped");
  for (const auto& tally : report.tags) {
    table += fmt::format(line, tally.tag, tally.passed, tally.failed, tally.skipped);
  }
  return table;
}

std::string measures_table(const audit::Report& report) {
  const auto rows = measure_rows(report);
  if (rows.empty()) return "";
  constexpr std::string_view line = "{:<16}  {:>5}  {:>9}  {:>9}  {:>11}  {:>11}\n";
  std::string table = '\n' + fmt::format(line, "rows", "cases", "max_error", "rms_error",
                                         "kendall_tau", "top_overlap");
  for (const auto& row : rows) {
    table +=
        fmt::format(line, row.rows, row.cases, row.max_error, row.rms_error, row.tau, row.overlap);
  }
  return table;
}

TestCase::Outcome outcome_of_tag(audit::Verdict verdict) {
  switch (verdict) {
    case audit::Verdict::pass: return TestCase::Outcome::passed;
    case audit::Verdict::fail: return TestCase::Outcome::failure;
    case audit::Verdict::undecided: break;
  }
  return TestCase::Outcome::skipped;
}

const char* tone_of_audit(audit::Verdict verdict) {
  switch (verdict) {
    case audit::Verdict::pass: return "good";
    case audit::Verdict::fail: return "bad";
    case audit::Verdict::undecided: break;
  }
  return "warn";
}

Json finding_data(const audit::Finding& finding, const audit::Report& report) {
  const auto section = [](const std::optional<std::string>& text) {
    return text ? Json(*text) : Json();
  };
  const FindingView view = view_of(finding, report);
  Json rows = Json::array();
  for (const auto& row : view.rows) {
    rows.push_back(
        {{"row", row.row}, {"expected", row.expected}, {"got", row.got}, {"wrong", row.wrong}});
  }
  return {{"title", view.title},
          {"message", finding.message},
          {"diagnosis", section(finding.diagnosis)},
          {"earlier", section(view.earlier)},
          {"request", section(view.request)},
          {"utilities", section(view.utilities)},
          {"own_weights", section(view.own_weights)},
          {"has_rows", !rows.empty()},
          {"rows", rows},
          {"more", section(view.more)},
          {"stderr", section(finding.log)},
          {"replay", section(view.replay)}};
}

}  // namespace

std::string audit_text(const audit::Report& report, const std::optional<Provenance>& provenance) {
  std::string text = invocation_of(report) + '\n' + tags_table(report);
  for (const auto& skip : shown_skips(report)) {
    text += fmt::format("skipped {}: {}\n", skip.cases, skip.reason);
  }
  text += measures_table(report);
  for (const auto& finding : report.failures) text += '\n' + finding_text(finding, report);
  text += '\n';
  for (const auto& note : notes_of(report)) text += note + '\n';
  if (provenance) text += fmt::format("Seed {}; {}\n", report.seed, provenance_line(*provenance));
  return printable(fmt::format("{}{}: {}\n", text, name_of(report.verdict), summary_of(report)));
}

std::string audit_junit(const audit::Report& report, const Provenance& provenance) {
  std::vector<TestCase> cases;
  cases.reserve(report.failures.size() + report.tags.size() + 1);
  std::map<std::string, std::size_t> namesakes;
  for (const auto& finding : report.failures) {
    std::string name(name_of(finding.kind));
    if (const std::size_t count = ++namesakes[name]; count > 1) name += fmt::format(" {}", count);
    cases.push_back({"audit.failures", name, TestCase::Outcome::failure, finding.message,
                     finding_text(finding, report)});
  }
  if (report.verdict == audit::Verdict::undecided) {
    cases.push_back({"audit", "verdict", TestCase::Outcome::error, summary_of(report)});
  }
  for (const auto& tally : report.tags) {
    const auto counts =
        fmt::format("{} passed, {} failed, {} skipped", tally.passed, tally.failed, tally.skipped);
    cases.push_back({"audit.cases", std::string(tally.tag), outcome_of_tag(tally.verdict()), counts,
                     fmt::format("{}; drawn to expose {}", counts, tally.fault)});
  }
  Json properties{{"invocation", invocation_of(report)},
                  {"format", 1},
                  {"verdict", name_of(report.verdict)},
                  {"seed", report.seed},
                  {"cases", report.cases},
                  {"skipped", report.skipped},
                  {"tolerance", report.tolerance}};
  if (report.approximation) properties["approximation"] = approximation_json(*report.approximation);
  add_provenance(properties, provenance);
  return junit_xml("shapcert audit", properties, cases);
}

std::string audit_html(const audit::Report& report, const Provenance& provenance) {
  Json failures = Json::array();
  for (const auto& finding : report.failures) failures.push_back(finding_data(finding, report));
  Json measures = Json::array();
  for (const auto& row : measure_rows(report)) {
    measures.push_back({{"rows", row.rows},
                        {"cases", row.cases},
                        {"max_error", row.max_error},
                        {"rms_error", row.rms_error},
                        {"kendall_tau", row.tau},
                        {"top_overlap", row.overlap}});
  }
  Json tags = Json::array();
  for (const auto& tally : report.tags) {
    tags.push_back({{"tag", tally.tag},
                    {"fault", tally.fault},
                    {"passed", tally.passed},
                    {"failed", tally.failed},
                    {"skipped", tally.skipped},
                    {"any_failed", tally.failed > 0}});
  }
  Json skips = Json::array();
  for (const auto& skip : shown_skips(report)) {
    skips.push_back({{"reason", skip.reason}, {"cases", skip.cases}});
  }
  return render_page("Audit of a valuator", "audit.html",
                     {{"verdict", name_of(report.verdict)},
                      {"tone", tone_of_audit(report.verdict)},
                      {"summary", summary_of(report)},
                      {"invocation", invocation_of(report)},
                      {"failures", failures},
                      {"has_measures", !measures.empty()},
                      {"measures", measures},
                      {"tags", tags},
                      {"has_skips", !skips.empty()},
                      {"skips", skips},
                      {"notes", notes_of(report)},
                      {"seed", report.seed},
                      {"provenance", provenance_line(provenance)}});
}

Json audit_json(const audit::Report& report, const Provenance& provenance) {
  Json json = report_json(report);
  add_provenance(json, provenance);
  return json;
}

}  // namespace shapcert::reports
