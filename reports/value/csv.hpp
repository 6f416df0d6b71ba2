#pragma once

#include <string>

#include "reports/value/run.hpp"

namespace shapcert::reports {

std::string values_csv(const ValueRun& run);
std::string providers_csv(const ValueRun& run);

}  // namespace shapcert::reports
