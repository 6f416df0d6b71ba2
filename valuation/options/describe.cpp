#include "valuation/options/describe.hpp"

#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "valuation/options/options.hpp"

namespace shapcert::valuation {
namespace {

Json as_json(const games::Payoffs& payoffs) { return games::payoffs_json(payoffs); }
Json as_json(const auto& plain) { return plain; }

std::string_view ties_covered(const QueryGames& games) {
  if (!games.can_tie()) return "";
  switch (games.settings().tied_rows_in_force()) {
    case TiedRows::share: return "; tied rows count in all their orders";
    case TiedRows::draw:
      return "; tied rows count in one drawn order and its reverse, and equal rows get their mean";
    case TiedRows::first: break;
  }
  return "; of tied rows, the earlier is nearer";
}

std::string_view queries_covered(const QueryGames& games) {
  if (games.settings().balance) return "; each class of the queries has the same total weight";
  return games.data().test.query_weights.empty() ? "" : "; queries count by their weights";
}

}  // namespace

std::vector<SettingInForce> settings_in_force(const Valuation& valuation) {
  const auto& games = valuation.games();
  std::vector<SettingInForce> settings;
  for (const Option& option : options()) {
    if (option.in_force == nullptr || (option.needs_features && games.source())) continue;
    if (option.applies != nullptr && !option.applies(games.rules(), games.settings())) continue;
    if (auto value = option.in_force(valuation))
      settings.push_back({option.keyword(), std::move(*value)});
  }
  return settings;
}

Json settings_json(const std::vector<SettingInForce>& settings) {
  Json json = Json::object();
  for (const auto& [name, value] : settings) {
    json[name] = std::visit([](const auto& item) { return as_json(item); }, value);
  }
  return json;
}

std::string by_target_text(const QueryGames& games,
                           const Rational& (QueryGames::*number)(std::size_t) const) {
  std::vector<std::string> texts(games.data().outputs());
  for (std::size_t output = 0; output < texts.size(); ++output)
    texts[output] = approximately((games.*number)(output));
  return fmt::format("{}", fmt::join(texts, " "));
}

std::string coverage_of(const QueryGames& games) {
  const std::string rounding = rounding_of(games);
  const bool has_true_weights = games.rules().has_weights() && !games.settings().weight_bits;
  std::string game = fmt::format("game on the numbers as they are written, with exact ranks{}",
                                 has_true_weights ? " and the kernel's true weights" : "");
  if (!games.rules().has_k()) game = "game on the bins as they are written";
  if (games.source()) game = "game on the given order and weights";
  if (games.data().graph) game = "game on the listed neighbours, at the listed distances";
  return (rounding.empty()
              ? "the " + game
              : fmt::format("the rounded {}, but with {}; the errors do not cover that rounding",
                            game, rounding)) +
         std::string(ties_covered(games)) + std::string(queries_covered(games)) +
         (games.data().graph ? "; whether they are the nearest rows is not checked" : "");
}

std::string rounding_of(const QueryGames& games) {
  std::vector<std::string> parts;
  if (const auto bits = games.settings().weight_bits)
    parts.push_back(fmt::format("weights rounded to whole numbers up to 2^{}", *bits));
  if (games.settings().target_bits) {
    parts.push_back("training targets rounded to multiples of " +
                    by_target_text(games, &QueryGames::target_step));
  }
  return fmt::format("{}", fmt::join(parts, " and "));
}

}  // namespace shapcert::valuation
