#pragma once

#include <string>
#include <vector>

#include "properties/checker/report.hpp"

/// A certification in the words and the order that its text, JUnit and HTML forms share.
namespace shapcert::reports {

struct ClaimSection {
  std::string title;
  std::vector<checker::ClaimRecord> claims;
};
/// Those that have a claim.
std::vector<ClaimSection> sections_of(const checker::Report& report);

std::string headline_of(const checker::Report& report);
std::string tally_of(const checker::Report& report);
/// Its profile, seed, selection and shard.
std::string run_of(const checker::Report& report);

/// The claim's regimes, with the cases of each.
std::string extent_of(const checker::ClaimRecord& record);
std::string rerun_command(const checker::Report& report, const checker::ClaimRecord& record);
/// Empty if no counterexample was saved.
std::string replay_command(const checker::ClaimRecord& record);

}  // namespace shapcert::reports
