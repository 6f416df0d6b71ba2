#pragma once

#include <string>

#include "reports/verify/report.hpp"

/// The exact table, the game and the claims, for the checker that is extracted from Coq
/// (docs/reference/formats.md).
namespace shapcert::reports {

/// Throws LimitError if a witness of these data would be too large.
void check_witness_size(const tables::Dataset& data, const valuation::Settings& settings);
std::string witness_text(const VerifyReport& report);

}  // namespace shapcert::reports
