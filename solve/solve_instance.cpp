#include <algorithm>

#include "algorithms/core/losses.hpp"
#include "base/floating_point.hpp"
#include "base/limits.hpp"
#include "games/game_json.hpp"
#include "solve/solve.hpp"

namespace shapcert::reference {
namespace {

/// From this size on, `auto` works in doubles whenever they reach the error.
constexpr std::size_t large_instance = 100'000;

bool is_large_regression(const JsonNode& instance) {
  const auto weights = instance.find("weights");
  const auto targets = instance.find("targets");
  return weights && targets && weights->is_array() && targets->is_array() &&
         weights->size() == targets->size() && weights->size() >= large_instance &&
         weights->size() <= limits::points && !instance.find("groups") && !instance.find("levels");
}

/// What as_doubles makes of the game, one number at a time. Empty for anything irregular, such as
/// a weight that is not positive: the ordinary route then serves it, or names the fault.
std::optional<algorithms::DoubleGame> read_in_doubles(const JsonNode& instance,
                                                      const games::Game& first) {
  const JsonNode weights = instance.at("weights");
  auto game = algorithms::rules_in_doubles(first, weights.size());
  game.weights =
      weights.each([](const JsonNode& weight) { return algorithms::quotient(weight.number()); });
  game.residuals = instance.at("targets").each([&](const JsonNode& target) {
    return algorithms::residual_of(target.number(), first.query_target);
  });
  if (algorithms::largest_residual(game) == 0 || !game.in_range()) return std::nullopt;
  return game;
}

std::optional<algorithms::Plan> plan_without_fractions(const JsonNode& instance,
                                                       const algorithms::Request& request,
                                                       std::string_view engine) {
  if (!request.epsilon || !is_large_regression(instance)) return std::nullopt;
  const games::Game first = games::read_first_point(instance);
  algorithms::validate(first, request);
  auto ready = double_engine_for({first, instance.at("weights").size(), false}, request,
                                 algorithms::double_target(request), engine);
  if (!ready) return std::nullopt;
  auto game = read_in_doubles(instance, first);
  if (!game) return std::nullopt;
  auto plan = algorithms::plan_in_doubles(std::move(*ready), std::move(*game));
  return plan && plan->cost.within(request.budget) ? plan : std::nullopt;
}

}  // namespace

algorithms::Solution solve_instance(std::string text, const algorithms::Request& request,
                                    std::string_view engine) {
  const StandardFloatingPoint mode;
  std::optional<algorithms::Plan> direct;
  games::Game game;
  {
    const JsonDocument document(std::move(text));
    direct = plan_without_fractions(document.root(), request, engine);
    if (!direct) game = games::read_game(document.root());
  }
  return direct ? direct->run() : reference::solve(game, request, engine);
}

}  // namespace shapcert::reference
