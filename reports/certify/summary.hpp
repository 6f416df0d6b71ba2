#pragma once

#include <string>
#include <vector>

#include "properties/checker/report.hpp"

/// What a referee reads first: the theorems, then the errors, then the gaps.
namespace shapcert::reports {

/// The parts of a report that list statements, in their order.
enum class Rank { theorem, answer, other };
std::string title_of(Rank rank);

/// A numbered statement with what this run found of it.
struct StatementOutcome {
  const checker::NumberedStatement* statement;
  checker::Verdict verdict;  ///< The worst of its claims', but an erratum only if it is one itself.
  std::string standing;
  std::string checks;  ///< What the C++ checks amount to.

  [[nodiscard]] Rank rank() const;
};
/// For the statements whose main claim is in the report, to which they refer.
std::vector<StatementOutcome> outcomes_of(const checker::Report& report);

struct ErratumGroup {
  std::string title;
  std::string meaning;
  std::vector<const checker::ClaimRecord*> claims;
};
/// The confirmed errata by kind, without empty groups.
std::vector<ErratumGroup> errata_of(const checker::Report& report);

std::string summary_text(const checker::Report& report);

}  // namespace shapcert::reports
