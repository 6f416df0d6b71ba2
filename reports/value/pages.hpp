#pragma once

#include <string>

#include "reports/value/report.hpp"

/// The report of `shapcert value` (docs/guide/tables.md), for people.
namespace shapcert::reports {

std::string value_summary(const ValueReport& report);
std::string value_page(const ValueReport& report);

}  // namespace shapcert::reports
