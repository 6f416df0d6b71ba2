#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "base/json_reader.hpp"
#include "games/game.hpp"

namespace shapcert {

/// JSON for output, with keys in the order of insertion.
using Json = nlohmann::ordered_json;

/// One line, or indented; bytes that are not UTF-8 become U+FFFD.
std::string json_text(const Json& json, int indent = -1);
/// A small integer as a JSON number, anything else as a string that is read back exactly.
Json number_json(const Rational& x);
Json numbers_json(const Values& numbers);
/// Every number as a string, the form of computed values.
Json strings_json(const Values& numbers);

namespace games {

/// Reads and validates an instance (docs/reference/formats.md).
Game read_game(const JsonNode& instance);
/// A regression instance without groups, cut to its first point.
Game read_first_point(const JsonNode& instance);
Game parse_game(std::string text);
Payoffs read_payoffs(const JsonNode& payoffs);

Json game_json(const Game& game);
Json payoffs_json(const Payoffs& payoffs);

}  // namespace games
}  // namespace shapcert
