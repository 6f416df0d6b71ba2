#pragma once

#include <vector>

#include "games/game_json.hpp"
#include "valuation/options/setting_in_force.hpp"
#include "valuation/valuation.hpp"

namespace shapcert::valuation {

/// The settings in force, those chosen from the data included.
std::vector<SettingInForce> settings_in_force(const Valuation& valuation);
Json settings_json(const std::vector<SettingInForce>& settings);

/// In a sentence, the game that the errors are about.
std::string coverage_of(const QueryGames& games);
/// What was rounded to make that game. Empty if nothing was.
std::string rounding_of(const QueryGames& games);

/// Six digits of a number that each target has, with spaces between.
std::string by_target_text(const QueryGames& games,
                           const Rational& (QueryGames::*number)(std::size_t) const);

}  // namespace shapcert::valuation
