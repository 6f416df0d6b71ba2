#pragma once

#include <string>

#include "games/game_json.hpp"

/// The forms of a `certify` report, each made from its JSON.
namespace shapcert::reports {

std::string certification_text(const Json& report);
std::string certification_junit(const Json& report);
std::string certification_html(const Json& report);

/// What a run checks and what it does not, for the report's `scope`.
std::string certification_scope();

}  // namespace shapcert::reports
