#pragma once

#include <string>

#include "reports/verify/report.hpp"

/// The exact table, the game and the claims, for the checker that is extracted from Coq
/// (docs/reference/formats.md).
namespace shapcert::reports {

/// Throws LimitError if a witness of these data would be too large.
void check_witness_size(const tables::Dataset& data, const valuation::Settings& settings);
std::string witness_text(const VerifyReport& report);

/// A number as a person would write it, with every digit: a decimal if it has one.
std::string exact_text(const Rational& x);

}  // namespace shapcert::reports
