#include "properties/checker/run.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "base/errors.hpp"
#include "properties/checker/random.hpp"
#include "properties/checker/saved_case.hpp"
#include "properties/checker/shrink.hpp"

namespace shapcert::checker {
namespace {

Regime drawn_games(std::size_t count = 50) {
  return {"drawn", Evidence::sampled, count, [](std::size_t) -> Input {
            Values targets(draw(5, 12));
            for (auto& target : targets) target = draw(-99, 99);
            return GameCase{games::regression(Values(targets.size(), 3), targets, 4, 7, 8)};
          }};
}

ClaimResult outcome_of(CheckOf<GameCase> check, const Regimes& regimes = {drawn_games()}) {
  return run_claim({"test", "", regimes, check});
}

/// Games of one point where no seed changes them, and of two points elsewhere.
Regime larger_by_seed() {
  Regime regime = drawn_games();
  regime.make = [drawn = regime](std::size_t index) -> Input {
    const Values ones(is_fixed(drawn, index) ? 1 : 2, 1);
    return GameCase{games::regression(ones, ones, 1)};
  };
  return regime;
}

void sound_check(const GameCase& game, Mutant mutant) {
  require(game.size() > (mutant("too strict") ? 8 : 0), "too few points");
}

}  // namespace

TEST(Verdict, HoldsOnlyWithAKilledMutant) {
  EXPECT_EQ(outcome_of(sound_check).verdict, Verdict::holds);
  EXPECT_EQ(outcome_of([](const GameCase&, Mutant) {}).verdict, Verdict::undecided);
  const auto blind = outcome_of([](const GameCase&, Mutant mutant) { mutant("unseen"); });
  EXPECT_EQ(blind.verdict, Verdict::undecided);
  EXPECT_EQ(blind.survived, std::vector<std::string>{"unseen"});
}

TEST(Verdict, CountsRealMutantsApartAndANotesPrintedFormNotAtAll) {
  const Claim claim{.id = "test",
                    .statement = "",
                    .regimes = {drawn_games()},
                    .check =
                        [](const GameCase&, Mutant mutant) {
                          require(!mutant.real("real") && !mutant("edited") && !mutant(as_printed),
                                  "planted");
                        },
                    .note = Note{}};
  const auto result = run_claim(claim);
  EXPECT_EQ(result.verdict, Verdict::holds);
  EXPECT_EQ(result.killed, (std::vector<std::string>{"edited", "real"}));
  EXPECT_EQ(result.real, std::vector<std::string>{"real"});
  EXPECT_EQ(run_claim(claim, {.planted = as_printed}).verdict, Verdict::refuted);
}

TEST(Verdict, AMutantThatFallsOnlyToSeededCasesSurvivesUntilACaseIsListed) {
  const CheckOf<GameCase> always_asks = [](const GameCase& game, Mutant mutant) {
    require(!mutant("lucky") || game.size() < 2, "planted");
  };
  const CheckOf<GameCase> seldom_asks = [](const GameCase& game, Mutant mutant) {
    require(game.size() < 2 || !mutant("lucky"), "planted");
  };
  const Regime listed{"listed", Evidence::exhaustive, 1, [](std::size_t) -> Input {
                        return GameCase{games::regression({1, 1}, {1, 1}, 1)};
                      }};
  for (const auto check : {always_asks, seldom_asks}) {
    for (const std::uint64_t seed : {1, 2, 7302, 90417}) {
      Claim claim{"test", "", {larger_by_seed()}, check};
      EXPECT_EQ(run_claim(claim, {.seed = seed, .planted = "lucky"}).verdict, Verdict::refuted);
      const auto result = run_claim(claim, {.seed = seed});
      EXPECT_EQ(result.verdict, Verdict::undecided);
      EXPECT_EQ(result.survived, std::vector<std::string>{"lucky"});
      EXPECT_NE(result.finding.find("list a case that rejects it"), std::string::npos);
      claim.regimes.push_back(listed);
      EXPECT_EQ(run_claim(claim, {.seed = seed}).verdict, Verdict::holds);
    }
  }
}

TEST(Verdict, OnAMutantIsTheSameAtEverySeed) {
  const auto toss = [](const GameCase& game, Mutant mutant) {
    require(!mutant("even") || game.size() % 2 == 0, "planted");
    require(!mutant("odd") || game.size() % 2 == 1, "planted");
  };
  const Claim claim{"test", "", {drawn_games(2)}, toss};
  const auto killed = run_claim(claim).killed;
  EXPECT_EQ(killed.size(), 1U);
  for (std::uint64_t seed = 2; seed < 40; ++seed)
    EXPECT_EQ(run_claim(claim, {.seed = seed}).killed, killed);
}

TEST(Verdict, IsUndecidedIfOnlySeededCasesFillARegime) {
  Regime lucky = larger_by_seed();
  lucky.includes = [](const Input& input) { return std::get<GameCase>(input).size() == 2; };
  const auto result = outcome_of(sound_check, {lucky});
  EXPECT_GT(result.regime_cases[0], 0U);
  EXPECT_EQ(result.verdict, Verdict::undecided);
}

TEST(Verdict, AMutantThatOnlyThrowsSurvives) {
  const auto result = outcome_of([](const GameCase&, Mutant mutant) {
    if (mutant("throws")) throw std::logic_error("");
  });
  EXPECT_EQ(result.survived.size(), 1U);
}

TEST(Verdict, IsUndecidedWithoutCasesInEveryRegime) {
  Regime missed = drawn_games();
  missed.includes = [](const Input&) { return false; };
  EXPECT_EQ(outcome_of(sound_check, {drawn_games(), missed}).verdict, Verdict::undecided);
  EXPECT_EQ(outcome_of(sound_check, {drawn_games(0)}).verdict, Verdict::undecided);
  EXPECT_EQ(outcome_of([](const GameCase&, Mutant) { assume(false); }).cases, 0U);
}

TEST(Verdict, IsUndecidedWhenOneCaseHitsALimit) {
  const auto result = outcome_of([](const GameCase& game, Mutant mutant) {
    if (game.size() == 12) throw LimitError("too large");
    sound_check(game, mutant);
  });
  EXPECT_EQ(result.verdict, Verdict::undecided);
  EXPECT_EQ(result.finding, "too large");
}

TEST(Verdict, AnErrorRefutes) {
  EXPECT_EQ(outcome_of([](const GameCase&, Mutant) { throw InputError(""); }).verdict,
            Verdict::refuted);
}

TEST(Verdict, AnErratumNeedsItsOwnCounterexample) {
  const auto verdict_with = [](std::size_t points) {
    const auto check = [](const GameCase& game, Mutant mutant) {
      require(!mutant(as_printed) || game.size() < 3, "too many points");
    };
    const GameCase recorded{games::regression(Values(points, 1), Values(points), 1)};
    return run_claim({"test", "", {drawn_games()}, check, Erratum{"", "", recorded}}).verdict;
  };
  EXPECT_EQ(verdict_with(3), Verdict::erratum);
  EXPECT_EQ(verdict_with(2), Verdict::undecided);
}

TEST(Shrinking, ReachesTheMinimalInstanceAndSurvivesSaving) {
  const auto result = outcome_of([](const GameCase& game, Mutant) {
    require(largest_magnitude(game.targets) < 30 || game.k < 2, "a large target");
  });
  ASSERT_EQ(result.verdict, Verdict::refuted);
  const auto& game = std::get<GameCase>(*result.counterexample);
  EXPECT_EQ(game, GameCase{games::regression({1}, {30 * sgn(game.targets[0])}, 2)});
  const JsonDocument saved(json_text(saved_case_json({"test", game}, result.finding)));
  EXPECT_EQ(read_saved_case(saved.root()).input, *result.counterexample);
}

TEST(Shrinking, SpendsFewAttemptsOnWeightsThatMustStayLong) {
  const Rational long_weight = power(10, 150);
  std::size_t attempts = 0;
  const auto fails = [&](const Input& input) {
    ++attempts;
    return std::get<GameCase>(input).weights.back() > power(10, 100);
  };
  const Input shrunk = shrink(GameCase{games::regression({3, long_weight}, {4, 5}, 2)}, fails);
  EXPECT_EQ(std::get<GameCase>(shrunk).size(), 1);
  EXPECT_LT(attempts, 200);
}

TEST(Shrinking, EveryKindOfInputSurvivesSaving) {
  for (const Input& input :
       std::vector<Input>{Nothing{}, Size{3, 2}, Dummies{4, 1}, SubsetSum{{power(10, 30), 2}, 5},
                          Formula{2, {{1, -2}, {2}}}}) {
    const JsonDocument saved(json_text(input_json(input)));
    EXPECT_EQ(read_input(saved.root()), input);
  }
}

TEST(Cases, DependOnTheIdAndPastTheFixedOnesOnTheSeed) {
  const Claim claim{"a", "", {drawn_games()}, sound_check};
  const Claim other{"b", "", {drawn_games()}, sound_check};
  for (std::size_t index = 0; index < 50; ++index) {
    EXPECT_EQ(make_case(claim, 0, index, 2), make_case(claim, 0, index, 2));
    EXPECT_EQ(make_case(claim, 0, index, 1) == make_case(claim, 0, index, 2), index < 25);
    EXPECT_EQ(is_fixed(claim.regimes[0], index), index < 25);
  }
  EXPECT_NE(make_case(claim, 0, 3, 1), make_case(claim, 0, 4, 1));
  EXPECT_NE(make_case(claim, 0, 3, 1), make_case(other, 0, 3, 1));
}

}  // namespace shapcert::checker
