#pragma once

#include <string>

#include "games/game_json.hpp"
#include "properties/experiments/report.hpp"
#include "reports/common/provenance.hpp"

/// The report of `reproduce` (docs/theory/experiments.md).
namespace shapcert::reports {

std::string experiments_text(const experiments::Report& report);
std::string experiments_page(const experiments::Report& report, const Provenance& provenance);
Json experiments_json(const experiments::Report& report, const Provenance& provenance);
/// An array of flat objects.
Json rows_json(const experiments::Rows& rows);

/// As data for the template: a `caption`, a `legend` and `panels`. Null if there is no plot.
Json experiment_figure(const experiments::Plot& plot);

}  // namespace shapcert::reports
