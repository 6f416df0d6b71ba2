#pragma once

#include <map>
#include <string>
#include <vector>

#include "properties/checker/proof.hpp"

/// Which theorems of proofs/Theorems.v stand behind what. None is marked as checked here.
namespace shapcert::claims {

/// By claim id. A claim is listed without a `part` only if its statement, read as mathematics,
/// follows from the theorems by instantiation.
const std::map<std::string, checker::Proof>& proofs_of_claims();

/// Every numbered statement of both papers, and then our own results.
std::vector<checker::NumberedStatement> numbered_statements();

/// The error bounds of the program that no theorem covers.
std::vector<checker::UnprovedBound> unproved_bounds();

}  // namespace shapcert::claims
