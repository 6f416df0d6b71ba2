#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>

#include "properties/claims/support/support.hpp"
#include "properties/claims/valuation/table_model.hpp"
#include "valuation/options/describe.hpp"
#include "valuation/queries/needed_rows.hpp"
#include "valuation/results/order.hpp"
#include "valuation/results/printed.hpp"

namespace shapcert::claims {
namespace {

using valuation::Valuation;

/// In two batches, as a cluster would.
valuation::Result result_of(const Valuation& valuation) {
  auto totals = valuation.run(1, 2);
  totals.merge(valuation.run(0, 1));
  return valuation.finish(std::move(totals));
}

void require_printed(const algorithms::PrintedValue& printed, const Rational& exact,
                     std::string_view what) {
  require_at_most(abs(number(printed.value) - exact), number(printed.error), what);
}

Values provider_totals(const tables::Dataset& data, const Values& by_row) {
  Values totals(data.group_names.size());
  for (std::size_t row = 0; row < data.train.groups.size(); ++row) {
    totals[data.train.groups[row]] += by_row[row];
  }
  return totals;
}

/// The valuation's own games and totals, with an exact engine between them.
Values from_parts(const Valuation& valuation, Mutant mutant) {
  const auto& games = valuation.games();
  valuation::Totals totals({valuation::Arithmetic::Width::exact}, games.data().train.size());
  for (std::size_t query = 0; query < 2; ++query) {
    auto players = valuation.players(query);
    if (players.rows.empty()) continue;
    const GameCase game{games.game(query, players, players.rows.size()), games.settings().value};
    if (mutant.real("values added to the rows in file order"))
      std::sort(players.rows.begin(), players.rows.end());
    const bool is_unweighted =
        !games.data().test.query_weights.empty() && mutant.real("every query added in full");
    totals.add(players.rows, solution_by("auto", game),
               is_unweighted ? Rational(1) : games.query_weights().part(query));
  }
  return totals.divided_by(divisor_of(games, valuation.strategy().aggregate)).values();
}

void require_statement(const TableModel& model, Mutant mutant) {
  const Valuation valuation = model.make_valuation();
  const auto result = result_of(valuation);
  const Values exact = model.truth(mutant);
  if (model.settings.epsilon)
    require_equal(valuation.strategy().epsilon, *model.settings.epsilon, "epsilon");
  if (model.settings.exact) require_equal(valuation.strategy().epsilon, 0, "epsilon");
  for (std::size_t row = 0; row < exact.size(); ++row) {
    require_printed(printed_row(result, row), exact[row], "a row's miss");
    require_at_most(number(printed_row(result, row).error), valuation.strategy().epsilon,
                    "a row's error");
    require_at_most(abs(exact[row]), 2 * result.scale, "a value, against the scale");
  }
  const Values by_row = exact.size() <= 3 && !valuation.games().rules().counts_votes()
                            ? from_parts(valuation, mutant)
                            : exact;
  for (std::size_t row = 0; row < exact.size(); ++row) {
    require_at_most(abs(by_row[row] - exact[row]), valuation.strategy().epsilon,
                    "a row's miss, by parts");
  }
  const Values owed = provider_totals(model.data, exact);
  for (std::size_t group = 0; group < owed.size(); ++group) {
    require_printed(printed_provider(result, group), owed[group], "a provider's miss");
  }
  if (!model.game.value.is_efficient()) return;
  require_at_most(abs(result.gain.value - sum(exact)), result.gain.error, "the gain's miss");
  require_at_most(result.gap, result.allowed_gap, "the efficiency gap");
}

void check_aggregate(const GameCase& game, Mutant mutant) {
  TableModel model(game);
  require_statement(model, mutant);
  model.settings.aggregate =
      game.has_payoffs() ? valuation::Aggregate::mean : valuation::Aggregate::sum;
  model.settings.default_target.reset();
  require_statement(model, mutant);
  if (game.kind == Kind::bin) return;
  model.settings.radius = 3;
  require_statement(model, mutant);
}

void check_query_weights(const GameCase& game, Mutant mutant) {
  TableModel model(game);
  for (const auto aggregate : {valuation::Aggregate::mean, valuation::Aggregate::sum}) {
    model.settings.aggregate = aggregate;
    for (const Values& weights : {Values{fraction(1, 3), 7}, Values{5, 0}, Values{3, 3}}) {
      model.data.test.query_weights = weights;
      require_statement(model, mutant);
    }
  }
}

void check_rounded(const GameCase& game, Mutant mutant) {
  TableModel model(game);
  if (game.has_weights()) model.settings.weight_bits = 1;
  if (game.kind == Kind::regression) model.settings.target_bits = 3;
  require_statement(model, mutant);
  model.settings.epsilon.reset();
  model.settings.exact = true;
  require_statement(model, mutant);
}

void check_payouts(const GameCase& game, Mutant mutant) {
  assume(!game.groups.empty() && game.value.is_efficient());
  TableModel model(game);
  model.settings.epsilon.reset();
  model.settings.decimals = 2;
  const Valuation valuation = model.make_valuation();
  const auto result = result_of(valuation);
  const Values exact = model.truth(mutant);
  const Rational cent(1, 100);
  Values paid;
  for (std::size_t row = 0; row < exact.size(); ++row) {
    require_printed(printed_row(result, row), exact[row], "a payout's miss");
    paid.push_back(mutant.real("each payout rounded on its own")
                       ? round_nearest(exact[row] / cent) * cent
                       : number(printed_row(result, row).value));
    require(Rational(paid[row] / cent).get_den() == 1, "{} is not whole cents", paid[row]);
    require_at_most(abs(paid[row] - exact[row]), cent + valuation.strategy().epsilon,
                    "a payout's rounding");
  }
  const Values totals = provider_totals(model.data, paid);
  for (std::size_t group = 0; group < totals.size(); ++group) {
    require_equal(number(printed_provider(result, group).value), totals[group],
                  "a provider's total");
  }
  require_equal(number(printed_total(result).value), sum(paid), "the total");
  require_at_most(abs(sum(paid) - sum(exact)), cent / 2 + valuation.strategy().epsilon,
                  "the total's miss");
}

void check_certified_order(const GameCase& game, Mutant mutant) {
  const TableModel model(game);
  const Valuation valuation = model.make_valuation();
  const auto found = result_of(valuation).values;
  const auto order = valuation::order_of(found, valuation.games().scale());
  const Values values = found.values();
  const Values errors = mutant.real("errors ignored") ? Values(values.size()) : found.errors();
  // Intervals that only just miss each other may go either way, so each count has two bounds.
  const auto counts = [&](const Rational& slack) {
    std::array<std::size_t, 3> certain{};
    for (std::size_t row = 0; row < values.size(); ++row) {
      std::size_t apart = 0;
      for (std::size_t other = 0; other < values.size(); ++other) {
        apart += abs(values[row] - values[other]) > errors[row] + errors[other] + slack ? 1 : 0;
      }
      certain[0] += apart + 1 == values.size() ? 1 : 0;
      certain[1] += abs(values[row]) > errors[row] + slack ? 1 : 0;
      certain[2] += -values[row] > errors[row] + slack ? 1 : 0;
    }
    return certain;
  };
  const std::array stated{order.certified_ranks, order.certified_signs, order.certified_negative};
  const auto most = counts(0);
  const auto least = counts(valuation.games().scale() / power(2, 40));
  for (std::size_t i = 0; i < stated.size(); ++i) {
    require(least[i] <= stated[i] && stated[i] <= most[i],
            "{} rows count as certified, not {} to {}", stated[i], least[i], most[i]);
  }
}

/// Real errors are far below their bounds, so here the bounds are given, and none may shrink.
void check_totals(const GameCase& game, Mutant mutant) {
  using Width = valuation::Arithmetic::Width;
  assume(game.kind == Kind::regression);
  const Values& values = game.targets;
  const Values errors = game.k % 2 == 0 ? Values(game.size()) : game.weights;
  const long top = binary_exponent(largest_magnitude(values) + largest_magnitude(game.weights));
  assume(std::abs(top) < 500);
  std::vector<std::uint32_t> rows(game.size());
  std::iota(rows.begin(), rows.end(), 0);
  for (const Width width : {Width::narrow, Width::wide}) {
    valuation::Totals totals({width, top - 78}, game.size());
    totals.add(rows, algorithms::Solution::decimals(values, errors));
    const auto [total, total_error] = totals.grand_total();
    require_at_most(abs(total - sum(values)) + sum(errors), total_error, "the total's reach");
    const auto shares = totals.divided_by(game.k);
    for (std::size_t row = 0; row < game.size(); ++row) {
      const Rational error = errors[row] / game.k;
      require_at_most(abs(shares.value(row) - values[row] / game.k) + error,
                      mutant("rounding left out") ? error : shares.error(row), "a share's reach");
    }
  }
}

void check_description(const GameCase& game, Mutant mutant) {
  TableModel model(game);
  const auto aggregate = game.k % 2 == 0 ? "mean" : "sum";
  model.settings.aggregate = valuation::parse_aggregate(aggregate);
  if (game.has_loss()) model.settings.game.reset();  // The loss implies it.
  if (game.has_weights()) model.settings.weight_bits = 2;
  if (game.kind == Kind::regression) model.settings.target_bits = 3;
  if (game.kind != Kind::bin && mutant("another K valued")) model.settings.k = game.k + 2;
  const Valuation valuation = model.make_valuation();
  const Json described = settings_json(settings_in_force(valuation));
  const auto require_field = [&](const char* name, bool applies, const Json& expected) {
    const Json stated = described.value(name, Json());
    require(stated == (applies ? expected : Json()), "{} is stated as {}", name, stated.dump());
  };
  require_field("game", true, games::name_of(game.kind));
  require_field("value", true, games::name_of(game.value));
  require_field("aggregate", true, aggregate);
  require_field("loss", game.has_loss(), games::name_of(game.loss));
  require_field("k", game.kind != Kind::bin, game.k);
  require_field("classes", game.has_classes(), game.classes);
  require_field("tie", game.kind == Kind::vote, games::name_of(game.tie));
  require_field("weight_bits", game.has_weights(), 2);
  require_field("target_bits", game.kind == Kind::regression, 3);
  require_at_most(
      abs(number(described.at("epsilon").get<std::string>()) - valuation.strategy().epsilon),
      valuation.strategy().epsilon / 100'000, "the miss of epsilon's six digits");
  require((target_kind(model.settings) == tables::TargetKind::numbers) ==
              (game.kind == Kind::regression),
          "the target is read as the wrong kind");
}

/// The reference is the exact engine on all rows, since Banzhaf's values need dozens to be cut
/// short.
void check_needed_rows(const GameCase& game, Mutant mutant) {
  assume(game.kind == Kind::match);
  const TableModel model(game);
  const Valuation valuation = model.make_valuation();
  const auto& games = valuation.games();
  Values exact(game.size());
  const auto needed =
      valuation::needed_rows(game, game.value, game.size(), 1, game.epsilon.value());
  const std::size_t count = needed.count - (mutant("one row too few") ? 1 : 0);
  const Rational error = mutant("the farther rows' share left out") ? Rational(0) : needed.error;
  for (std::size_t query = 0; query < 2; ++query) {
    const auto players = valuation.players(query);
    const Values whole = exact_by("sweep", {games.game(query, players, game.size()), game.value});
    Values cut = exact_by("sweep", {games.game(query, players, count), game.value});
    cut.resize(game.size());
    for (std::size_t r = 0; r < game.size(); ++r) {
      require_at_most(abs(cut[r] - whole[r]), error, "the change from leaving rows out");
      exact[players.rows[r]] += whole[r] / 2;
    }
  }
  require_enclosure(result_of(valuation).values, exact, game.epsilon.value());
}

GameCase draw_few_needed() {
  GameCase game = draw_game(Kind::match, 60);
  game.k = draw_count(1, 3);
  game.value = games::parse_value_kind(draw_chance(2) ? "loo" : "banzhaf");
  game.epsilon = signed_power(10, -draw(1, 5));
  return game;
}

Regimes tables_from(std::size_t each, const std::function<void(GameCase&)>& edit) {
  return varied(game_regimes(each, 6), edit);
}

void draw_request(GameCase& game) {
  if (draw_chance(2)) draw_groups(game);
  if (game.groups.empty() || draw_chance(2)) draw_semivalue(game);
  if (draw_chance(4)) return;
  game.epsilon = number(draw_from({"1e-2", "1e-9", "1e-11", "1e-25"}));
}

}  // namespace

Claims valuation_tables(Profile profile) {
  const std::size_t each = profile.cases(20);
  return {
      {"valuation/aggregate",
       "A table's printed values and provider totals enclose the mean or the sum of its queries' "
       "values, also within a radius and in batches.",
       tables_from(each, draw_request), check_aggregate},
      {"valuation/query-weights",
       "With query weights, the printed values and totals enclose the weighted mean or sum.",
       tables_from(each / 2, draw_request), check_query_weights},
      {"valuation/rounded",
       "With rounded weights and targets, a table gets the values of the rounded games.",
       tables_from(each, draw_request), check_rounded},
      {"valuation/payouts",
       "Rounded payouts are within a unit of the values, and add up to each provider's total and "
       "to the rounded gain.",
       tables_from(each, draw_groups), check_payouts},
      {"valuation/needed-rows",
       "Leave-one-out and Banzhaf values from the nearest rows alone are within their errors of "
       "those from all.",
       {sampled("the match game on 60 rows", 2 * each, draw_few_needed)},
       check_needed_rows},
      {"valuation/order", "A rank or a sign counts as certified only if the errors settle it.",
       tables_from(each, [](GameCase& game) { game.epsilon = draw_fraction(1, 9, 9); }),
       check_certified_order},
      {"valuation/totals", "Adding up and averaging keep every interval inside the resulting one.",
       game_regimes(each, 6, {Kind::regression}), check_totals},
      {"valuation/description", "The settings reported with a table's values are those asked for.",
       tables_from(each / 4, draw_request), check_description},
  };
}

}  // namespace shapcert::claims
