#include "base/wide.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace shapcert {

static_assert(GMP_NUMB_BITS == 64);

Wide Wide::root() const {
  if (!is_normal() || negative_) return std::sqrt(kind());
  const int odd = exponent_ & 1;
  const __uint128_t square = __uint128_t{digits_} << (63 + odd);
  const std::array limbs{static_cast<mp_limb_t>(square), static_cast<mp_limb_t>(square >> 64U)};
  mp_limb_t below = 0;
  mpn_sqrtrem(&below, nullptr, limbs.data(), limbs.size());
  const bool is_nearer_above = square - __uint128_t{below} * below > below;
  return scaled(false, __uint128_t{below} + is_nearer_above, (exponent_ - odd) / 2 - 63);
}

Wide to_wide(const Rational& x) {
  if (x == 0) return 0;
  const long shift = 100 - binary_exponent(x);
  const Integer whole = round_down(abs(x) * signed_power(2, shift));
  const Integer high = whole >> 64U;
  return ldexp(Wide::scaled(x < 0, __uint128_t{high.get_ui()} << 64U | whole.get_ui(), 0), -shift);
}

std::string in_digits(Wide x, int digits) {
  const auto rounded = static_cast<double>(x);
  if (std::isnormal(rounded) || x == 0 || !isfinite(x))
    return fmt::format("{:.{}g}", rounded, digits);
  const mpf_class size(static_cast<unsigned long>(x.digits()) * signed_power(2, ilogb(x) - 63),
                       128);
  std::array<char, 64> text{};
  gmp_snprintf(text.data(), text.size(), "%s%.*Fg", x < 0 ? "-" : "", digits, size.get_mpf_t());
  return text.data();
}

}  // namespace shapcert
