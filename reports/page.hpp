#pragma once

#include <string>

#include "games/game_json.hpp"

namespace shapcert::reports {

/// One self-contained HTML page: the file `body` of reports/templates, filled from `data` and set
/// in the common frame. Every string is escaped. Null, false and empty arrays skip a section.
std::string render_page(const std::string& title, const std::string& body, const Json& data);

}  // namespace shapcert::reports
