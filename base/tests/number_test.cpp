#include "base/number.hpp"

#include <gtest/gtest.h>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace shapcert {

TEST(Number, IsReadExactlyAsItsDecimalText) {
  EXPECT_EQ(parse_number("0.1"), Rational(1, 10));
  EXPECT_EQ(parse_number("-14/6"), Rational(-7, 3));
  EXPECT_EQ(parse_number("010"), 10);
  EXPECT_EQ(parse_number("2.5E+3"), 2500);
  EXPECT_EQ(parse_number("1e-300") * power(10, 300), 1);
}

TEST(Number, RefusesWhatIsNotOne) {
  for (const char* text : {"", "-", "1/0", "1e", "0x10", "nan", "inf", "1,5", "1/2/3", "1 2"}) {
    EXPECT_THROW(parse_number(text), InputError) << text;
  }
}

TEST(Number, RefusesAHugeExponentBeforeExpandingIt) {
  EXPECT_THROW(parse_number("1e999999999999"), LimitError);
  EXPECT_THROW(parse_number("1e-99999999999999999999999"), LimitError);
}

TEST(Number, HoldsTheEndsOfBothTypesOf128Bits) {
  const auto all_bits = ~__uint128_t{0};
  const auto most = static_cast<__int128_t>(all_bits >> 1U);
  EXPECT_EQ(as_integer(all_bits), power(2, 128) - 1);
  EXPECT_EQ(as_integer(most), power(2, 127) - 1);
  EXPECT_EQ(as_integer(-most - 1), -power(2, 127));
  EXPECT_EQ(as_integer(__int128_t{-1}), -1);
}

TEST(Number, RoundsHalvesUpward) {
  EXPECT_EQ(round_nearest(Rational(5, 2)), 3);
  EXPECT_EQ(round_nearest(Rational(-5, 2)), -2);
  EXPECT_EQ(round_down(Rational(-1, 3)), -1);
  EXPECT_EQ(round_up(Rational(1, 3)), 1);
}

TEST(Number, SumsByBinarySplittingAsInOrder) {
  FractionSum split;
  Rational plain;
  for (int j = 1; j < 100; ++j) {
    split.add(fraction(j % 7 - 3, j));
    plain += fraction(j % 7 - 3, j);
    ASSERT_EQ(split.total(), plain);
  }
}

TEST(Text, KeepsControlCharactersOffTheTerminal) {
  EXPECT_EQ(printable("a\x1b[2Jb\n"), "a?[2Jb\n");
  EXPECT_EQ(quote("two\nlines"), R"("two\nlines")");
}

}  // namespace shapcert
