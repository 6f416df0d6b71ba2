#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "properties/checker/report.hpp"

/// The words for how strong a result is. They say "proved" only of what a run has rechecked.
namespace shapcert::reports {

/// In lines for a terminal, set in below a heading.
std::string set_in(std::string_view text);

/// What the cases of a claim amount to.
std::string evidence_words(const checker::ClaimRecord& record);
/// Empty unless the claim has a proof that was rechecked.
std::string proof_words(const checker::Listing& claim);
std::string standing_of(const checker::NumberedStatement& statement);

/// Whether the proofs were rechecked, and if not, how to do so.
std::string recheck_line(const checker::Report& report);
/// Empty unless they were.
std::string statements_text(const checker::Report& report);
/// The digest of the statements, and the axioms, a sentence or two for each. Empty unless a
/// matching record gave them.
std::vector<std::string> foundations_of(const checker::Report& report);

inline constexpr const char* unproved_bounds_title = "Error bounds that have no theorem";
inline constexpr const char* unproved_bounds_meaning =
    "These bounds of the program are certified: argued in docs/theory/, and tested by the claims "
    "named. Coq has checked none of them.";
/// The claims that test a bound. Those that did not pass in this run are marked.
std::string tests_of(const checker::Report& report, const checker::UnprovedBound& bound);
std::string unproved_bounds_text(const checker::Report& report);

}  // namespace shapcert::reports
