#pragma once

#include <string>

#include "games/game_json.hpp"
#include "properties/checker/provenance.hpp"

namespace shapcert::reports {

using checker::Provenance;

std::string provenance_line(const Provenance& provenance);
/// Appends `version`, `commit` and `libraries` to an object.
void add_provenance(Json& json, const Provenance& provenance);

}  // namespace shapcert::reports
