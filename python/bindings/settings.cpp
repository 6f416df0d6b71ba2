#include <cmath>

#include "games/errors.hpp"
#include "games/text.hpp"
#include "python/bindings/bindings.hpp"

namespace shapcert::python {
namespace {

double real_setting(const std::string& text) {
  return tables::read_double(text, {}).value_or(to_double(parse_number(text)));
}

std::size_t count_setting(const std::string& text) {
  const Rational number = parse_number(text);
  if (number.get_den() != 1 || number < 1 || !number.get_num().fits_slong_p()) {
    throw InputError(quote(text) + " is not a whole number from 1 to 2^63");
  }
  return number.get_num().get_ui();
}

double budget_setting(const std::string& text) {
  const double number = real_setting(text);
  if (number <= 0) throw InputError(quote(text) + " is not positive");
  return number;
}

}  // namespace

valuation::Settings read_settings(const Options& options) {
  valuation::Settings settings;
  const auto read = [&](const std::string& name, auto& field, const auto& parse) {
    const auto found = options.find(name);
    if (found != options.end()) field = at_place(name, [&] { return parse(found->second); });
  };
  read("game", settings.game, games::parse_kind);
  read("loss", settings.loss, games::parse_loss);
  read("k", settings.k, count_setting);
  read("default", settings.default_target, parse_number);
  read("tie", settings.tie, games::parse_tie);
  read("value", settings.value, games::parse_value_kind);
  read("aggregate", settings.aggregate, valuation::parse_aggregate);
  read("radius", settings.radius, real_setting);
  read("kernel", settings.kernel, tables::parse_kernel);
  read("bandwidth", settings.bandwidth, real_setting);
  read("offset", settings.offset, real_setting);
  read("cap", settings.cap, real_setting);
  read("weight_floor", settings.weight_floor, real_setting);
  read("weight_bits", settings.weight_bits, count_setting);
  read("target_bits", settings.target_bits, count_setting);
  read("epsilon", settings.epsilon, parse_number);
  read("max_steps", settings.budget.steps, budget_setting);
  read("max_memory", settings.budget.bytes,
       [](const auto& gb) { return 1e9 * budget_setting(gb); });
  const auto is_true = [](const std::string& text) { return choose(text, {"false", "true"}) == 1; };
  read("standardize", settings.standardize, is_true);
  read("exact", settings.exact, is_true);
  if (options.contains("correct")) {
    auto& payoffs = settings.payoffs.emplace();
    read("correct", payoffs.correct, parse_number);
    read("wrong", payoffs.wrong, parse_number);
    read("none", payoffs.none, parse_number);
  }
  return settings;
}

}  // namespace shapcert::python
