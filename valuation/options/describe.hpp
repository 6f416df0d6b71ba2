#pragma once

#include <vector>

#include "base/text.hpp"
#include "games/game_json.hpp"
#include "valuation/options/setting_in_force.hpp"
#include "valuation/valuation.hpp"

namespace shapcert::valuation {

using shapcert::approximately;

/// The settings in force, those chosen from the data included.
std::vector<SettingInForce> settings_in_force(const Valuation& valuation);
Json settings_json(const std::vector<SettingInForce>& settings);
/// Both at once.
Json describe(const Valuation& valuation);

/// In a sentence, the game that the errors are about.
std::string coverage_of(const Valuation& valuation);
/// What the user should know of how the data were read and measured.
std::vector<std::string> notes_on(const Valuation& valuation);

/// Six digits of a number that each target has, with spaces between.
std::string by_target_text(const QueryGames& games,
                           const Rational& (QueryGames::*number)(std::size_t) const);

}  // namespace shapcert::valuation
