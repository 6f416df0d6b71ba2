#pragma once

#include <string>

#include "reports/value/report.hpp"

/// The report of `shapcert value` (docs/guide/tables.md), for people.
namespace shapcert::reports {

std::string value_summary(const ValueReport& report);
std::string value_page(const ValueReport& report);

/// Parts of the summary, which that of `verify` has too.
std::string summary_line(const std::string& label, const std::string& words);
std::string settings_text(const std::vector<valuation::SettingInForce>& settings);

}  // namespace shapcert::reports
