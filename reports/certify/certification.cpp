#include "reports/certify/certification.hpp"

#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include <algorithm>
#include "base/text.hpp"
#include "reports/certify/proof_view.hpp"
#include "reports/certify/summary.hpp"
#include "reports/certify/view.hpp"
#include "reports/common/junit.hpp"
#include "reports/common/page.hpp"
#include "reports/common/provenance.hpp"

namespace shapcert::reports {
namespace {

using checker::ClaimRecord;

std::string strength_of(const ClaimRecord& record) {
  const std::string proof = proof_words(record.claim);
  return (proof.empty() ? "" : proof + "; ") + evidence_words(record);
}

std::string claim_row(const ClaimRecord& record) {
  return fmt::format(
      "{} {:<37} {:<10}{:>7}{:>7}/{}{:>6}{}  {}\n", is_pass(record.standing()) ? ' ' : '!',
      record.claim.id, name_of(record.verdict), record.cases, record.killed.count,
      record.killed.count + record.survived.count,
      record.real ? std::to_string(record.real->count) : "-",
      record.seconds ? fmt::format("{:>9.2f} s", *record.seconds) : "", strength_of(record));
}

std::string problem_details(const checker::Report& report, const ClaimRecord& record) {
  constexpr std::size_t longest_input = 2000;
  std::string text =
      fmt::format("  Claim:   {}\n  Finding: {}\n", record.claim.statement, record.finding);
  if (record.counterexample) {
    const std::string& input = record.counterexample->json;
    text += fmt::format("  Input:   {}{}\n", input.substr(0, longest_input),
                        input.size() > longest_input ? "..." : "");
  }
  if (!record.saved.empty()) text += fmt::format("  Replay:  {}\n", replay_command(record));
  return text + fmt::format("  Rerun:   {}\n", rerun_command(report, record));
}

TestCase::Outcome outcome_of(checker::Verdict verdict) {
  switch (verdict) {
    case checker::Verdict::holds:
    case checker::Verdict::erratum: return TestCase::Outcome::passed;
    case checker::Verdict::refuted: return TestCase::Outcome::failure;
    case checker::Verdict::undecided: break;
  }
  return TestCase::Outcome::error;
}

/// The killed mutants that are real, or the others, as far as the report tells them apart.
Json killed_names(const ClaimRecord& record, bool real) {
  auto names = record.killed.names;
  std::erase_if(names, [&](const std::string& name) {
    return real != (record.real && std::ranges::count(record.real->names, name) > 0);
  });
  return unless_empty(fmt::format("{}", fmt::join(names, "; ")));
}

Json claim_data(const checker::Report& report, const ClaimRecord& record) {
  Json data{{"id", record.claim.id},
            {"statement", record.claim.statement},
            {"evidence", evidence_words(record)},
            {"source", record.claim.source},
            {"verdict", name_of(record.verdict)},
            {"tone", tone_of(record.standing())},
            {"cases", record.cases},
            {"extent", extent_of(record)},
            {"real_count", record.real ? std::to_string(record.real->count) : "-"},
            {"other_count", record.killed.count - (record.real ? record.real->count : 0)},
            {"real", killed_names(record, true)},
            {"other", killed_names(record, false)},
            {"surviving_mutants", record.survived.names},
            {"finding", record.finding},
            {"rerun", rerun_command(report, record)},
            {"replay", unless_empty(replay_command(record))}};
  if (const auto& proof = record.claim.proof) {
    data["proof"] = {{"words", unless_empty(proof_words(record.claim))},
                     {"theorems", fmt::format("{}", fmt::join(proof->theorems, ", "))},
                     {"part", unless_empty(proof->part)}};
  }
  if (record.counterexample) data["input"] = record.counterexample->json;
  if (const auto& erratum = record.erratum) {
    data["erratum"] = {{"label", erratum->label},
                       {"printed", erratum->printed},
                       {"affects", unless_empty(erratum->affects)},
                       {"input", erratum->counterexample.json}};
  }
  if (const auto& note = record.note) {
    data["reading"] = {
        {"label", note->label}, {"printed", note->printed}, {"affects", note->affects}};
  }
  return data;
}

Json outcome_data(const StatementOutcome& outcome) {
  const auto& statement = *outcome.statement;
  return {{"paper", statement.paper},
          {"name", statement.name},
          {"claim", statement.claim},
          {"standing", outcome.standing},
          {"checks", outcome.checks},
          {"tone", is_pass(outcome.verdict) && !statement.proof.checked ? "warn"
                                                                        : tone_of(outcome.verdict)},
          {"states", statement.states},
          {"outside", unless_empty(statement.outside)},
          {"theorems", unless_empty(fmt::format("{}", fmt::join(statement.proof.theorems, ", ")))}};
}

/// A table of statements. Mustache skips it if it is false.
Json outcomes_data(const checker::Report& report, Rank rank) {
  Json rows = Json::array();
  for (const auto& outcome : outcomes_of(report)) {
    if (outcome.rank() == rank) rows.push_back(outcome_data(outcome));
  }
  if (rows.empty()) return false;
  return {{"title", title_of(rank)}, {"rows", rows}};
}

Json unproved_bounds_data(const checker::Report& report) {
  Json rows = Json::array();
  for (const auto& bound : report.bounds)
    rows.push_back({{"name", bound.name}, {"tests", tests_of(report, bound)}});
  if (rows.empty()) return false;
  return {{"title", unproved_bounds_title}, {"meaning", unproved_bounds_meaning}, {"rows", rows}};
}

}  // namespace

std::string certification_scope(const checker::Recheck& recheck) {
  const char* const checked =
      "Checked: each claim, as far as its evidence goes. An identity of polynomials holds for all\n"
      "inputs, an exhaustive check is every case within its bound, and random cases are seeded.\n";
  const char* const outside =
      recheck.record == checker::Recheck::Record::matches
          ? "A proof is of a statement as mathematics; the C++ code is only tested.\n"
            "Not checked: running times, and NP- and #P-hardness. That Subset-Sum is NP-hard, "
            "that\n"
            "#3SAT is #P-hard, and the model of running time are cited, not proved.\n"
          : "Not checked: finite cases do not establish the statements for all sizes, the "
            "asymptotic\n"
            "running times, or NP- and #P-hardness.\n";
  return fmt::format("{}{}The experiments are rerun by `reproduce`.", checked, outside);
}

std::string certification_text(const checker::Report& report) {
  std::string text = fmt::format("{}\n{}\n{}\n  {:<37} {:<10}{:>7}{:>9}{:>6}  {}\n", run_of(report),
                                 provenance_line(report.provenance), summary_text(report), "claim",
                                 "verdict", "cases", "mutants", "real", "evidence");
  for (const auto& section : sections_of(report)) {
    text += section.title + "\n";
    for (const auto& record : section.claims) text += claim_row(record);
  }
  text += statements_text(report) + unproved_bounds_text(report);
  for (const auto& record : report.claims) {
    if (is_pass(record.standing())) continue;
    text += fmt::format("\n{} is {}\n{}", record.claim.id, name_of(record.verdict),
                        problem_details(report, record));
  }
  return printable(text +
                   fmt::format("\n{}\nStatements, bounds and errata: --html FILE.\n\n{}\n{}\n{}\n",
                               report.scope, recheck_line(report), tally_of(report),
                               headline_of(report)));
}

std::string certification_junit(const checker::Report& report) {
  std::vector<TestCase> cases;
  for (const auto& section : sections_of(report)) {
    for (const auto& record : section.claims) {
      const auto details =
          is_pass(record.standing())
              ? fmt::format("{}, {}: {}\n{}", name_of(record.verdict), strength_of(record),
                            record.claim.statement, extent_of(record))
              : problem_details(report, record);
      cases.push_back({section.title, record.claim.id, outcome_of(record.standing()),
                       record.finding, details, record.seconds.value_or(0)});
    }
  }
  if (cases.empty()) {
    cases.push_back({"shapcert", "certify", outcome_of(report.verdict()), headline_of(report)});
  }
  return junit_xml("shapcert certify", certification_heading_json(report), cases);
}

std::string certification_html(const checker::Report& report) {
  Json sections = Json::array();
  for (const auto& section : sections_of(report)) {
    Json claims = Json::array();
    for (const auto& record : section.claims) claims.push_back(claim_data(report, record));
    sections.push_back({{"title", section.title}, {"claims", claims}});
  }
  Json errata = Json::array();
  for (const auto& group : errata_of(report)) {
    Json claims = Json::array();
    for (const ClaimRecord* record : group.claims) claims.push_back(claim_data(report, *record));
    errata.push_back({{"title", group.title}, {"meaning", group.meaning}, {"claims", claims}});
  }
  Json notes = Json::array();
  Json problems = Json::array();
  for (const auto& record : report.claims) {
    if (record.note && is_pass(record.standing())) notes.push_back(claim_data(report, record));
    if (!is_pass(record.standing())) problems.push_back(claim_data(report, record));
  }
  const Json parts = {{{"outcomes", outcomes_data(report, Rank::theorem)}, {"errata", false}},
                      {{"outcomes", outcomes_data(report, Rank::answer)}, {"errata", errata}},
                      {{"outcomes", outcomes_data(report, Rank::other)}, {"errata", false}}};
  return render_page("shapcert certification report", "certification.html",
                     {{"tone", tone_of(report.verdict())},
                      {"headline", headline_of(report)},
                      {"tally", tally_of(report)},
                      {"run", run_of(report)},
                      {"provenance", provenance_line(report.provenance)},
                      {"scope", report.scope},
                      {"recheck", recheck_line(report)},
                      {"foundations", foundations_of(report)},
                      {"parts", parts},
                      {"bounds", unproved_bounds_data(report)},
                      {"has_problems", !problems.empty()},
                      {"problems", problems},
                      {"sections", sections},
                      {"has_notes", !notes.empty()},
                      {"notes", notes}});
}

std::string listing_text(const std::vector<checker::Listing>& claims) {
  std::string text;
  for (const auto& claim : claims) text += fmt::format("{:<37} {}\n", claim.id, claim.statement);
  return text;
}

std::string replay_text(const checker::Replay& replay) {
  return printable(
      fmt::format("{}{}: {} on this case{}\n", replay.claim,
                  replay.mutant.empty() ? "" : ", with the mutant " + quote(replay.mutant),
                  name_of(replay.verdict), is_pass(replay.verdict) ? "" : ": " + replay.finding));
}

}  // namespace shapcert::reports
