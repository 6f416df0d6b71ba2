#include "games/game_json.hpp"

#include <limits>
#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace shapcert {

std::string json_text(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

Json number_json(const Rational& x) {
  const bool survives_doubles = x.get_den() == 1 && bit_length(x.get_num()) <= 53;
  return survives_doubles ? Json(x.get_num().get_si()) : Json(x.get_str());
}

Json numbers_json(const Values& numbers) {
  Json array = Json::array();
  for (const auto& x : numbers) array.push_back(number_json(x));
  return array;
}

Json strings_json(const Values& numbers) {
  Json array = Json::array();
  for (const auto& x : numbers) array.push_back(x.get_str());
  return array;
}

namespace games {
namespace {

constexpr long largest_long = std::numeric_limits<long>::max();

std::vector<std::string_view> keys_of(const Rules& rules) {
  std::vector<std::string_view> keys{"format", "game", "groups"};
  const auto add_if = [&](bool has, std::initializer_list<std::string_view> more) {
    if (has) keys.insert(keys.end(), more);
  };
  add_if(rules.has_k(), {"k", "levels"});
  add_if(rules.has_loss(), {"loss"});
  add_if(rules.has_classes(), {"classes"});
  add_if(rules.has_weights(), {"weights"});
  add_if(rules.has_targets(), {"targets", "query_target"});
  add_if(rules.has_loss(), {"default"});
  add_if(rules.has_classes() && rules.has_loss(), {"smoothing"});
  add_if(rules.has_tie(), {"tie"});
  add_if(rules.has_payoffs(), {"payoffs"});
  add_if(rules.kind == Kind::bin, {"table"});
  add_if(!rules.has_targets(), {"labels", "query_label"});
  return keys;
}

template <class Parse>
auto read_name(const JsonNode& node, const Parse& parse) {
  const std::string name = as_keyword(node.text());
  return node.here([&] { return parse(name); });
}

Label read_label(const JsonNode& node) {
  return static_cast<Label>(node.integer(0, std::numeric_limits<Label>::max()));
}

/// An empty list would be taken for an absent one.
JsonNode non_empty(const JsonNode& list) {
  if (list.size() == 0) list.fail("must not be empty");
  return list;
}

void read_bin_rule(const JsonNode& instance, Game& game) {
  const auto table = instance.find("table");
  if (table.has_value() == instance.find("payoffs").has_value()) {
    instance.fail(R"(the bin game takes exactly one of "payoffs" and "table")");
  }
  if (table) game.table = non_empty(*table).each([](const JsonNode& row) { return row.numbers(); });
}

template <class ReadList>
Game read_game_with(const JsonNode& instance, const ReadList& read_list) {
  instance.check_format("instance");
  Game game;
  game.kind = read_name(instance.at("game"), parse_kind);
  instance.allow_only(keys_of(game));
  if (game.kind == Kind::bin) read_bin_rule(instance, game);
  if (game.has_k()) game.k = instance.at("k").integer(1, largest_long);
  if (game.has_loss()) game.loss = read_name(instance.at("loss"), parse_loss);
  if (const auto smoothing = instance.find("smoothing")) {
    if (!game.is_logarithmic()) smoothing->fail("only log loss is smoothed");
    game.smoothing = smoothing->number();
  }
  if (game.has_classes()) game.classes = instance.at("classes").integer(1, largest_long);
  if (game.has_weights()) game.weights = read_list(instance.at("weights"));
  if (game.has_payoffs() && game.table.empty()) game.payoffs = read_payoffs(instance.at("payoffs"));
  if (game.has_tie()) game.tie = read_name(instance.at("tie"), parse_tie);
  if (game.has_targets()) {
    game.targets = read_list(instance.at("targets"));
    game.query_target = instance.at("query_target").number();
    if (game.has_loss()) game.default_target = instance.at("default").number();
  } else {
    game.labels = instance.at("labels").each([&](const JsonNode& label) {
      return game.kind == Kind::bin && label.is_null() ? outside_bin : read_label(label);
    });
    game.query_label = read_label(instance.at("query_label"));
    if (const auto chances = instance.find("default")) {
      game.default_distribution = non_empty(*chances).numbers();
    }
  }
  for (const auto& [key, list] : {std::pair{"groups", &game.groups}, {"levels", &game.levels}}) {
    if (const auto given = instance.find(key)) {
      *list = non_empty(*given).each(
          [](const JsonNode& item) { return item.integer(-largest_long, largest_long); });
    }
  }
  validate(game);
  validate_tied_weights(game);
  return game;
}

}  // namespace

Payoffs read_payoffs(const JsonNode& payoffs) {
  payoffs.allow_only({"correct", "wrong", "none"});
  return {payoffs.at("correct").number(), payoffs.at("wrong").number(),
          payoffs.at("none").number()};
}

Game read_game(const JsonNode& instance) {
  return read_game_with(instance, [](const JsonNode& list) { return list.numbers(); });
}

Game read_first_point(const JsonNode& instance) {
  return read_game_with(instance, [](const JsonNode& list) { return Values{list[0].number()}; });
}

Game parse_game(std::string text) { return read_game(JsonDocument(std::move(text)).root()); }

Json payoffs_json(const Payoffs& payoffs) {
  return {{"correct", number_json(payoffs.correct)},
          {"wrong", number_json(payoffs.wrong)},
          {"none", number_json(payoffs.none)}};
}

Json game_json(const Game& game) {
  Json json{{"game", name_of(game.kind)}};
  if (game.has_k()) json["k"] = game.k;
  if (game.has_loss()) json["loss"] = name_of(game.loss);
  if (game.is_logarithmic()) json["smoothing"] = number_json(game.smoothing);
  if (game.has_classes()) json["classes"] = game.classes;
  if (game.has_weights()) json["weights"] = numbers_json(game.weights);
  if (game.has_targets()) {
    json["targets"] = numbers_json(game.targets);
    json["query_target"] = number_json(game.query_target);
    if (game.has_loss()) json["default"] = number_json(game.default_target);
  } else {
    auto& labels = json["labels"] = Json::array();
    for (const Label label : game.labels) {
      labels.push_back(label == outside_bin ? Json(nullptr) : Json(label));
    }
    json["query_label"] = game.query_label;
  }
  if (game.kind == Kind::soft_label && !game.default_distribution.empty()) {
    json["default"] = numbers_json(game.default_distribution);
  }
  if (game.has_tie()) json["tie"] = name_of(game.tie);
  if (game.kind == Kind::bin && !game.table.empty()) {
    for (const auto& row : game.table) json["table"].push_back(numbers_json(row));
  } else if (game.has_payoffs()) {
    json["payoffs"] = payoffs_json(game.payoffs);
  }
  if (!game.groups.empty()) json["groups"] = game.groups;
  if (!game.levels.empty()) json["levels"] = game.levels;
  return json;
}

}  // namespace games
}  // namespace shapcert
