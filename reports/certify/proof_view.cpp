#include "reports/certify/proof_view.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/text.hpp"

namespace shapcert::reports {
namespace {

using checker::NumberedStatement;
using Record = checker::Recheck::Record;

constexpr const char* proved_for_every_size = "proved for every size";

}  // namespace

std::string set_in(std::string_view text) {
  constexpr std::size_t width = 96;
  std::string lines;
  while (!text.empty()) {
    const std::size_t end = text.size() <= width ? text.size() : text.rfind(' ', width);
    lines += fmt::format("    {}\n", text.substr(0, end));
    text.remove_prefix(end < text.size() ? end + 1 : text.size());
  }
  return lines;
}

std::string evidence_words(const checker::ClaimRecord& record) {
  switch (record.claim.evidence) {
    case checker::Evidence::proved: return "expanded as an identity of polynomials";
    case checker::Evidence::sampled:
      return record.cases == 1 ? "tested on one case" : "tested on random cases";
    case checker::Evidence::exhaustive: break;
  }
  // A run that stopped early has not been through them all.
  if (!is_pass(record.verdict)) return "tried on listed cases";
  if (record.claim.up_to > 0)
    return fmt::format("checked exhaustively up to N = {}", record.claim.up_to);
  if (record.cases == 1) return "checked on its one case";
  return fmt::format("checked exhaustively on {} listed cases", record.cases);
}

std::string proof_words(const checker::Listing& claim) {
  if (!claim.proof || !claim.proof->checked) return "";
  return claim.proof->part.empty() ? proved_for_every_size : "proved in part";
}

std::string standing_of(const NumberedStatement& statement) {
  if (statement.proof.theorems.empty()) return "no theorem";
  if (!statement.proof.checked) return "proof not rechecked";
  switch (statement.form) {
    case NumberedStatement::Form::but_for_time:
      return fmt::format("{}, but for its running time", proved_for_every_size);
    case NumberedStatement::Form::reduction:
      return fmt::format("its reduction is {}; the hardness rests on what is cited",
                         proved_for_every_size);
    case NumberedStatement::Form::corrected:
      return fmt::format("as corrected, {}", proved_for_every_size);
    case NumberedStatement::Form::ours:
      return fmt::format("our own statement is {}", proved_for_every_size);
    case NumberedStatement::Form::in_part: return "proved in part";
    case NumberedStatement::Form::corrected_part: return "a weaker form of one part is proved";
    case NumberedStatement::Form::unseen:
    case NumberedStatement::Form::as_printed: break;
  }
  return proved_for_every_size;
}

std::string recheck_line(const checker::Report& report) {
  const auto recheck = report.recheck.value_or(checker::Recheck());
  switch (recheck.record) {
    case Record::none: return "The proofs were not rechecked; run scripts/prove to do so with Coq.";
    case Record::stale:
      return "The proofs were not rechecked: the record is of other sources than this program's; "
             "run scripts/prove.";
    case Record::matches: break;
  }
  const auto lacking = std::ranges::count_if(report.statements, [](const auto& statement) {
    return !statement.proof.theorems.empty() && !statement.proof.checked;
  });
  if (lacking == 0) return fmt::format("The proofs were rechecked by Coq {}.", recheck.coq);
  return fmt::format("The record of Coq {} lacks the proofs of {} statements; run scripts/prove.",
                     recheck.coq, lacking);
}

std::string statements_text(const checker::Report& report) {
  if (!report.recheck || report.recheck->record != Record::matches) return "";
  std::string text;
  for (const auto& statement : report.statements) {
    const auto& theorems = statement.proof.theorems;
    text += fmt::format("  {}, {}: {}\n", statement.paper, statement.name, standing_of(statement));
    if (theorems.empty()) text += set_in(statement.outside);
    if (!statement.proof.checked) continue;
    text += set_in(fmt::format("{} ({})", statement.states, fmt::join(theorems, ", ")));
    if (!statement.outside.empty()) text += set_in("Outside the proof: " + statement.outside);
  }
  if (!text.empty()) text = "\nThe numbered statements, in Coq\n" + text;
  const auto foundations = foundations_of(report);
  if (!foundations.empty()) text += "\nWhat the proofs rest on\n";
  for (const auto& sentence : foundations) text += set_in(sentence);
  return text;
}

std::vector<std::string> foundations_of(const checker::Report& report) {
  const auto recheck = report.recheck.value_or(checker::Recheck());
  if (recheck.record != Record::matches || recheck.statements.empty()) return {};
  return {
      fmt::format("The files of statements have the SHA-256 digest {}.", recheck.statements),
      recheck.axioms.empty()
          ? "No theorem rests on an axiom."
          : fmt::format("The theorems about real numbers are {}. Between them they rest on "
                        "these axioms of Coq's standard library: {}. All other theorems use no "
                        "axiom.",
                        fmt::join(recheck.real_theorems, ", "), fmt::join(recheck.axioms, ", "))};
}

std::string tests_of(const checker::Report& report, const checker::UnprovedBound& bound) {
  std::vector<std::string> tests = bound.claims;
  for (auto& id : tests) {
    const auto record = std::ranges::find_if(
        report.claims, [&](const checker::ClaimRecord& found) { return found.claim.id == id; });
    if (record == report.claims.end()) {
      id += " (not run)";
    } else if (!is_pass(record->standing())) {
      id += fmt::format(" ({})", name_of(record->verdict));
    }
  }
  return fmt::format("{}", fmt::join(tests, ", "));
}

std::string unproved_bounds_text(const checker::Report& report) {
  if (report.bounds.empty()) return "";
  std::string text =
      fmt::format("\n{}\n{}", unproved_bounds_title, set_in(unproved_bounds_meaning));
  for (const auto& bound : report.bounds)
    text += fmt::format("  {}\n{}", bound.name, set_in(tests_of(report, bound)));
  return text;
}

}  // namespace shapcert::reports
