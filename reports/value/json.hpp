#pragma once

#include <vector>

#include "games/game_json.hpp"
#include "reports/value/report.hpp"

namespace shapcert::reports {

/// The report, and then each row's value. docs/guide/tables.md lists the fields.
Json value_json(const ValueReport& report, const ValueRun& run);

/// Parts of it, which the page's template takes too.
Json shown_rows_json(const std::vector<ValueReport::ShownRow>& rows);
Json providers_json(const std::vector<ValueReport::Provider>& providers);

}  // namespace shapcert::reports
