#include "algorithms/exp_sum/schedule.hpp"
#include "data/tables/encode.hpp"
#include "properties/claims/engines/slips.hpp"
#include "properties/claims/support/from_coq.hpp"
#include "valuation/options/options.hpp"
#include "valuation/results/printed.hpp"
#include "valuation/valuation.hpp"

namespace shapcert::claims {
namespace {

/// A case's K says which arithmetic to use, and its N which line, from 1.
enum : std::size_t { in_doubles = 1, in_balls = 2 };

valuation::Choices choices_in(const JsonNode& settings) {
  valuation::Choices choices{.encoding = {.targets = {"target"}}};
  for (const auto& key : settings.keys()) {
    const JsonNode setting = settings.at(key);
    const bool is_switch = !setting.is_string() && !setting.is_number();
    valuation::option_named(key).read(choices, is_switch ? fmt::format("{}", setting.boolean())
                                                         : std::string(setting.number_text()));
  }
  valuation::settle(choices);
  return choices;
}

tables::Dataset data_in(const JsonNode& line, const valuation::Choices& choices) {
  const tables::Table train("train", line.at("train").text(), choices.reading);
  if (line.at("test").is_null())
    return tables::encode(tables::Sources{&train, &train}, std::nullopt, choices.encoding).data;
  return tables::encode(train, tables::Table("test", line.at("test").text(), choices.reading),
                        choices.encoding);
}

/// The passes of exp-sum in doubles for one query, with a slip where the mutant asks for one.
std::vector<double> values_by_passes(const valuation::Valuation& valuation,
                                     const algorithms::DoubleGame& game, bool needs_blocks,
                                     Mutant mutant) {
  const auto& strategy = valuation.strategy();
  const algorithms::MeanCoefficients coefficients({}, game.weights.size(), game.k);
  auto schedule =
      algorithms::schedule_exp_sum(game, coefficients, to_double(strategy.request.epsilon.value()))
          .value();
  require(strategy.double_engine.value().run(game).value().values ==
              algorithms::run_exp_sum(game, coefficients, schedule).values,
          "the valuation has other passes than these");
  std::size_t in_blocks = 0;
  for (auto& block : schedule.blocks.at(0).blocks) {
    if (block.ranks.size == 1) continue;
    in_blocks += block.ranks.size;
    if (mutant.real("at most one point of a block in a window")) block.shape.layers = 1;
  }
  require(!needs_blocks || 2 * in_blocks >= game.weights.size(), "only {} of {} rows are in blocks",
          in_blocks, game.weights.size());
  return algorithms::run_exp_sum(game, means_with_slip({}, game, mutant), schedule).values;
}

/// The valuation's own games, with those passes between them.
Values table_by_passes(const valuation::Valuation& valuation, bool needs_blocks, Mutant mutant) {
  const auto& games = valuation.games();
  const bool is_mean = valuation.strategy().aggregate == valuation::Aggregate::mean;
  Values values(games.data().train.size());
  for (std::size_t query = 0; query < games.queries(); ++query) {
    const auto players = valuation.players(query);
    const auto found = values_by_passes(valuation, games.double_game(query, players, 0).value(),
                                        needs_blocks, mutant);
    for (std::size_t r = 0; r < found.size(); ++r)
      values[players.rows[r]] += Rational(found[r]) / (is_mean ? games.queries() : 1);
  }
  return values;
}

void check_verified_enclosures(const Size& size, Mutant mutant) {
  assume(size.n >= 1 && size.n <= verified_enclosures().size() && size.k <= in_balls);
  const JsonNode line = verified_enclosures()[size.n - 1].root();
  const Values proved = line.at("values").numbers();
  const Rational radius = line.at("error").number();
  auto choices = choices_in(line.at("settings"));
  if (size.k == in_balls) {
    assume(choices.settings.kernel && proved.size() <= 100);
    choices.settings.engine = "exp-sum";
    choices.settings.epsilon = number("1e-15");
  }
  const auto data = data_in(line, choices);
  const valuation::Valuation valuation(data, choices.settings);
  require(valuation.strategy().double_engine.has_value() == (size.k == in_doubles),
          "the valuation takes the other arithmetic");
  const auto result = valuation.finish(valuation.run(0, valuation.games().queries()));
  require_equal(result.values.size(), proved.size(), "the number of rows");
  const bool has_passes = size.k == in_doubles && valuation.games().rules().has_loss();
  const Values by_passes =
      has_passes ? table_by_passes(valuation, line.at("name").text().starts_with("blocks"), mutant)
                 : result.values.values();
  for (std::size_t row = 0; row < proved.size(); ++row) {
    const auto printed = printed_row(result, row);
    const Rational error = number(printed.error);
    require_at_most(error, valuation.strategy().epsilon, "a row's error");
    require(error == 0 || 100 * radius <= error, "an enclosure is too wide to test the error {}",
            printed.error);
    const Rational room = error == 0 ? radius : Rational(error - radius);
    require_at_most(abs(number(printed.value) - proved[row]), room, "a row's miss");
    require_at_most(abs(by_passes[row] - proved[row]), room, "a row's miss, by the passes");
  }
}

}  // namespace

Claims valuation_verified_enclosures(Profile /*profile*/) {
  std::vector<Input> every_table;
  std::vector<Input> small_tables;
  for (std::size_t n = 1; n <= verified_enclosures().size(); ++n) {
    every_table.emplace_back(Size{n, in_doubles});
    const std::string& name = verified_enclosures()[n - 1].root().at("name").text();
    if (name == "ties" || name == "a cap") small_tables.emplace_back(Size{n, in_balls});
  }
  return {{"valuation/verified-enclosures",
           "From CSV text on, each interval of `value` holds the whole enclosure of "
           "verified-check, the "
           "program that is extracted from the proofs, and is at least 100 times as wide. In two "
           "tables most rows are in blocks.",
           {spot_checks("the tables of proofs/verified-enclosures.jsonl, in doubles",
                        std::move(every_table)),
            spot_checks("two small ones, in ball arithmetic", std::move(small_tables))},
           check_verified_enclosures}};
}

}  // namespace shapcert::claims
