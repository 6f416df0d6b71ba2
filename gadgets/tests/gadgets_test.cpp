#include <gtest/gtest.h>

#include "base/errors.hpp"
#include "gadgets/absolute.hpp"
#include "gadgets/output_size.hpp"
#include "gadgets/parsimony.hpp"
#include "gadgets/reductions.hpp"

namespace shapcert::gadgets {

TEST(Gadget, ValuesOfLemma17) {
  EXPECT_EQ(special_value(powers_of_two_gadget(1)), Rational(-5, 8));
  EXPECT_EQ(special_value(powers_of_two_gadget(3)), Rational(-2510999, 8467200));
  EXPECT_EQ(output_size(12).denominator_bits, 11855U);
  EXPECT_THROW(output_size(60), LimitError);
}

TEST(Gadget, ExtractsKnownHits) {
  const SubsetSum problem{{1, 2, 3, 4, 5}, 5};
  std::vector<Integer> hits;
  for (const auto& call : counting_calls(problem, Window::full)) hits.push_back(extract_hits(call));
  EXPECT_EQ(hits, (std::vector<Integer>{48, 216, 1200, 7920, 60480, 524160}));
}

TEST(Gadget, ReductionSeesOnlyWhatTheOracleSays) {
  const auto liar = [](const Gadget&, std::size_t) { return Dig{-1000, 1}; };
  EXPECT_TRUE(decide({{2, 4}, 3}, Window::full, liar).solvable());
  EXPECT_FALSE(decide({{2, 4}, 3}, Window::full).solvable());
}

TEST(Gadget, ForAbsoluteLossIsTheTheorems) {
  const auto games = absolute_gadget({{2, 5}, 7}).games();
  EXPECT_EQ(games[0],
            games::regression({1, 1, 1}, {-7, 2, 5}, 3, Rational(-1, 3), 1, games::Loss::absolute));
  EXPECT_EQ(games[2].query_target, Rational(1, 3));
  EXPECT_THROW(absolute_gadget({{2, 0}, 2}), InputError);
  EXPECT_THROW(absolute_gadget({{2, 5}, 0}), InputError);
}

TEST(Gadget, RefusesBadProblemsAndDummies) {
  const SubsetSum problem{{1, 2}, 3};
  EXPECT_THROW(decide({{1, 0}, 1}, Window::full), InputError);
  EXPECT_THROW(decide({{1}, -1}, Window::full), InputError);
  EXPECT_THROW(counting_calls(problem, Window::full, {0, 1}), InputError);
  EXPECT_THROW(counting_calls(problem, Window::full, {0, 1, 1}), InputError);
  EXPECT_THROW(counting_calls(problem, Window::truncated, {0, 1, 2}), InputError);
  EXPECT_THROW(counting_calls(problem, Window::full, {0, 1, most_dummies + 1}), LimitError);
}

TEST(Dimacs, ReadsFilesAsPublished) {
  const Formula expected{3, {{1, -2}, {3, 3, -3}, {2}}};
  EXPECT_EQ(parse_dimacs("c x\np cnf 3 3\n1 -2 0 3\nc y\n3 -3 0\n2 0\n%\n0\n\n"), expected);
  EXPECT_EQ(parse_dimacs("\xEF\xBB\xBFP CNF\t3 3\r+1 -2 0\r3 3 -3 0\r2 0"), expected);
}

TEST(Dimacs, NamesTheLineOfAnError) {
  try {
    parse_dimacs("p cnf 5 1\r\n\r\n1 2 3 4 5 0\r\n");
    FAIL();
  } catch (const InputError& error) {
    EXPECT_TRUE(std::string(error.what()).starts_with("line 3: a clause of 5")) << error.what();
  }
  EXPECT_THROW(parse_dimacs("p cnf 2000000000 1\n1 0"), LimitError);
}

TEST(Parsimony, HandlesEmptyFormulasAndClauses) {
  EXPECT_EQ(count_solutions(to_subset_sum({0, {}}, Slack::parsimonious)), 1);
  EXPECT_EQ(count_solutions(to_subset_sum({3, {}}, Slack::parsimonious)), 8);
  EXPECT_EQ(count_solutions(to_subset_sum({2, {{1}, {}}}, Slack::parsimonious)), 0);
}

}  // namespace shapcert::gadgets
