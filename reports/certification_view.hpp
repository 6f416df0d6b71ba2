#pragma once

#include <string>

#include "games/game_json.hpp"

namespace shapcert::reports {

/// A `certify` report arranged for reading: `headline`, `tally`, `run`, the claims in `sections`,
/// and the `errata` and `problems` among them. Each claim gains `rerun`, `extent` and `tone`.
Json certification_view(const Json& report);

}  // namespace shapcert::reports
