#include "games/game_json.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "base/errors.hpp"

namespace shapcert::games {
namespace {

std::string complaint_about(const std::string& text) {
  try {
    parse_game(text);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

}  // namespace

TEST(Instance, KeepsEveryDigitOfAJsonNumber) {
  const Game game = parse_game(R"({"game": "Regression", "k": 9, "loss": " ABSOLUTE ",
    "weights": [0.1000000000000000000000001], "targets": [1e400], "query_target": "-7/3",
    "default": 0})");
  EXPECT_EQ(game.weights[0], Rational(1, 10) + signed_power(10, -25));
  EXPECT_EQ(game.targets[0], power(10, 400));
  EXPECT_EQ(parse_game(json_text(game_json(game))), game);
}

TEST(Instance, ErrorsNameThePlaceAndTheCause) {
  const std::string match = R"({"game": "match", "query_label": 0, )";
  const std::string majority =
      R"({"game": "majority", "query_label": 0, "payoffs": {"correct": 1, "wrong": 0, "none": 0}, )";
  const std::vector<std::pair<std::string, std::string>> cases{
      {match + R"("k": 1, "labels": [0, "x"]})", "labels[1]"},
      {match + R"("k": 1, "labels": [0], "wieghts": []})", "wieghts"},
      {match + R"("k": 1, "k": 2, "labels": [0]})", "\"k\""},
      {match + R"("k": 0, "labels": [0]})", "k:"},
      {match + R"("k": 1, "labels": []})", "at least one point"},
      {match + R"("k": 1, "labels": [0], "groups": [1, 2]})", "2 entries for 1 points"},
      {match + R"("k": 1, "labels": [0], "format": 2})", "format"},
      {match + "\n\n]", "line 3"},
      {majority + R"("k": 2, "labels": [0]})", "odd"},
      {majority + R"("k": 1, "labels": [0, 1, 2]})", "third label"},
      {R"({"game": "bin", "labels": [0, 0], "query_label": 0, "table": [[1]]})", "too short"}};
  for (const auto& [text, cause] : cases) {
    EXPECT_NE(complaint_about(text).find(cause), std::string::npos) << complaint_about(text);
  }
}

TEST(Instance, DeepNestingIsRefusedWithoutRecursion) {
  EXPECT_THROW(parse_game(std::string(200'000, '[')), std::runtime_error);
}

}  // namespace shapcert::games
