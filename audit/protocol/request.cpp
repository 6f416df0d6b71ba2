#include "audit/protocol/request.hpp"

#include <nlohmann/json.hpp>

#include "audit/audit_game.hpp"
#include "audit/cases/coalitions.hpp"
#include "audit/protocol/reply.hpp"
#include "base/limits.hpp"
#include "base/names.hpp"

namespace shapcert::audit {
namespace {

bool has_bins(const games::Rules& rules) { return traits_of(plain_game_of(rules.kind)).has_bins; }

bool has_default(const games::Rules& rules) {
  return traits_of(plain_game_of(rules.kind)).has_default();
}

void write_rules(Json& json, const Case& test) {
  const auto& rules = test.rules;
  json["game"] = name_of(rules.kind);
  if (rules.has_loss()) json["loss"] = name_of(rules.loss);
  if (rules.is_logarithmic()) json["smoothing"] = nearest_double(rules.smoothing);
  if (!test.value.is_shapley()) json["value"] = name_of(test.value);
  json["k"] = rules.k;
  if (test.has_labels()) json["classes"] = rules.classes;
  if (has_default(rules)) json["default"] = to_double(rules.default_target);
  if (rules.has_tie()) json["tie"] = name_of(rules.tie);
  for (const auto& row : rules.table) json["table"].push_back(numbers_json(row));
  if (rules.has_payoffs() && rules.table.empty()) json["payoffs"] = payoffs_json(rules.payoffs);
  if (test.radius) json["radius"] = *test.radius;
  json["kernel"] = name_of(test.kernel);
  if (test.metric) json["metric"] = name_of(*test.metric);
  if (test.seed) json["seed"] = *test.seed;
  if (test.epsilon) json["epsilon"] = *test.epsilon;
}

void write_points(Json& json, const std::string& side, const std::vector<Point>& points,
                  bool labelled) {
  for (const auto& point : points) json["x_" + side].push_back(point.x);
  Json& targets = json["y_" + side];
  for (const auto& point : points) {
    const auto label = static_cast<long>(point.y);
    targets.push_back(!labelled ? Json(point.y) : label < 0 ? Json(nullptr) : Json(label));
  }
}

double read_moderate(const JsonNode& number) {
  const double value = nearest_double(number);
  if (!(std::abs(value) < largest_coordinate)) number.fail("must be below 1e100 in size");
  return value;
}

JsonNode with_size(const JsonNode& list, std::size_t size) {
  if (list.size() != size) list.fail("must have " + std::to_string(size) + " entries");
  return list;
}

games::Rules read_rules(const JsonNode& request) {
  games::Rules rules;
  rules.kind = games::parse_kind(request.at("game").text());
  if (rules.has_loss()) rules.loss = games::parse_loss(request.at("loss").text());
  rules.k = request.at("k").integer(1, limits::neighbours);
  if (has_default(rules)) rules.default_target = read_moderate(request.at("default"));
  if (!rules.has_targets()) rules.classes = request.at("classes").integer(1, limits::classes);
  if (rules.has_tie()) rules.tie = games::parse_tie(request.at("tie").text());
  if (const auto table = request.find("table"); table && has_bins(rules)) {
    rules.table = table->each([](const JsonNode& row) { return row.numbers(); });
  } else if (rules.has_payoffs()) {
    rules.payoffs = games::read_payoffs(request.at("payoffs"));
  }
  games::validate_rules(rules);
  return rules;
}

std::vector<Point> read_side(const JsonNode& request, const std::string& side,
                             const games::Rules& rules) {
  return read_points(request, side, [&](const JsonNode& y) -> double {
    if (rules.has_targets()) return read_moderate(y);
    if (has_bins(rules) && side == "train" && y.is_null()) return games::outside_bin;
    return y.integer(0, static_cast<long>(rules.classes) - 1);
  });
}

}  // namespace

std::vector<Point> read_points(const JsonNode& request, const std::string& side,
                               const std::function<double(const JsonNode&)>& read_target) {
  const JsonNode places = request.at("x_" + side);
  if (places.size() == 0) places.fail("must not be empty");
  const std::size_t dimensions = request.at("x_train")[0].size();
  const JsonNode targets = with_size(request.at("y_" + side), places.size());
  std::vector<Point> points(places.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    points[i] = {with_size(places[i], dimensions).each(read_moderate), read_target(targets[i])};
  }
  return points;
}

Json request_json(const Case& test, long id) {
  Json json{{"id", id}, {"format", 1}};
  write_rules(json, test);
  write_points(json, "train", test.rows, test.has_labels());
  write_points(json, "test", test.queries, test.has_labels());
  if (test.value.is_owen()) {
    for (const auto& row : test.rows) json["groups"].push_back(row.group);
  }
  for (const auto& query : test.queries) json["order"].push_back(test.order(query));
  for (const auto& query : test.queries) json["weights"].push_back(test.weights(query));
  if (names_coalitions(test)) json["coalitions"] = coalitions_of(test).listed;
  return json;
}

Case read_request(const JsonNode& request) {
  request.check_format("request");
  Case test{read_rules(request)};
  if (const auto value = request.find("value")) test.value = games::parse_value_kind(value->text());
  if (const auto radius = request.find("radius")) test.radius = read_moderate(*radius);
  test.kernel = parse_kernel(request.at("kernel").text());
  if (const auto metric = request.find("metric")) {
    test.metric = metric->here([&] { return parse_name<tables::Metric>(metric->text()); });
  }
  if (const auto seed = request.find("seed")) test.seed = seed->integer(0, UINT32_MAX);
  if (const auto epsilon = request.find("epsilon")) test.epsilon = read_moderate(*epsilon);
  test.lists_coalitions = request.find("coalitions").has_value();
  test.needs_doubles = true;
  test.rows = read_side(request, "train", test.rules);
  test.queries = read_side(request, "test", test.rules);
  if (test.size() * test.queries.size() > limits::points) request.fail("is too large");
  for (std::size_t row = 0; test.value.is_owen() && row < test.size(); ++row) {
    test.rows[row].group =
        with_size(request.at("groups"), test.size())[row].integer(0, limits::points);
  }
  for (std::size_t q = 0; test.kernel == Kernel::given && q < test.queries.size(); ++q) {
    test.queries[q].given = with_size(request.at("weights")[q], test.size()).each(read_moderate);
  }
  if (!is_clear_cut(test, Ties::any)) {
    request.fail("rounding could change a rank or a vote; move the rows further apart");
  }
  return test;
}

}  // namespace shapcert::audit
