#pragma once

#include "properties/checker/run.hpp"

/// Claims and their results as the JSON of docs/formats.md.
namespace shapcert::checker {

/// What --list shows: a claim before it is run.
Json listing_json(const Claim& claim);
Json result_json(const Claim& claim, const ClaimResult& result);

/// Sets a report's `verdict` from its claims: "refuted" if one is or a mutant survived, else
/// "undecided" if one is or there are none, else "holds".
void set_overall_verdict(Json& report);

/// Parses a stored report, and checks the fields that its verdict and its pages rest on.
Json read_report(const std::string& text);

/// The report of a whole run, from one report for each of its shards in any order.
Json merge_reports(const std::vector<Json>& shards);

/// A case that `replay` reruns.
struct SavedCase {
  std::string claim;
  Input input;
  std::string mutant = {};
};
Json saved_case_json(const SavedCase& saved, const std::string& finding);
SavedCase read_saved_case(const games::JsonNode& root);

/// Whether the claim's own cases include some of this shape. Its check may assume so.
bool is_in_domain(const Claim& claim, const Input& input);

}  // namespace shapcert::checker
