#include "oracles/oracles.hpp"

#include <gtest/gtest.h>

#include "base/errors.hpp"

namespace shapcert::oracles {

// The game that docs/theory/reviewing.md works out by hand.
TEST(Oracles, GiveTheThreePointGame) {
  const auto game = games::regression({2, 1, 1}, {10, 0, 4}, 2, 5);
  const Values utilities{-25, -25, -25, Rational(-25, 9), -1, -9, -9, Rational(-25, 9)};
  for (Coalition s = 0; s < 8; ++s) EXPECT_EQ(utility_of(game)(s), utilities[s]) << s;
  const Values values{Rational(40, 9), Rational(40, 9), Rational(40, 3)};
  EXPECT_EQ(subsets(game), values);
  EXPECT_EQ(permutations(game), values);
  EXPECT_EQ(efficiency_total(game), Rational(200, 9));
}

TEST(Oracles, ValueTheGloveMarket) {
  const auto pairs = [](Coalition s) { return Rational(contains(s, 0) && size_of(s) > 1 ? 1 : 0); };
  EXPECT_EQ(by_subsets(3, pairs), (Values{Rational(2, 3), Rational(1, 6), Rational(1, 6)}));
  EXPECT_EQ(by_subsets(3, pairs, games::parse_value_kind("banzhaf")),
            (Values{Rational(3, 4), Rational(1, 4), Rational(1, 4)}));
  // The two sellers gain by bargaining as one.
  EXPECT_EQ(owen_by_orders({0, 1, 1}, pairs),
            (Values{Rational(1, 2), Rational(1, 4), Rational(1, 4)}));
}

TEST(Oracles, RefusePastTheirLimits) {
  const auto zero = [](Coalition) { return Rational(0); };
  EXPECT_THROW(by_subsets(30, zero), LimitError);
  EXPECT_THROW(by_permutations(permutations_limit + 1, zero), LimitError);
}

}  // namespace shapcert::oracles
