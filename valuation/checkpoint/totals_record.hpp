#pragma once

#include "games/game_json.hpp"
#include "valuation/sums/totals.hpp"

/// Totals as they travel between processes, and into a checkpoint. Long lists are binary entries.
namespace shapcert::valuation {

Json totals_record(const Totals& totals);
Totals read_totals(const Json& record);

}  // namespace shapcert::valuation
