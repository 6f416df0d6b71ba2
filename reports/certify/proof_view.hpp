#pragma once

#include <string>

#include <string_view>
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

}  // namespace shapcert::reports
