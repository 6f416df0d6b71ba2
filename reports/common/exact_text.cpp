#include "reports/common/exact_text.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace shapcert::reports {

std::string exact_text(const Rational& x) {
  constexpr std::size_t most_padding = 6;
  Integer rest = x.get_den();
  std::size_t places = 0;
  for (const Integer factor : {2, 5})
    places = std::max(places, mpz_remove(rest.get_mpz_t(), rest.get_mpz_t(), factor.get_mpz_t()));
  if (rest != 1) return x.get_str();
  const Integer digits = abs(numerator_over(x, power(10, places)));
  std::string plain = fmt::format("{}{:0>{}}", x < 0 ? "-" : "", digits.get_str(), places + 1);
  if (places > 0) plain.insert(plain.size() - places, ".");
  if (plain.find(std::string(most_padding, '0')) == std::string::npos) return plain;
  std::string scientific = decimal_text(x);
  return scientific.size() < plain.size() ? scientific : plain;
}

}  // namespace shapcert::reports
