#include "properties/checker/input.hpp"

#include <nlohmann/json.hpp>
#include <tuple>

#include "algorithms/core/engine.hpp"
#include "base/errors.hpp"

namespace shapcert::checker {
namespace {

Integer read_whole(const JsonNode& node) {
  const Rational number = node.number();
  if (number.get_den() != 1) node.fail("must be a whole number");
  return number.get_num();
}

std::size_t read_count(const JsonNode& node) { return node.integer(0, 1'000'000'000); }

GameCase read_game_case(const JsonNode& node) {
  node.allow_only({"instance", "value", "epsilon"});
  GameCase game{games::read_game(node.at("instance"))};
  if (const auto value = node.find("value")) {
    const std::string& name = value->text();
    game.value = value->here([&] { return games::parse_value_kind(name); });
  }
  if (const auto epsilon = node.find("epsilon")) game.epsilon = epsilon->number();
  return game;
}

Formula read_formula(const JsonNode& node) {
  node.allow_only({"variables", "clauses"});
  const auto literal = [](const JsonNode& x) { return static_cast<int>(x.integer(-1000, 1000)); };
  return {read_count(node.at("variables")),
          node.at("clauses").each([&](const JsonNode& clause) { return clause.each(literal); })};
}

Input read_unchecked(const JsonNode& node) {
  if (node.find("instance")) return read_game_case(node);
  if (node.find("variables")) return read_formula(node);
  if (node.find("items")) {
    node.allow_only({"items", "target"});
    return SubsetSum{node.at("items").each(read_whole), read_whole(node.at("target"))};
  }
  if (node.find("dummies")) {
    node.allow_only({"dummies"});
    return node.at("dummies").each(read_count);
  }
  node.allow_only({"n", "k"});
  if (node.keys().empty()) return Nothing{};
  return Size{static_cast<std::size_t>(node.at("n").integer(1, largest_size)),
              static_cast<std::size_t>(node.at("k").integer(1, largest_size))};
}

}  // namespace

void validate(const Input& input) {
  if (const auto* game = std::get_if<GameCase>(&input)) {
    algorithms::validate(*game, {game->value, game->epsilon});
    games::validate_tied_weights(*game);
  } else if (const auto* problem = std::get_if<SubsetSum>(&input)) {
    gadgets::validate(*problem);
  } else if (const auto* formula = std::get_if<Formula>(&input)) {
    gadgets::validate(*formula);
  } else if (const auto* dummies = std::get_if<Dummies>(&input)) {
    gadgets::validate_dummies(*dummies);
  } else if (const auto* size = std::get_if<Size>(&input)) {
    if (size->n == 0 || size->k == 0) throw InputError("n and k must be at least 1");
  }
}

bool have_same_shape(const Input& a, const Input& b) {
  if (a.index() != b.index()) return false;
  if (!std::holds_alternative<GameCase>(a)) return true;
  const auto shape = [](const GameCase& game) {
    return std::tuple(game.kind, game.loss, game.groups.empty(), game.value.name,
                      game.epsilon.has_value());
  };
  return shape(std::get<GameCase>(a)) == shape(std::get<GameCase>(b));
}

Json input_json(const Input& input) {
  if (const auto* game = std::get_if<GameCase>(&input)) {
    Json json{{"instance", games::game_json(*game)}};
    if (!game->value.is_shapley()) json["value"] = games::name_of(game->value);
    if (game->epsilon) json["epsilon"] = number_json(*game->epsilon);
    return json;
  }
  if (const auto* problem = std::get_if<SubsetSum>(&input)) {
    return {{"items", numbers_json({problem->items.begin(), problem->items.end()})},
            {"target", number_json(problem->target)}};
  }
  if (const auto* formula = std::get_if<Formula>(&input)) {
    return {{"variables", formula->variables}, {"clauses", formula->clauses}};
  }
  if (const auto* dummies = std::get_if<Dummies>(&input)) return {{"dummies", *dummies}};
  if (const auto* size = std::get_if<Size>(&input)) return {{"n", size->n}, {"k", size->k}};
  return Json::object();
}

Input read_input(const JsonNode& node) {
  Input input = read_unchecked(node);
  node.here([&] { validate(input); });
  return input;
}

}  // namespace shapcert::checker
