#pragma once

#include <string>
#include <vector>

#include "reports/value/report.hpp"

/// Classes, and the labels that are suggested for rows (docs/guide/wrong-labels.md).
namespace shapcert::reports {

std::string class_name(const ValueReport& report, games::Label label);

/// These three are for a result with suggestions. A row that plays for no query has empty texts.
std::string suggested_text(const ValueReport& report, std::size_t row, int digits);
/// "support" or "miss".
const char* score_name(const ValueReport& report);
std::string score_text(const ValueReport& report, std::size_t row, int digits);

/// In files, and for people to read.
inline constexpr int full_digits = 15;
inline constexpr int short_digits = 4;

/// The most doubtful first: the rows for which another class is suggested, by their support, or all
/// rows with a suggested number, by the size of their miss.
std::vector<std::size_t> suspect_rows(const ValueReport& report);

}  // namespace shapcert::reports
