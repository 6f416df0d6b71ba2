#include "base/wide.hpp"

#include <gtest/gtest.h>
#include <mpfr.h>

#include <cfloat>
#include <cmath>
#include <random>
#include <vector>

namespace shapcert {
namespace {

/// The same number in MPFR, at the same precision.
class Reference {
 public:
  explicit Reference(Wide x = 0) {
    mpfr_init2(value, 64);
    if (x == 0 || !isfinite(x)) {
      mpfr_set_d(value, static_cast<double>(x), MPFR_RNDN);
    } else {
      mpfr_set_ui_2exp(value, x.digits(), ilogb(x) - 63, MPFR_RNDN);
      mpfr_setsign(value, value, x < 0, MPFR_RNDN);
    }
  }
  ~Reference() { mpfr_clear(value); }
  Reference(const Reference&) = delete;
  Reference& operator=(const Reference&) = delete;

  [[nodiscard]] bool is(Wide x) const {
    const Reference other(x);
    if (mpfr_nan_p(value)) return isnan(x);
    return mpfr_equal_p(value, other.value) != 0 &&
           mpfr_signbit(value) == mpfr_signbit(other.value);
  }

  mpfr_t value;
};

/// Runs of equal bits make ties, carries and cancellations common.
std::vector<Wide> awkward_numbers() {
  std::mt19937_64 random(1);
  const auto run = [&] { return ~std::uint64_t{0} >> random() % 64; };
  std::vector<Wide> numbers{0.0, -0.0, INFINITY, -INFINITY, NAN, DBL_MAX, DBL_TRUE_MIN, 1, -1};
  for (int i = 0; i < 400; ++i) {
    const std::uint64_t bits = i % 4 == 0 ? random() : i % 4 == 1 ? run() + 1 : ~run() ^ run();
    const bool negative = random() % 2 == 0;
    numbers.push_back(Wide::scaled(negative, bits | 1ULL << 63U, static_cast<int>(random() % 72)));
  }
  return numbers;
}

TEST(Wide, ComputesAsMpfrDoes) {
  const auto numbers = awkward_numbers();
  Reference result;
  for (const Wide a : numbers) {
    const Reference x(a);
    mpfr_sqrt(result.value, x.value, MPFR_RNDN);
    ASSERT_TRUE(result.is(sqrt(a))) << in_digits(a, 17);
    for (const Wide b : numbers) {
      const Reference y(b);
      const auto gives = [&](auto operation, Wide found) {
        operation(result.value, x.value, y.value, MPFR_RNDN);
        return result.is(found);
      };
      ASSERT_TRUE(gives(mpfr_add, a + b) && gives(mpfr_sub, a - b) && gives(mpfr_mul, a * b) &&
                  gives(mpfr_div, a / b) && (a < b) == (mpfr_less_p(x.value, y.value) != 0) &&
                  (a == b) == (mpfr_equal_p(x.value, y.value) != 0))
          << in_digits(a, 17) << " and " << in_digits(b, 17);
    }
  }
}

TEST(Wide, RoundsToDoublesOfEverySize) {
  for (const Wide number : awkward_numbers()) {
    for (const long exponent : {-1200, -1170, -1140, -1100, -100, -63, 0, 900, 960}) {
      const Wide x = ldexp(number, exponent);
      const Reference same(x);
      const double expected = mpfr_get_d(same.value, MPFR_RNDN);
      ASSERT_EQ(is_whole(x), mpfr_integer_p(same.value) != 0);
      ASSERT_EQ(isnan(x), std::isnan(static_cast<double>(x)));
      if (isnan(x)) continue;
      ASSERT_EQ(static_cast<double>(x), expected);
      Reference back;
      mpfr_set_d(back.value, expected, MPFR_RNDN);
      ASSERT_TRUE(back.is(expected));
    }
  }
}

TEST(Wide, HoldsEveryIntegerAndNumbersBeyondDoubles) {
  EXPECT_EQ(Wide(UINT64_MAX) - Wide(UINT64_MAX - 1), 1);
  EXPECT_EQ(Wide(INT64_MIN), -0x1p63);
  EXPECT_EQ(to_wide(fraction(-1, 3)), Wide(-1) / 3);
  EXPECT_EQ(in_digits(to_wide(parse_number("-1.23456e-9000")), 3), "-1.23e-9000");
  EXPECT_EQ(in_digits(Wide(1e300) * 2e300, 6), "2e+600");
  EXPECT_EQ(ldexp(Wide(1), 1L << 40), INFINITY);
  EXPECT_EQ(ldexp(Wide(1), -(1L << 40)), 0);
}

}  // namespace
}  // namespace shapcert
