#pragma once

#include "games/game_json.hpp"
#include "reports/value/report.hpp"

/// The figures of value.html, in its coordinates.
namespace shapcert::reports {

Json histogram_drawing(const Histogram& histogram);
/// For a training set of so many rows.
Json removal_drawing(const valuation::Removal& removal, std::size_t rows);
/// How the loss changes when so many of the lowest rows go.
std::string change_text(const valuation::Removal& removal, std::size_t step);

}  // namespace shapcert::reports
