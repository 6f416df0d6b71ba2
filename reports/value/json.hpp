#pragma once

#include <cstdint>

#include "games/game_json.hpp"
#include "reports/value/report.hpp"

namespace shapcert::reports {

/// The report, and then each row's value. docs/guide/tables.md lists the fields.
Json value_json(const ValueReport& report);

/// Parts of it, which the page and Python take too. The first has `shown_columns`, `lowest` and
/// `highest`.
Json extremes_json(const ValueReport& report);
/// The first of suspect_rows, with the columns of the extremes.
Json suspects_json(const ValueReport& report, std::size_t most);
Json providers_json(const ValueReport& report, std::size_t most = SIZE_MAX);
Json removal_json(const valuation::Removal& removal);

}  // namespace shapcert::reports
