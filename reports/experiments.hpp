#pragma once

#include <string>

#include "games/game_json.hpp"

/// The report of `reproduce` (docs/experiments.md), as text and as a page.
namespace shapcert::reports {

std::string experiments_text(const Json& report);
std::string experiments_page(const Json& report);

/// The paper's figure for one experiment, as data for the template: a `caption`, a `legend` and
/// `panels`. Null where the paper has none.
Json experiment_figure(const Json& experiment);

}  // namespace shapcert::reports
