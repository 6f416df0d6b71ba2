#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "gadgets/parsimony.hpp"
#include "oracles/oracles.hpp"
#include "properties/generators/gadgets.hpp"
#include "properties/generators/games.hpp"
#include "properties/generators/tables.hpp"
#include "solve/solve.hpp"
#include "valuation/valuation.hpp"

namespace shapcert::generators {
namespace {

using games::Game;

/// What RapidCheck would report for a property that fails exactly where `fails` holds.
template <class Item, class Fails>
Item shrunk(const rc::Gen<Item>& generator, const Fails& fails) {
  for (std::uint64_t seed = 1;; ++seed) {
    const auto drawn = generator(rc::Random(seed), rc::kNominalSize);
    if (fails(drawn.value())) return rc::shrinkable::findLocalMin(drawn, fails).first;
  }
}

}  // namespace

RC_GTEST_PROP(Games, SurviveTheirJson, (const Game& game)) {
  const JsonDocument document(json_text(games::game_json(game)));
  RC_ASSERT(games::read_game(document.root()) == game);
}

RC_GTEST_PROP(Games, GetTheOraclesValuesFromEveryExactEngine, (const Game& game)) {
  const Values truth = oracles::subsets(game);
  for (const auto& engine : reference::engines()) {
    if (!engine.serves({game, game.size(), game.has_equal_weights()}, {})) continue;
    RC_ASSERT(reference::solve(game, {}, engine.name).values() == truth);
  }
}

RC_GTEST_PROP(Tables, GetTheMeanOfTheirQueriesValues, (const tables::Dataset& data)) {
  const valuation::Valuation work(data, {.k = *wholes<std::size_t>(1, 4)});
  Values truth(data.train.size());
  for (std::size_t query = 0; query < data.test.size(); ++query) {
    const auto players = work.players(query);
    const Values values = oracles::subsets(work.games().game(query, players, players.rows.size()));
    for (std::size_t r = 0; r < values.size(); ++r)
      truth[players.rows[r]] += values[r] / data.test.size();
  }
  const auto found = work.finish(work.run(0, data.test.size())).values;
  for (std::size_t row = 0; row < truth.size(); ++row) {
    RC_ASSERT(Rational(abs(found.value(row) - truth[row])) <= found.error(row));
  }
}

RC_GTEST_PROP(Gadgets, DecideSubsetSum, (const gadgets::SubsetSum& problem)) {
  const bool solvable = gadgets::count_solutions(problem) > 0;
  RC_ASSERT(gadgets::decide(problem, gadgets::Window::full).solvable() == solvable);
}

RC_GTEST_PROP(Gadgets, HaveTheOraclesValue, (const gadgets::Gadget& gadget)) {
  RC_ASSERT(gadgets::special_value(gadget) == oracles::subsets(gadget.game()).back());
}

RC_GTEST_PROP(Gadgets, HaveASolutionForEachModel, (const gadgets::Formula& formula)) {
  const auto problem = gadgets::to_subset_sum(formula, gadgets::Slack::parsimonious);
  RC_ASSERT(gadgets::count_solutions(problem) == Integer(gadgets::count_models(formula)));
}

TEST(Generators, ReachEveryKindAndSizeAndShrinkToWellFormedGames) {
  std::set<games::Kind> kinds;
  std::set<std::size_t> sizes;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const auto drawn = any_games()(rc::Random(seed), 0);
    kinds.insert(drawn.value().kind);
    sizes.insert(drawn.value().size());
    rc::seq::forEach(rc::seq::take(30, drawn.shrinks()), [](const rc::Shrinkable<Game>& step) {
      EXPECT_NO_THROW(games::validate(step.value()));
    });
  }
  EXPECT_EQ(kinds.size(), every<games::Kind>().size());
  EXPECT_EQ(sizes.size(), usual_points);
}

TEST(Generators, ShrinkToTheSimplestFailure) {
  const Game game =
      shrunk(games_of(games::Loss::squared), [](const Game& g) { return g.size() > 2; });
  EXPECT_EQ(game, games::regression({1, 1, 1}, {0, 0, 0}, 1));
  const auto data = shrunk(tables_of(tables::TargetKind::numbers),
                           [](const tables::Dataset& d) { return d.train.size() > 1; });
  EXPECT_EQ(data.train.targets[0], Values(2));
  EXPECT_EQ(data.test.size(), 1);
  const auto problem =
      shrunk(subset_sums(), [](const gadgets::SubsetSum& p) { return p.items.size() > 1; });
  EXPECT_EQ(problem, (gadgets::SubsetSum{{1, 1}, 0}));
}

}  // namespace shapcert::generators
