#pragma once

#include "games/game_json.hpp"

/// The report of `shapcert value` (docs/tables.md), for people.
namespace shapcert::reports {

std::string value_summary(const Json& report);
std::string value_page(const Json& report);

}  // namespace shapcert::reports
