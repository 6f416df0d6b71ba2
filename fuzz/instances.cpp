#include <nlohmann/json.hpp>

#include "fuzz/harness.hpp"
#include "games/game_json.hpp"
#include "games/value_kind.hpp"

void shapcert::fuzz::exercise(const std::string& text) {
  if (const auto number = accepted([&] { return parse_number(text); })) {
    require(parse_number(number->get_str()) == *number, "a printed number reads back");
  }
  if (const auto value = accepted([&] { return games::parse_value_kind(text); })) {
    require(games::parse_value_kind(name_of(*value)) == *value, "a value's name reads back");
  }
  if (const auto game = accepted([&] { return games::parse_game(text); })) {
    require(games::parse_game(json_text(games::game_json(*game))) == *game,
            "a written instance reads back");
  }
}
