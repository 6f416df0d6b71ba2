#pragma once

#include <string>

#include "reports/value/report.hpp"

namespace shapcert::reports {

std::string values_csv(const ValueReport& report);
std::string providers_csv(const ValueReport& report);

}  // namespace shapcert::reports
