#pragma once

#include <algorithm>
#include <bit>
#include <compare>
#include <concepts>
#include <cstdint>
#include <string>

#include "base/number.hpp"

namespace shapcert {

/// A floating-point number of 64 bits' precision, with exponents of up to 2^27. It holds any 64-bit
/// integer, and the square of any double. Each operation rounds to nearest, ties to even, in
/// integer arithmetic, so the bits are the same on every processor. MPFR gives the same bits, and
/// is too slow for a loop over a table's cells. What such loops call is always inlined, since the
/// linker may keep a copy from code that is compiled for a quick build.
class Wide {
 public:
  constexpr Wide() = default;

  [[gnu::always_inline]] constexpr Wide(double x) {
    const auto bits = std::bit_cast<std::uint64_t>(x);
    const auto biased = static_cast<std::int32_t>(bits >> 52U & 0x7FFU);
    negative_ = bits >= top_bit;
    if (biased == 0) {
      *this = scaled(negative_, bits & ~top_bit, -1074);
    } else {
      digits_ = bits << 11U | top_bit;
      exponent_ = biased == 0x7FF ? not_finite : biased - 1023;
    }
  }

  template <std::integral Whole>
  constexpr Wide(Whole x) : Wide(scaled(x < 0, x < 0 ? 0 - std::uint64_t(x) : x, 0)) {}

  /// The nearest to 2^exponent times a whole number.
  [[gnu::always_inline]] static constexpr Wide scaled(bool negative, __uint128_t whole,
                                                      std::int32_t exponent) {
    const auto high = static_cast<std::uint64_t>(whole >> 64U);
    if (high != 0) {
      const int zeros = std::countl_zero(high);
      return rounded(negative, whole << zeros, exponent + 127 - zeros);
    }
    const auto low = static_cast<std::uint64_t>(whole);
    if (low == 0) return {negative, 0, zero};
    const int zeros = std::countl_zero(low);
    return {negative, low << zeros, exponent + 63 - zeros};
  }

  /// The nearest double.
  [[gnu::always_inline]] constexpr explicit operator double() const {
    std::uint64_t bits = 0;
    if (exponent_ > 1023) {
      bits = std::uint64_t{isnan(*this) ? 0xFFFU : 0xFFEU} << 51U;
    } else if (exponent_ >= -1075) {
      const int normal = std::max(exponent_, -1022);
      const int dropped = 11 + normal - exponent_;
      const std::uint64_t kept = digits_ >> 1U >> (dropped - 1);
      bits = (static_cast<std::uint64_t>(normal + 1022) << 52U) + kept +
             rounds_up(kept, digits_ << (64 - dropped));
    }
    return std::bit_cast<double>(bits | std::uint64_t{negative_} << 63U);
  }

  /// |x| is digits() 2^(ilogb(x) - 63).
  [[nodiscard]] constexpr std::uint64_t digits() const { return digits_; }
  friend constexpr int ilogb(Wide x) { return x.exponent_; }
  friend constexpr bool isfinite(Wide x) { return x.exponent_ != not_finite; }
  friend constexpr bool isnan(Wide x) { return !isfinite(x) && x.digits_ != top_bit; }
  friend constexpr Wide abs(Wide x) { return {false, x.digits_, x.exponent_}; }
  friend constexpr Wide operator-(Wide x) { return {!x.negative_, x.digits_, x.exponent_}; }

  friend constexpr Wide ldexp(Wide x, long exponent) {
    return x.is_normal() ? in_range(x.negative_, x.digits_, x.exponent_ + exponent) : x;
  }

  friend constexpr bool is_whole(Wide x) {
    return x.digits_ == 0 || (isfinite(x) && x.exponent_ + std::countr_zero(x.digits_) >= 63);
  }

  [[gnu::always_inline]] friend constexpr std::partial_ordering operator<=>(Wide a, Wide b) {
    if (isnan(a) || isnan(b)) return std::partial_ordering::unordered;
    return a.signed_rank() <=> b.signed_rank();
  }
  friend constexpr bool operator==(Wide a, Wide b) {
    return a.rank() == b.rank() && (a.negative_ == b.negative_ || a.digits_ == 0) && !isnan(a);
  }

  [[gnu::always_inline]] friend constexpr Wide operator+(Wide a, Wide b) {
    const bool in_order = a.rank() >= b.rank();
    const Wide large = in_order ? a : b;
    const Wide small = in_order ? b : a;
    if (!large.is_normal()) return a.kind() + b.kind();
    const int gap = large.exponent_ - small.exponent_;
    if (gap > 65) return large;
    const __uint128_t first = __uint128_t{large.digits_} << 63U;
    __uint128_t second = __uint128_t{small.digits_} << 63U >> gap;
    // The last bit stands for those that were shifted out.
    if (gap > 63 && small.digits_ << (127 - gap) != 0) second |= 1U;
    const __uint128_t total = first + (large.negative_ == small.negative_ ? second : -second);
    return scaled(large.negative_ && total != 0, total, large.exponent_ - 126);
  }

  friend constexpr Wide operator*(Wide a, Wide b) {
    if (!a.is_normal() || !b.is_normal()) return a.kind() * b.kind();
    const __uint128_t product = __uint128_t{a.digits_} * b.digits_;
    const bool carries = product >> 127U != 0;
    const Wide x = rounded(a.negative_ != b.negative_, carries ? product : product << 1U, carries);
    return in_range(x.negative_, x.digits_, a.exponent_ + b.exponent_ + x.exponent_);
  }

  friend constexpr Wide operator/(Wide a, Wide b) {
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): these are doubles.
    if (!a.is_normal() || !b.is_normal()) return a.kind() / b.kind();
    const int borrows = a.digits_ < b.digits_ ? 1 : 0;
    const __uint128_t above = __uint128_t{a.digits_} << (63 + borrows);
    const auto quotient = static_cast<std::uint64_t>(above / b.digits_);
    const std::uint64_t rest = static_cast<std::uint64_t>(above) - quotient * b.digits_;
    // No quotient lies half way, and none rounds up to a power of two.
    return in_range(a.negative_ != b.negative_, quotient + (rest > b.digits_ - rest ? 1 : 0),
                    a.exponent_ - b.exponent_ - borrows);
  }

  friend constexpr Wide operator-(Wide a, Wide b) { return a + -b; }
  constexpr Wide& operator+=(Wide x) { return *this = *this + x; }
  constexpr Wide& operator-=(Wide x) { return *this = *this - x; }
  constexpr Wide& operator*=(Wide x) { return *this = *this * x; }
  constexpr Wide& operator/=(Wide x) { return *this = *this / x; }
  friend Wide sqrt(Wide x) { return x.root(); }

 private:
  static constexpr std::uint64_t top_bit = std::uint64_t{1} << 63U;
  static constexpr std::int32_t most_exponent = 1 << 27;
  // These two exponents lie outside that range, so that sizes still compare as their fields do.
  static constexpr std::int32_t zero = -2 * most_exponent;
  static constexpr std::int32_t not_finite = 2 * most_exponent;

  constexpr Wide(bool negative, std::uint64_t digits, std::int32_t exponent)
      : digits_(digits), exponent_(exponent), negative_(negative) {}

  static constexpr bool rounds_up(std::uint64_t kept, std::uint64_t dropped) {
    return dropped > top_bit - kept % 2;
  }

  /// The top one of the `bits` is set, and is worth 2^exponent.
  static constexpr Wide rounded(bool negative, __uint128_t bits, std::int32_t exponent) {
    auto digits = static_cast<std::uint64_t>(bits >> 64U);
    digits += rounds_up(digits, static_cast<std::uint64_t>(bits));
    return {negative, digits | top_bit, exponent + (digits == 0 ? 1 : 0)};
  }

  static constexpr Wide in_range(bool negative, std::uint64_t digits, long exponent) {
    if (exponent > most_exponent) return {negative, top_bit, not_finite};
    if (exponent < -most_exponent) return {negative, 0, zero};
    return {negative, digits, static_cast<std::int32_t>(exponent)};
  }

  [[nodiscard]] constexpr bool is_normal() const { return digits_ != 0 && isfinite(*this); }
  /// Where 0, infinity or NaN decides a result, any other number may as well be 1 or -1.
  [[nodiscard]] constexpr double kind() const {
    return static_cast<double>(is_normal() ? Wide(negative_, top_bit, 0) : *this);
  }
  [[nodiscard]] constexpr __int128_t rank() const {
    return __int128_t{exponent_ - zero} << 64U | digits_;
  }
  [[nodiscard]] constexpr __int128_t signed_rank() const { return negative_ ? -rank() : rank(); }
  [[nodiscard]] Wide root() const;

  std::uint64_t digits_ = 0;  // The top bit is set, unless the number is 0.
  std::int32_t exponent_ = zero;
  bool negative_ = false;
};

inline constexpr double wide_roundoff = 0x1p-64;

/// x within two roundings.
Wide to_wide(const Rational& x);
/// As printf's %g shows a double.
std::string in_digits(Wide x, int digits);

}  // namespace shapcert
