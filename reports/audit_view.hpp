#pragma once

#include "games/game_json.hpp"

namespace shapcert::reports {

/// An audit's report in words and table cells, which its text, JUnit and HTML forms share.
Json audit_view(const Json& report);

}  // namespace shapcert::reports
