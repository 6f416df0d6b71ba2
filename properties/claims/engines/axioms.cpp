#include <algorithm>
#include <numeric>

#include "algorithms/exact/sweep.hpp"
#include "properties/claims/engines/slips.hpp"
#include "properties/claims/support/dividend_truth.hpp"

namespace shapcert::claims {
namespace {

void check_oracles_agree(const GameCase& game, Mutant mutant) {
  const Values by_orders = oracles::permutations(with_common_faults(game, mutant), game.value);
  require_equal(by_orders, truth(game), "the mean over orders");
  require_equal(by_definition(game, mutant), by_orders, "the formula");
}

void check_efficiency(const GameCase& game, Mutant mutant) {
  GameCase subject = game;
  if (mutant("Banzhaf's weights")) subject.value = games::parse_value_kind("banzhaf");
  for (const char* engine : {"subsets", "auto"}) {
    require_equal(sum(exact_by(engine, subject)), oracles::efficiency_total(game), "the sum");
  }
  require_equal(sum(by_definition(game, mutant)), oracles::efficiency_total(game),
                "the formula's sum");
}

void check_symmetry(const GameCase& game, Mutant mutant) {
  assume(game.table.empty());
  std::vector<std::size_t> points(game.size());
  std::iota(points.begin(), points.end(), 0);
  const std::size_t twin = mutant("twins at distant ranks") ? game.size() : 1;
  points.insert(points.begin() + static_cast<long>(twin), 0);
  const GameCase twinned{games::select_points(game, points), game.value};
  for (const char* engine : {"subsets", "auto"}) {
    const Values values = exact_by(engine, twinned);
    require_equal(values[twin], values[0], "the twin's value");
  }
  const Values by_parts = sum_of_parts(twinned, [&](const algorithms::AdditiveGame& part) {
    auto coefficients = algorithms::window_coefficients(game.value, part.n, part.k);
    Values& both = coefficients.both_full;
    if (mutant.real("both(K, H) taken at H - 1"))
      std::rotate(both.begin(), both.end() - 1, both.end());
    return algorithms::sweep(part, coefficients);
  });
  require_equal(by_parts[twin], by_parts[0], "the twin's value, by the parts of sweep");
}

void check_null_player(const GameCase& game, Mutant mutant) {
  const auto utility = oracles::utility_of(game);
  const Coalition all = coalitions(game.size()) - 1;
  const bool last_only = mutant("null means adding nothing to all the others");
  const Values values = exact_or_slipped("auto", game, mutant);
  for (std::size_t i = 0; i < game.size(); ++i) {
    bool null = true;
    for (Coalition s = last_only ? all : 0; s <= all && null; ++s) {
      null = !contains(s, i) || utility(s) == utility(s ^ only(i));
    }
    if (null) require_equal(values[i], 0, "a null player's value");
  }
  Values padded = values;
  padded.emplace_back(0);
  require_equal(oracles::by_subsets(game.size() + 1, [&](Coalition s) { return utility(s & all); }),
                padded, "the values with one more, null, player");
}

void check_linearity(const GameCase& game, Mutant mutant) {
  GameCase other = game;
  other.k += 2;
  const auto u = oracles::utility_of(game);
  const auto v = oracles::utility_of(other);
  const bool maximum = mutant("the larger utility for the sum");
  const auto mixed = [&](Coalition s) -> Rational {
    return maximum ? std::max<Rational>(3 * u(s), -v(s) / 2) : 3 * u(s) - v(s) / 2;
  };
  Values values = exact_or_slipped("auto", game, mutant);
  const Values others = exact_by("auto", other);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = 3 * values[i] - others[i] / 2;
  require_equal(oracles::by_subsets(game.size(), mixed, game.value), values,
                "the values of the sum");
}

void check_weight_scale(const GameCase& game, Mutant mutant) {
  GameCase scaled = game;
  const int offset = mutant("weights shifted as well") ? 1 : 0;
  for (auto& weight : scaled.weights) weight = weight * Rational(22, 7) + offset;
  const Values expected = truth(game);
  require_equal(truth(scaled), expected, "the oracle on scaled weights");
  require_equal(exact_by(game.has_loss() ? "counting" : "auto", scaled), expected,
                "the engine on scaled weights");
  require_equal(exact_from_parts("sweep", scaled, mutant), expected, "sweep on scaled weights");
}

void check_group_totals(const GameCase& game, Mutant mutant) {
  const auto groups = groups_of(game);
  const auto between_groups = [&](Coalition chosen) {
    Coalition points = 0;
    for (const auto g : oracles::members(chosen)) points |= groups[g];
    return oracles::utility_of(game)(points);
  };
  GameCase subject = game;
  if (mutant("Shapley values added up")) subject.value = {};
  const Values values = exact_by("auto", subject);
  Values totals;
  for (const Coalition group : groups) totals.push_back(sum_over(group, values));
  require_equal(totals, oracles::by_subsets(groups.size(), between_groups), "the groups' totals");
  require_equal(by_definition(game, mutant), values, "the formula");
}

void check_trivial_groups(const GameCase& game, Mutant mutant) {
  const Values shapley = oracles::subsets(game);
  GameCase grouped = game;
  grouped.groups.assign(game.size(), 7);
  if (mutant("one point apart")) grouped.groups[0] = 8;
  require_equal(exact_by("auto", grouped), shapley, "the Owen values of one group");
  require_equal(by_definition(grouped, mutant), shapley, "the formula for one group");
  std::iota(grouped.groups.rbegin(), grouped.groups.rend(), 0);
  require_equal(exact_by("auto", grouped), shapley, "the Owen values of singletons");
}

}  // namespace

Claims engines_axioms(Profile profile) {
  const std::size_t each = profile.cases(25);
  const Regimes games = game_regimes(each, 7);
  const Regimes semivalues = varied(games, draw_semivalue);
  const Regimes grouped = varied(games, draw_groups);
  return {
      {"oracle/agreement", "Subset enumeration and the mean over orders give the same semivalues.",
       semivalues +
           Regimes{larger_regressions(profile.pick(2, 30, 300), 8, profile.pick(9, 10, 10))},
       check_oracles_agree},
      {"oracle/owen",
       "The Owen value by its subset formula is that over orders that keep groups whole.", grouped,
       check_oracles_agree},
      {"axiom/efficiency", "Shapley values add up to U(all) - U(empty).", games, check_efficiency},
      {"axiom/symmetry", "Equal points at neighbouring ranks have equal values.", semivalues,
       check_symmetry},
      {"axiom/null-player", "A point that never changes the utility gets 0, and changes no value.",
       games, check_null_player},
      {"axiom/linearity",
       "The values of a combination of games are that combination of their values.", semivalues,
       check_linearity},
      {"axiom/weight-scale", "Scaling all weights alike changes no value.",
       game_regimes(2 * each, 7, {Kind::regression, Kind::soft_label, Kind::vote}),
       check_weight_scale},
      {"axiom/owen-efficiency", "Owen values add up to U(all) - U(empty).", grouped,
       check_efficiency},
      {"axiom/owen-groups", "A group's total is its Shapley value in the game between groups.",
       grouped, check_group_totals},
      {"axiom/owen-shapley", "With one group, or with singletons, the Owen value is Shapley's.",
       grouped, check_trivial_groups},
  };
}

}  // namespace shapcert::claims
