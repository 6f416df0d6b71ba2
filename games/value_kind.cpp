#include "games/value_kind.hpp"

#include "base/errors.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace shapcert::games {
namespace {

const std::vector<std::string_view>& value_names() {
  static const std::vector<std::string_view> names{"shapley", "banzhaf", "loo", "owen", "beta:A,B"};
  return names;
}

Rational parse_beta_parameter(std::string_view text) {
  Rational parameter = parse_number(text);
  if (parameter <= 0) throw InputError("the parameters of beta:A,B must be positive");
  if (parameter > limits::beta_parameter || parameter * limits::beta_parameter < 1) {
    throw LimitError(fmt::format("the parameters of beta:A,B are limited to between 1/{0} and {0}",
                                 limits::beta_parameter));
  }
  return parameter;
}

}  // namespace

ValueKind parse_value_kind(std::string_view text) {
  constexpr std::string_view prefix = "beta:";
  if (!text.starts_with(prefix)) {
    return {static_cast<ValueKind::Name>(choose(text, value_names()))};
  }
  text.remove_prefix(prefix.size());
  const auto comma = text.find(',');
  if (comma == std::string_view::npos) {
    throw InputError("beta takes two parameters, as in beta:16,1");
  }
  return {ValueKind::Name::beta, parse_beta_parameter(text.substr(0, comma)),
          parse_beta_parameter(text.substr(comma + 1))};
}

std::string name_of(const ValueKind& value) {
  if (value.name != ValueKind::Name::beta) {
    return std::string(value_names()[static_cast<std::size_t>(value.name)]);
  }
  return "beta:" + value.alpha.get_str() + "," + value.beta.get_str();
}

}  // namespace shapcert::games
