// The vectors come from an independent implementation, which enumerated every coalition
// (large.jsonl: two sweeps).
#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <map>

#include "algorithms/core/multiples.hpp"
#include "games/game_json.hpp"
#include "solve/solve.hpp"

namespace shapcert {
namespace {

using games::Kind;
using games::Loss;

/// The table of docs/theory/engines.md. It asks no engine, so one that stops serving a game is
/// noticed.
bool must_serve(std::string_view engine, const games::Game& game,
                const algorithms::Request& request) {
  const bool shapley = request.value.is_shapley();
  const bool owen = request.value.is_owen();
  const bool certified = request.epsilon.has_value();
  const bool regression = game.kind == Kind::regression;
  const bool soft_label = game.kind == Kind::soft_label;
  const bool share = soft_label && game.loss == Loss::share;
  const bool quadratic = (regression && game.loss == Loss::squared) ||
                         (soft_label && game.loss == Loss::brier) || share;
  const bool threshold =
      share && game.k >= game.size() && game.weights == Values(game.size(), game.weights.front());
  const bool payoffs = game.kind == Kind::majority || game.kind == Kind::bin;
  const bool untied = !game.has_ties();
  const std::map<std::string_view, bool> serves{
      {"auto", true},
      {"subsets", true},
      {"permutations", true},
      {"counting", shapley && (regression || soft_label) && untied},
      {"lattice", shapley && regression && certified && untied},
      {"windows", !owen},
      {"sweep", true},
      {"moments", quadratic},
      {"exp-sum", quadratic && certified},
      {"sampling", false},
      {"classes", !owen && soft_label && game.loss == Loss::hard && untied},
      {"closed-form", request.value.name == games::ValueKind::Name::loo ||
                          (payoffs ? (shapley || owen) && untied
                                   : shapley && (game.kind == Kind::match || threshold))}};
  return serves.at(engine);
}

Integer largest_weight(const games::Game& game) {
  const auto weights = algorithms::as_multiples(game.weights).counts;
  return *std::max_element(weights.begin(), weights.end());
}

/// What would take seconds or years on the large vectors. `windows` is fast only in doubles.
bool is_too_slow(std::string_view engine, const games::Game& game, std::string_view epsilon) {
  // Its tables have a cell for every weight, and fractions make those many.
  if (engine == "classes") return largest_weight(game) > 1000;
  return game.size() > 10 && (engine == "subsets" || engine == "permutations" ||
                              engine == "counting" || (engine == "windows" && epsilon != "1e-6"));
}

void expect_encloses(const algorithms::Solution& solution, const Values& truth,
                     const Rational& epsilon) {
  ASSERT_EQ(solution.size(), truth.size());
  for (std::size_t i = 0; i < truth.size(); ++i) {
    const auto printed = solution.printed(i);
    EXPECT_LE(Rational(abs(parse_number(printed.value) - truth[i])), parse_number(printed.error));
    EXPECT_LE(parse_number(printed.error), epsilon);
  }
}

/// Each engine must reproduce the vectors that it serves, and refuse the others.
void expect_reproduced(const std::string& name, std::size_t count) {
  std::ifstream file(SHAPCERT_SOURCE_DIR "/solve/tests/vectors/" + name + ".jsonl");
  std::size_t seen = 0;
  for (std::string line; std::getline(file, line); ++seen) {
    const JsonDocument document(line);
    const auto game = games::read_game(document.root().at("instance"));
    const auto value = games::parse_value_kind(document.root().at("value").text());
    const Values truth = document.root().at("values").numbers();
    EXPECT_EQ(reference::solve(game, {value}).values(), truth) << line;
    for (const auto engine : reference::engine_names()) {
      for (const char* epsilon : {"0", "1e-6", "1e-20"}) {
        SCOPED_TRACE(std::string(engine) + " to " + epsilon + " on " + line);
        algorithms::Request request{value, parse_number(epsilon), {5e8, 1e9}};
        if (*request.epsilon == 0) request.epsilon.reset();
        const auto solve = [&] { return reference::solve(game, request, engine); };
        if (!must_serve(engine, game, request)) {
          EXPECT_THROW(solve(), InputError);
        } else if (!is_too_slow(engine, game, epsilon)) {
          EXPECT_NO_THROW(expect_encloses(solve(), truth, parse_number(epsilon)));
        }
      }
    }
  }
  EXPECT_EQ(seen, count);
}

TEST(Vectors, Regression) { expect_reproduced("regression", 40); }
TEST(Vectors, SoftLabel) { expect_reproduced("soft-label", 40); }
TEST(Vectors, Semivalues) { expect_reproduced("semivalues", 40); }
TEST(Vectors, Levels) { expect_reproduced("levels", 60); }
TEST(Vectors, Large) { expect_reproduced("large", 4); }
TEST(Vectors, PeerGames) { expect_reproduced("peer-games", 50); }
TEST(Vectors, DataDividend) { expect_reproduced("data-dividend", 50); }

}  // namespace
}  // namespace shapcert
