#include "reports/certification.hpp"

#include <nlohmann/json.hpp>

#include "games/text.hpp"
#include "reports/certification_view.hpp"
#include "reports/junit.hpp"
#include "reports/page.hpp"

namespace shapcert::reports {
namespace {

std::string field(const Json& object, const char* key) { return object.value(key, std::string()); }

std::string claim_row(const Json& claim) {
  const auto killed = claim.at("mutants").at("killed").get<std::size_t>();
  const auto survived = claim.at("mutants").at("survived").get<std::size_t>();
  const bool problem = claim.at("problem") == true;
  return fmt::format("{} {:<38}{:<11}{:<11}{:>9}{:>7}/{}{}\n", problem ? '!' : ' ',
                     field(claim, "id"), field(claim, "verdict"), field(claim, "evidence"),
                     claim.at("cases").dump(), killed, killed + survived,
                     claim.contains("seconds")
                         ? fmt::format("{:>9.2f} s", claim.at("seconds").get<double>())
                         : "");
}

std::string problem_details(const Json& claim) {
  constexpr std::size_t longest_input = 2000;
  std::string text = fmt::format("  Claim:   {}\n  Finding: {}\n", field(claim, "statement"),
                                 field(claim, "finding"));
  if (const auto input = field(claim, "input"); !input.empty()) {
    text += fmt::format("  Input:   {}{}\n", input.substr(0, longest_input),
                        input.size() > longest_input ? "..." : "");
  }
  if (claim.contains("replay")) text += fmt::format("  Replay:  {}\n", field(claim, "replay"));
  return text + fmt::format("  Rerun:   {}\n", field(claim, "rerun"));
}

}  // namespace

std::string certification_scope() {
  return "Checked: each claim, as far as its evidence goes. \"proved\" is a polynomial identity,\n"
         "\"exhaustive\" is every case within a stated bound, and \"sampled\" is seeded cases.\n"
         "Not checked: finite cases do not prove the statements for all sizes, the asymptotic\n"
         "running times, or NP- and #P-hardness. The experiments are rerun by `reproduce`.";
}

std::string certification_text(const Json& report) {
  const Json view = certification_view(report);
  std::string text =
      fmt::format("{}\n{}\n\n  {:<38}{:<11}{:<11}{:>9}{:>9}\n", field(view, "run"),
                  field(view, "provenance"), "claim", "verdict", "evidence", "cases", "mutants");
  for (const auto& section : view.at("sections")) {
    text += field(section, "title") + "\n";
    for (const auto& claim : section.at("claims")) text += claim_row(claim);
  }
  for (const auto& claim : view.at("problems")) {
    text += fmt::format("\n{} is {}\n{}", field(claim, "id"), field(claim, "verdict"),
                        problem_details(claim));
  }
  return printable(
      text + fmt::format("\n{}\nStatements, bounds and errata: --html FILE.\n\n{}\n{}\n",
                         certification_scope(), field(view, "tally"), field(view, "headline")));
}

std::string certification_junit(const Json& report) {
  using Outcome = TestCase::Outcome;
  const Json view = certification_view(report);
  std::vector<TestCase> cases;
  for (const auto& section : view.at("sections")) {
    for (const auto& claim : section.at("claims")) {
      const bool problem = claim.at("problem") == true;
      const Outcome bad = claim.at("tone") == "bad" ? Outcome::failure : Outcome::error;
      const auto details =
          fmt::format("{}, {}: {}\n{}", field(claim, "verdict"), field(claim, "evidence"),
                      field(claim, "statement"), field(claim, "extent"));
      cases.push_back({field(section, "title"), field(claim, "id"), problem ? bad : Outcome::passed,
                       field(claim, "finding"), problem ? problem_details(claim) : details,
                       claim.value("seconds", 0.0)});
    }
  }
  if (cases.empty())
    cases.push_back({"shapcert", "certify", Outcome::error, field(view, "headline")});
  Json properties = report;
  properties.erase("claims");
  return junit_xml("shapcert certify", properties, cases);
}

std::string certification_html(const Json& report) {
  Json view = certification_view(report);
  view["scope"] = certification_scope();
  return render_page("shapcert certification report", "certification.html", view);
}

}  // namespace shapcert::reports
