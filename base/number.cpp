#include "base/number.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "base/errors.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace shapcert {
namespace {

/// The unread rest of a number's text.
struct NumberScanner {
  std::string_view rest;

  bool take(char wanted) {
    if (rest.empty() || rest.front() != wanted) return false;
    rest.remove_prefix(1);
    return true;
  }
  bool take_minus_sign() { return !take('+') && take('-'); }
  std::string_view take_digits() {
    std::size_t length = 0;
    while (length < rest.size() && rest[length] >= '0' && rest[length] <= '9') ++length;
    const auto digits = rest.substr(0, length);
    rest.remove_prefix(length);
    return digits;
  }
};

[[noreturn]] void reject_number(std::string_view text) {
  throw InputError(
      fmt::format("{} is not a number such as 12, -0.25, 1e-300 or -7/3", quote(text)));
}

long scan_exponent(NumberScanner& scanner, std::string_view text) {
  if (!scanner.take('e') && !scanner.take('E')) return 0;
  const bool negative = scanner.take_minus_sign();
  const auto digits = scanner.take_digits();
  if (digits.empty() || !scanner.rest.empty()) reject_number(text);
  long exponent = 0;
  const auto parsed = std::from_chars(digits.data(), digits.data() + digits.size(), exponent);
  if (parsed.ec != std::errc() || exponent > limits::number_exponent) {
    throw LimitError(fmt::format("the exponent of {} is past the limit of {}; rescale the data",
                                 quote(text), limits::number_exponent));
  }
  return negative ? -exponent : exponent;
}

}  // namespace

Rational parse_number(std::string_view text) {
  if (text.size() > limits::number_digits) {
    throw LimitError(fmt::format("a number of {} characters is past the limit of {}; round it",
                                 text.size(), limits::number_digits));
  }
  NumberScanner scanner{text};
  const bool negative = scanner.take_minus_sign();
  std::string digits(scanner.take_digits());
  Rational result;
  long exponent = 0;
  if (scanner.take('/')) {
    const std::string below(scanner.take_digits());
    if (below.empty()) reject_number(text);
    result.get_den().set_str(below, 10);
    if (result.get_den() == 0) throw InputError(fmt::format("{} divides by zero", quote(text)));
  } else {
    const auto decimals = scanner.take('.') ? scanner.take_digits() : std::string_view();
    digits += decimals;
    exponent = scan_exponent(scanner, text) - static_cast<long>(decimals.size());
  }
  if (digits.empty() || !scanner.rest.empty()) reject_number(text);
  result.get_num().set_str(digits, 10);
  if (exponent > 0) result.get_num() *= power(10, exponent);
  if (exponent < 0) result.get_den() = power(10, -exponent);
  result.canonicalize();
  if (negative) result = -result;
  return result;
}

Rational fraction(Integer numerator, Integer denominator) {
  if (denominator == 0) throw std::domain_error("division by zero");
  Rational result;
  result.get_num() = std::move(numerator);
  result.get_den() = std::move(denominator);
  result.canonicalize();
  return result;
}

Integer as_integer(__int128_t x) {
  return (Integer(static_cast<long>(x >> 64U)) << 64U) + static_cast<unsigned long>(x);
}

Integer as_integer(__uint128_t x) {
  return (Integer(static_cast<unsigned long>(x >> 64U)) << 64U) + static_cast<unsigned long>(x);
}

Integer factorial(std::size_t n) {
  Integer result;
  mpz_fac_ui(result.get_mpz_t(), n);
  return result;
}

Integer binomial(long n, long k) {
  Integer result;
  if (k >= 0 && k <= n) mpz_bin_uiui(result.get_mpz_t(), n, k);
  return result;
}

Integer power(const Integer& base, std::size_t exponent) {
  Integer result;
  mpz_pow_ui(result.get_mpz_t(), base.get_mpz_t(), exponent);
  return result;
}

Rational signed_power(const Integer& base, long exponent) {
  return exponent >= 0 ? Rational(power(base, exponent)) : fraction(1, power(base, -exponent));
}

std::size_t bit_length(const Integer& x) { return x == 0 ? 0 : mpz_sizeinbase(x.get_mpz_t(), 2); }

std::size_t bit_size(const Rational& x) {
  return bit_length(x.get_num()) + bit_length(x.get_den());
}

long binary_exponent(const Rational& x) {
  return static_cast<long>(bit_length(x.get_num())) - static_cast<long>(bit_length(x.get_den()));
}

Integer round_down(const Rational& x) {
  Integer result;
  mpz_fdiv_q(result.get_mpz_t(), x.get_num_mpz_t(), x.get_den_mpz_t());
  return result;
}

Integer round_up(const Rational& x) { return -round_down(-x); }

Integer round_nearest(const Rational& x) { return round_down(x + Rational(1, 2)); }

double to_double(const Rational& x) {
  // GMP leaves overflow to the platform, which may trap.
  const bool long_numerator = mpz_size(x.get_num_mpz_t()) * GMP_NUMB_BITS > 1022;
  if (long_numerator && binary_exponent(x) > 1022 && abs(x) > std::numeric_limits<double>::max()) {
    return sgn(x) * std::numeric_limits<double>::infinity();
  }
  return x.get_d();
}

Rational largest_magnitude(const Values& numbers) {
  if (numbers.empty()) return 0;
  const auto extremes = std::minmax_element(numbers.begin(), numbers.end());
  return std::max<Rational>(-*extremes.first, *extremes.second);
}

void FractionSum::add(Rational term) {
  for (std::size_t carry = count_++; carry % 2 == 1; carry /= 2) {
    term += partial_.back();
    partial_.pop_back();
  }
  partial_.push_back(std::move(term));
}

Rational FractionSum::total() const {
  Rational result;
  for (std::size_t j = partial_.size(); j-- > 0;) result += partial_[j];
  return result;
}

Rational sum(const Values& terms) {
  FractionSum result;
  for (const auto& term : terms) result.add(term);
  return result.total();
}

Integer numerator_over(const Rational& x, const Integer& denominator) {
  Integer result;
  mpz_divexact(result.get_mpz_t(), denominator.get_mpz_t(), x.get_den_mpz_t());
  result *= x.get_num();
  return result;
}

void cover_denominator(Integer& multiple, const Rational& x) {
  if (mpz_divisible_p(multiple.get_mpz_t(), x.get_den_mpz_t()) == 0) {
    multiple = lcm(multiple, x.get_den());
  }
}

}  // namespace shapcert
