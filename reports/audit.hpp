#pragma once

#include <string>

#include "games/game_json.hpp"

/// Each takes an audit's report (schemas/audit-report.schema.json).
namespace shapcert::reports {

/// Needs none of the fields that the program adds, such as `command` and `version`.
std::string audit_text(const Json& report);
std::string audit_junit(const Json& report);
std::string audit_html(const Json& report);

}  // namespace shapcert::reports
