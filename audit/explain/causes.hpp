#pragma once

#include "audit/audit.hpp"

namespace shapcert::audit {

/// Sorts the failed trials by their causes, and shrinks and diagnoses one for each. `trials` are in
/// order of size, with skips left out. `known` has the features of the failures of a baseline.
std::vector<Failure> find_causes(Session& session, const std::vector<Trial>& trials, TagSet known);

/// The failure's kind, and for an `error` its words: an exception shows again with other numbers.
std::string signature_of(const Trial& trial);

}  // namespace shapcert::audit
