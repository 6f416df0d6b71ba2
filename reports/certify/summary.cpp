#include "reports/certify/summary.hpp"

#include <algorithm>
#include <optional>

#include "base/text.hpp"
#include "reports/certify/proof_view.hpp"

namespace shapcert::reports {
namespace {

using checker::ClaimRecord;
using checker::ErratumKind;
using checker::NumberedStatement;
using checker::Verdict;

std::string standing_words(const NumberedStatement& statement, const ClaimRecord* failing) {
  if (failing != nullptr) {
    return fmt::format("in doubt: the check {} is {}", failing->claim.id,
                       name_of(failing->verdict));
  }
  using Form = NumberedStatement::Form;
  if (statement.form == Form::unseen) return "not assessed: it is absent from our source";
  const bool fails = statement.form == Form::corrected || statement.form == Form::corrected_part;
  const std::string as_read = fails ? "fails as it reads; " : "";
  if (statement.proof.checked) {
    const bool is_whole = !fails && statement.form != Form::ours && statement.form != Form::in_part;
    return (is_whole ? "stands: " : as_read) + standing_of(statement);
  }
  const char* const subject = fails                          ? "the correction "
                              : statement.form == Form::ours ? "our own statement "
                                                             : "";
  return fmt::format("{}{}stands as far as tested; {}", as_read, subject, standing_of(statement));
}

std::optional<StatementOutcome> outcome_of(const checker::Report& report,
                                           const NumberedStatement& statement) {
  const ClaimRecord* main = nullptr;
  const ClaimRecord* failing = nullptr;
  for (const auto& record : report.claims) {
    const std::string& id = record.claim.id;
    if (id == statement.claim) main = &record;
    const bool bears_on_it = id == statement.claim || id.starts_with(statement.claim + "/");
    if (bears_on_it && failing == nullptr && !is_pass(record.standing())) failing = &record;
  }
  if (main == nullptr) return std::nullopt;
  return StatementOutcome{
      &statement, (failing != nullptr ? failing : main)->standing(),
      standing_words(statement, failing),
      fmt::format("{}{}", evidence_words(*main),
                  main->claim.evidence == checker::Evidence::sampled && main->cases > 1
                      ? fmt::format(" ({}, with any listed ones)", main->cases)
                      : "")};
}

std::string outcomes_text(const checker::Report& report, Rank rank) {
  std::string text;
  for (const auto& outcome : outcomes_of(report)) {
    if (outcome.rank() != rank) continue;
    const auto& statement = *outcome.statement;
    text +=
        fmt::format("  {}, {}{} {}\n", statement.paper, statement.name,
                    statement.form == NumberedStatement::Form::ours ? ":" : "", outcome.standing);
    text += set_in("The C++ is " + outcome.checks + ".");
    if (rank == Rank::answer) text += set_in(statement.outside);
  }
  return text.empty() ? "" : fmt::format("\n{}\n{}", title_of(rank), text);
}

}  // namespace

std::string title_of(Rank rank) {
  switch (rank) {
    case Rank::theorem: return "The theorems";
    case Rank::answer: return "Lyu's open question: how hard is a fine approximation?";
    case Rank::other: break;
  }
  return "The other numbered statements, and our own results";
}

Rank StatementOutcome::rank() const {
  if (statement->name.starts_with("Theorem")) return Rank::theorem;
  return statement->claim.starts_with("lyu/open-question/") ? Rank::answer : Rank::other;
}

std::vector<StatementOutcome> outcomes_of(const checker::Report& report) {
  std::vector<StatementOutcome> outcomes;
  for (const auto& statement : report.statements) {
    if (auto outcome = outcome_of(report, statement)) outcomes.push_back(std::move(*outcome));
  }
  return outcomes;
}

std::vector<ErratumGroup> errata_of(const checker::Report& report) {
  ErratumGroup errors{"Errors", "Each is false on the fairest reading that we found.", {}};
  ErratumGroup gaps{"Gaps", "Each is true once an unstated hypothesis is added.", {}};
  ErratumGroup ungraded{"Errata", "The release that made this report did not grade them.", {}};
  for (const auto& record : report.claims) {
    if (record.verdict != Verdict::erratum || !record.erratum) continue;
    const auto kind = record.erratum->kind;
    (!kind ? ungraded : kind == ErratumKind::error ? errors : gaps).claims.push_back(&record);
  }
  std::vector<ErratumGroup> groups{errors, gaps, ungraded};
  std::erase_if(groups, [](const ErratumGroup& group) { return group.claims.empty(); });
  return groups;
}

std::string summary_text(const checker::Report& report) {
  std::string text = outcomes_text(report, Rank::theorem) + outcomes_text(report, Rank::answer);
  for (const auto& group : errata_of(report)) {
    text += fmt::format("\n{}. {}\n", group.title, group.meaning);
    for (const ClaimRecord* record : group.claims) {
      if (!record->erratum) continue;
      const auto& erratum = *record->erratum;
      text += fmt::format("  {} ({})\n", erratum.label, record->claim.id);
      text +=
          set_in(fmt::format("Printed: {} Right: {}{}{}", erratum.printed, record->claim.statement,
                             erratum.affects.empty() ? "" : " ", erratum.affects));
    }
  }
  return text;
}

}  // namespace shapcert::reports
