#pragma once

#include <string>
#include <vector>

#include "games/game_json.hpp"
#include "properties/checker/report.hpp"

/// What `certify`, `merge` and `replay` write.
namespace shapcert::reports {

std::string certification_text(const checker::Report& report);
std::string certification_junit(const checker::Report& report);
std::string certification_html(const checker::Report& report);
/// schemas/report.schema.json.
Json certification_json(const checker::Report& report);
/// The same without its `claims` and `statements`.
Json certification_heading_json(const checker::Report& report);

/// What a run checks and what it does not, for the report's `scope`.
std::string certification_scope(const checker::Recheck& recheck);

std::string listing_text(const std::vector<checker::Listing>& claims);
Json listing_json(const std::vector<checker::Listing>& claims);

std::string replay_text(const checker::Replay& replay);
Json replay_json(const checker::Replay& replay);

}  // namespace shapcert::reports
