#include <gtest/gtest.h>

#include "algorithms/core/parallel.hpp"
#include "algorithms/paper/lattice.hpp"
#include "base/cancellation.hpp"
#include "base/errors.hpp"
#include "base/names.hpp"
#include "oracles/oracles.hpp"
#include "solve/solve.hpp"

namespace shapcert::algorithms {

using reference::plan;
using reference::solve;

TEST(Lattice, ChoosesTheScalesOfAWorkedExample) {
  const auto game = games::regression({1, Rational(2, 3), Rational(1, 7)},
                                      {Rational(1, 3), -1, Rational(5, 7)}, 2, Rational(1, 2));
  const Rounding rounding = choose_scales(game, Rational(1, 10));
  EXPECT_EQ(rounding.weight_step, Rational(1, 896));
  EXPECT_EQ(rounding.rounded.weights[1], Rational(597, 896));
  EXPECT_EQ(rounding.certificate(), Rational(8065, 86016));
  EXPECT_EQ(choose_scales(game, Rational(1, 1000)).certificate(), Rational(1032193, 1409286144));
}

TEST(Lattice, CertificateNeedNotFallAtEachHalving) {
  const auto game = games::regression({5, 4}, {0, 1}, 1);
  EXPECT_EQ(round_to_lattice(game, 4, Rational(4, 5)).certificate(), Rational(16, 5));
  EXPECT_EQ(round_to_lattice(game, 2, Rational(2, 5)).certificate(), Rational(114, 25));
}

TEST(Counting, AFewHugeWeightsAreCheap) {
  const auto game = games::regression({power(10, 90), 1, power(3, 100)}, {1, 2, 3}, 3);
  EXPECT_LT(plan(game, {}, "counting").cost.steps, 1e7);
  EXPECT_EQ(solve(game, {}, "counting").values(), solve(game, {}, "windows").values());
}

TEST(Engines, RefuseATableThatWillNotFit) {
  Values weights;
  for (std::size_t r = 0; r < 80; ++r) weights.emplace_back(power(3, r));
  const auto game = games::regression(weights, weights, 80);
  for (const char* engine : {"auto", "counting", "sweep", "moments", "windows"}) {
    EXPECT_THROW(plan(game, {}, engine), LimitError) << engine;
  }
  EXPECT_EQ(solve(game, {{}, Rational(power(10, 70))}).engine, "exp-sum");
}

TEST(Engines, SayWhichGamesTheyServe) {
  const auto game = games::regression({1}, {1}, 1, 0, 0, games::Loss::absolute);
  EXPECT_THROW(solve(game, {}, "moments"), InputError);
  EXPECT_THROW(solve(game, {}, "lattice"), InputError);
  EXPECT_THROW(solve(game, {{}, Rational(0)}), InputError);
}

// A new loss or engine is compared with the definition from its first build on.
TEST(Engines, EachEnclosesTheOracleOnEveryLossThatItServes) {
  const Values weights{3, 1, Rational(5, 2), 2, 1, 4};
  for (const auto loss : every<games::Loss>()) {
    const auto game =
        games::kind_of(loss) == games::Kind::regression
            ? games::regression(weights, {1, -2, 7, Rational(1, 2), 0, 3}, 3, 1, 2, loss)
            : games::soft_label(weights, {0, 1, 2, 1, 0, 2}, 3, 3, 1, loss);
    const Values truth = oracles::subsets_within(game, {}, 200);
    for (const Request& request : {Request{}, Request{{}, Rational(1, 1000)}}) {
      for (const Engine& engine : reference::engines()) {
        if (!engine.serves({game, game.size(), false}, request)) continue;
        SCOPED_TRACE(std::string(games::name_of(loss)) + " by " + std::string(engine.name));
        const Solution solution = solve(game, request, engine.name);
        for (std::size_t i = 0; i < truth.size(); ++i) {
          EXPECT_LE(abs(solution.value(i) - truth[i]), solution.error(i));
          EXPECT_LE(solution.error(i), request.epsilon.value_or(0));
        }
      }
    }
  }
}

TEST(Printing, KeepsTheEnclosure) {
  for (const Rational& error : {Rational(1, 3), Rational(1, 99'999), Rational(12'345)}) {
    const Rational value(-22, 7);
    const auto printed = print_decimal(value, error);
    EXPECT_LE(abs(parse_number(printed.value) - value) + error, parse_number(printed.error));
    EXPECT_LE(before_printing(parse_number(printed.error)), error);
  }
}

TEST(Printing, RefusesANegativeError) { EXPECT_THROW(print_decimal(1, -1), std::logic_error); }

TEST(Parallel, PassesOnCancellation) {
  const std::atomic<bool> flag = true;
  const CancellationScope scope(&flag);
  EXPECT_THROW(parallel_for(100, [](std::size_t) {}), Cancelled);
}

}  // namespace shapcert::algorithms
