#pragma once

#include <string>

#include "reports/value/report.hpp"

namespace shapcert::reports {

/// The page's tables of rows and of providers, as the JSON that templates/grid.js reads.
std::string value_grids(const ValueReport& report);

}  // namespace shapcert::reports
