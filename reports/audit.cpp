#include "reports/audit.hpp"

#include <nlohmann/json.hpp>

#include "games/text.hpp"
#include "reports/audit_view.hpp"
#include "reports/junit.hpp"
#include "reports/page.hpp"
#include "reports/provenance.hpp"

namespace shapcert::reports {
namespace {

std::string audit_cell(const Json& json) {
  return json.is_string() ? json.get<std::string>() : json.dump();
}

/// Later lines keep the indentation of the first.
std::string labelled_lines(std::string_view label, const Json& text) {
  if (text.is_null()) return "";
  std::string lines = fmt::format("  {:<11}", label);
  const std::string body = audit_cell(text);
  for (const char c : body.substr(0, body.find_last_not_of('\n') + 1)) {
    lines += c == '\n' ? "\n" + std::string(13, ' ') : std::string(1, c);
  }
  return lines + '\n';
}

std::string audit_failure_text(const Json& failure) {
  std::string text = audit_cell(failure.at("title")) + '\n' +
                     labelled_lines("fault", failure.at("message")) +
                     labelled_lines("diagnosis", failure.at("diagnosis")) +
                     labelled_lines("request", failure.at("request")) +
                     labelled_lines("weights", failure.at("own_weights"));
  std::size_t width = 5;
  for (const auto& row : failure.at("rows")) {
    width = std::max(width, audit_cell(row.at("expected")).size());
  }
  std::string table = fmt::format("{:>4}  {:<{}}  got", "row", "exact", width);
  for (const auto& row : failure.at("rows")) {
    table += fmt::format("\n{:>4}  {:<{}}  {}{}", audit_cell(row.at("row")),
                         audit_cell(row.at("expected")), width, audit_cell(row.at("got")),
                         row.at("wrong") == true ? "  <- wrong" : "");
  }
  if (failure.at("has_rows") == true) text += labelled_lines("values", table);
  return text + labelled_lines("", failure.at("more")) +
         labelled_lines("stderr", failure.at("stderr")) +
         labelled_lines("replay", failure.at("replay"));
}

/// The first column is set to the left, and the others to the right.
std::string audit_table(const Json& rows, const std::vector<std::string>& keys) {
  if (rows.empty()) return "";
  const auto line = [&](const auto& cell_of) {
    std::string text = fmt::format("{:<16}", cell_of(keys[0]));
    for (std::size_t i = 1; i < keys.size(); ++i) {
      text += fmt::format("  {:>{}}", cell_of(keys[i]), keys[i].size());
    }
    return text + '\n';
  };
  std::string table = "\n" + line([](const std::string& key) { return key; });
  for (const auto& row : rows) {
    table += line([&](const std::string& key) { return audit_cell(row.at(key)); });
  }
  return table;
}

std::string audit_skips_text(const Json& view) {
  std::string text;
  for (const auto& skip : view.at("skips")) {
    text += fmt::format("skipped {}: {}\n", audit_cell(skip.at("cases")),
                        audit_cell(skip.at("reason")));
  }
  return text;
}

std::string audit_measures_text(const Json& view) {
  return audit_table(view.at("measures"),
                     {"rows", "cases", "max_error", "rms_error", "kendall_tau", "top_overlap"});
}

}  // namespace

std::string audit_text(const Json& report) {
  const Json view = audit_view(report);
  std::string text = audit_cell(view.at("invocation")) + '\n' +
                     audit_table(view.at("tags"), {"tag", "passed", "failed", "skipped"}) +
                     audit_skips_text(view) + audit_measures_text(view);
  for (const auto& failure : view.at("failures")) text += '\n' + audit_failure_text(failure);
  text += '\n';
  for (const auto& note : view.at("notes")) text += audit_cell(note) + '\n';
  if (report.contains("version")) {
    text += fmt::format("Seed {}; {}\n", audit_cell(view.at("seed")), provenance_line(report));
  }
  return printable(fmt::format("{}{}: {}\n", text, audit_cell(view.at("verdict")),
                               audit_cell(view.at("summary"))));
}

std::string audit_junit(const Json& report) {
  using Outcome = TestCase::Outcome;
  const Json view = audit_view(report);
  std::vector<TestCase> cases;
  for (const auto& failure : view.at("failures")) {
    cases.push_back({"audit.failures", failure.at("kind"), Outcome::failure, failure.at("message"),
                     audit_failure_text(failure)});
  }
  if (view.at("verdict") == "undecided") {
    cases.push_back({"audit", "verdict", Outcome::error, view.at("summary")});
  }
  for (const auto& tag : view.at("tags")) {
    const auto counts = fmt::format("{} passed, {} failed, {} skipped", tag.at("passed").dump(),
                                    tag.at("failed").dump(), tag.at("skipped").dump());
    const Outcome outcome = tag.at("failed") != 0   ? Outcome::failure
                            : tag.at("passed") != 0 ? Outcome::passed
                                                    : Outcome::skipped;
    cases.push_back({"audit.cases", tag.at("tag"), outcome, counts,
                     counts + "; drawn to expose " + audit_cell(tag.at("fault"))});
  }
  Json properties{{"invocation", view.at("invocation")}};
  for (const char* key : {"format", "verdict", "seed", "cases", "skipped", "tolerance",
                          "approximation", "version", "commit", "libraries"}) {
    if (report.contains(key)) properties[key] = report[key];
  }
  return junit_xml("shapcert audit", properties, cases);
}

std::string audit_html(const Json& report) {
  Json view = audit_view(report);
  view["provenance"] = provenance_line(report);
  return render_page("Audit of a valuator", "audit.html", view);
}

}  // namespace shapcert::reports
