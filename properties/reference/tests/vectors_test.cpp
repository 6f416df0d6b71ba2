// The vectors come from an independent implementation, which enumerated every coalition
// (large.jsonl: two sweeps).
#include <gtest/gtest.h>

#include <fstream>
#include <set>

#include "games/game_json.hpp"
#include "properties/reference/solve.hpp"

namespace shapcert {
namespace {

void expect_encloses(const algorithms::Solution& solution, const Values& truth,
                     const Rational& epsilon) {
  ASSERT_EQ(solution.size(), truth.size());
  for (std::size_t i = 0; i < truth.size(); ++i) {
    const auto printed = solution.printed(i);
    EXPECT_LE(Rational(abs(parse_number(printed.value) - truth[i])), parse_number(printed.error));
    EXPECT_LE(parse_number(printed.error), epsilon);
  }
}

/// Runs every engine that takes each vector, and returns their names.
std::set<std::string> engines_that_reproduce(const std::string& name) {
  std::ifstream file(SHAPCERT_SOURCE_DIR "/properties/reference/tests/vectors/" + name + ".jsonl");
  std::set<std::string> engines;
  for (std::string line; std::getline(file, line);) {
    const games::JsonDocument document(line);
    const auto game = games::read_game(document.root().at("instance"));
    const auto value = games::parse_value_kind(document.root().at("value").text());
    const Values truth = document.root().at("values").numbers();
    EXPECT_EQ(reference::solve(game, {value}).values(), truth) << line;
    for (const auto engine : reference::engine_names()) {
      for (const char* epsilon : {"0", "1e-6", "1e-20"}) {
        SCOPED_TRACE(std::string(engine) + " to " + epsilon + " on " + line);
        algorithms::Request request{value, parse_number(epsilon), {1e8, 1e9}};
        if (*request.epsilon == 0) request.epsilon.reset();
        try {
          expect_encloses(reference::solve(game, request, engine), truth, parse_number(epsilon));
          engines.emplace(engine);
        } catch (const InputError&) {
          continue;  // Not this engine's game or value.
        } catch (const LimitError&) {
          continue;
        }
      }
    }
  }
  return engines;
}

TEST(Vectors, Regression) { EXPECT_EQ(engines_that_reproduce("regression").size(), 9); }
TEST(Vectors, SoftLabel) { EXPECT_TRUE(engines_that_reproduce("soft-label").contains("counting")); }
TEST(Vectors, Semivalues) { EXPECT_TRUE(engines_that_reproduce("semivalues").contains("exp-sum")); }
TEST(Vectors, Large) { EXPECT_TRUE(engines_that_reproduce("large").contains("moments")); }
TEST(Vectors, PeerGames) {
  EXPECT_TRUE(engines_that_reproduce("peer-games").contains("closed-form"));
}
TEST(Vectors, DataDividend) {
  EXPECT_TRUE(engines_that_reproduce("data-dividend").contains("closed-form"));
}

}  // namespace
}  // namespace shapcert
