#pragma once

#include <string>

#include "games/game_json.hpp"

namespace shapcert::reports {

/// The `version`, `commit` and `libraries` of a report, as one line.
std::string provenance_line(const Json& report);

}  // namespace shapcert::reports
