#pragma once

#include <string>
#include <string_view>

#include "base/number.hpp"

namespace shapcert::games {

/// Which average of the marginal contributions is wanted.
struct ValueKind {
  enum class Name { shapley, banzhaf, loo, owen, beta };

  Name name = Name::shapley;
  /// Beta(alpha, beta) in Kwon and Zou's convention: a large alpha favours small coalitions.
  Rational alpha = 1;
  Rational beta = 1;
  bool operator==(const ValueKind&) const = default;

  [[nodiscard]] bool is_shapley() const { return name == Name::shapley; }
  [[nodiscard]] bool is_owen() const { return name == Name::owen; }
  /// Whether the values add up to U(all) - U(empty).
  [[nodiscard]] bool is_efficient() const { return is_shapley() || is_owen(); }
};

/// Reads "shapley", "banzhaf", "loo", "owen" or "beta:A,B".
ValueKind parse_value_kind(std::string_view text);
std::string name_of(const ValueKind& value);

}  // namespace shapcert::games
