#pragma once

#include <vector>

#include "audit/report.hpp"
#include "games/game_json.hpp"

/// An audit's report and its saved failures, as JSON. They are not in reports/, since the installed
/// library writes them too.
namespace shapcert::audit {

/// schemas/audit-report.schema.json, without the provenance.
Json report_json(const Report& report);
Json approximation_json(const std::vector<WorstAgreement>& sizes);
/// Writes each failure that a request is to blame for into the folder, and its path into the
/// report.
void save_failures(const std::string& folder, const Settings& settings, const Result& result,
                   Report& report);
/// Null if there are none.
Json figures_json(const std::vector<Finding::Got>& figures);
Json own_weights_json(const Finding& finding);

}  // namespace shapcert::audit
