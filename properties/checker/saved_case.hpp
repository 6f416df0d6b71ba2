#pragma once

#include "properties/checker/claim.hpp"
#include "properties/checker/report.hpp"

namespace shapcert::checker {

/// A case that `replay` reruns (schemas/counterexample.schema.json).
struct SavedCase {
  std::string claim;
  Input input;
  std::string mutant = {};
};
Json saved_case_json(const SavedCase& saved, const std::string& finding);
SavedCase read_saved_case(const JsonNode& root);

/// Throws InputError unless the case is one for a claim among these, and for its mutant.
Replay replay(const Claims& claims, const SavedCase& saved);

}  // namespace shapcert::checker
