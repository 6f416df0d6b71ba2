#pragma once

#include "games/game_json.hpp"

namespace shapcert::cli {

const char* version();
const char* commit();

/// Adds `version`, `commit` and `libraries` to a report.
void add_provenance(Json& report);

}  // namespace shapcert::cli
