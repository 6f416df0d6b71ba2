#include "algorithms/exact/owen.hpp"
#include "algorithms/core/states.hpp"
#include "algorithms/exp_sum/owen_doubles.hpp"
#include "base/pick.hpp"
#include "properties/claims/support/support.hpp"

namespace shapcert::claims {
namespace {

using algorithms::Providers;

Providers providers_with_slips(const std::vector<long>& groups, std::size_t k, Mutant mutant) {
  Providers providers(groups, k);
  if (mutant.real("groups that have not begun counted as out")) {
    for (auto& event : providers.events) event.others = providers.members.size() - 1;
  }
  if (mutant.real("the windows of fewer than K points left out")) {
    for (const auto& members : providers.members) --providers.stretch_end[members.back()];
  }
  return providers;
}

/// Steps through the partitions of the points, each named by its first point's place among them.
bool next_partition(std::vector<long>& groups) {
  for (auto r = groups.end(); --r != groups.begin(); *r = 0) {
    if (*r <= *std::max_element(groups.begin(), r)) return ++*r, true;
  }
  return false;
}

/// A window's utility is a digit of its own, so equal values mean equal coefficients.
void check_owen_freely(const Size& size, Mutant mutant) {
  constexpr std::size_t digit_bits = 24;
  assume(size.n <= 8);
  const auto digit = [](std::size_t window) { return Rational(power(2, digit_bits * window)); };
  algorithms::AdditiveGame game{size.n, std::min(size.k, size.n), {{}}};
  for (std::size_t r = 0; r < size.n; ++r) game.steps[0].emplace_back(only(r));
  game.utility = [&](std::size_t, const algorithms::State& x) { return digit(x[0].get_ui()); };
  game.empty_utility = digit(0);
  std::vector<long> groups(size.n);
  do {
    require_equal(
        algorithms::owen_values(game, providers_with_slips(groups, game.k, mutant)),
        oracles::owen_by_subsets(groups, [&](Coalition s) { return digit(top(s, game.k)); }),
        "the passes");
  } while (next_partition(groups));
}

Values owen_from_parts(const GameCase& game, Mutant mutant) {
  Values values(game.size());
  algorithms::for_each_part(game, [&](const algorithms::Part& part) {
    const Values shares = algorithms::owen_values(
        part.game, providers_with_slips(pick(game.groups, part.points), part.game.k, mutant));
    for (std::size_t j = 0; j < shares.size(); ++j)
      values[part.points[j]] += part.share * shares[j];
  });
  return values;
}

void check_exact_owen(const GameCase& game, Mutant mutant) {
  const Values expected = truth(game);
  require_equal(exact_by("sweep", game), expected, "the sweep engine");
  if (algorithms::has_quadratic_loss(game) || game.kind == Kind::jia_regression)
    require_equal(exact_by("moments", game), expected, "the moments engine");
  require_equal(owen_from_parts(game, mutant), expected, "its parts, put together");
}

/// The oracle needs only one utility for each set of groups, so the points may be many.
void check_providers_totals(const GameCase& game, Mutant mutant) {
  const auto members = games::group_members(game.groups);
  const auto between_providers = [&](Coalition s) {
    oracles::Points points;
    for (const auto g : oracles::members(s))
      points.insert(points.end(), members[g].begin(), members[g].end());
    std::sort(points.begin(), points.end());
    return oracles::utility(game, points);
  };
  const Values values = owen_from_parts(game, mutant);
  Values totals;
  for (const auto& points : members) totals.push_back(sum(pick(values, points)));
  require_equal(totals, oracles::by_subsets(members.size(), between_providers), "the totals");
  if (game.has_payoffs()) require_equal(values, exact_by("closed-form", game), "Bax's formula");
  GameCase rounded = game;
  rounded.epsilon = Rational(1, 1000);
  require_enclosure(solution_by("sweep", rounded), values, *rounded.epsilon);
  if (algorithms::has_quadratic_loss(game))
    require_enclosure(solution_by("moments", rounded), values, *rounded.epsilon);
}

void check_certified_owen(const GameCase& game, Mutant mutant) {
  GameCase exact = game;
  exact.epsilon.reset();
  const Values expected = game.size() <= 8 ? oracles::subsets_within(game, game.value, 200)
                                           : exact_by("moments", exact);
  const Rational& epsilon = game.epsilon.value();
  require_enclosure(solution_by("exp-sum", game), expected, epsilon, mutant);
  if (!game.is_logarithmic()) require_enclosure(solution_by("moments", game), expected, epsilon);
  const auto rounded = algorithms::as_doubles(game).value();
  const auto found =
      algorithms::owen_in_doubles(rounded, providers_with_slips(game.groups, rounded.k, mutant),
                                  algorithms::double_target({game.value, epsilon}));
  require_enclosure(algorithms::Solution::doubles(found.value()), expected, epsilon);
}

GameCase with_providers(GameCase game, long most) {
  draw_groups(game);
  const long count = draw(1, most);
  for (long& group : game.groups) group = draw(1, count);
  return game;
}

GameCase draw_large_owen_game() {
  GameCase game = draw_game(draw_from({Kind::match, Kind::vote, Kind::majority}), 40);
  game.k = draw_from<std::size_t>({1, 3, 5});
  return with_providers(game, 6);
}

/// Utilities of up to 4e30 need a grid that is finer by as much.
GameCase draw_owen_game_of_huge_targets() {
  GameCase game = draw_regression(120);
  game.loss = Loss::squared;
  game.k = 2;
  game.query_target = power(10, 15);
  game.targets = draw_values(game.size(), [] {
    return Rational(draw_from({-1, 1}) * power(10, 15));
  });
  return with_providers(game, 3);
}

GameCase draw_certified_owen_game(std::size_t n) {
  GameCase game = draw_quadratic_game(n);
  if (n > 8) {
    game.k = draw_count(1, 4);
    game.weights = draw_values(n, [] { return draw_from({1, 1000}); });
  } else {
    if (!game.has_targets() && draw_chance(2)) game.loss = Loss::log;
    const long decades = draw_from({0, 0, 15});
    for (auto& weight : game.weights) weight *= signed_power(10, draw(-decades, decades));
  }
  game.epsilon = signed_power(10, -draw(1, 8));
  return with_providers(game, static_cast<long>(n));
}

}  // namespace

Claims engines_owen(Profile profile) {
  return {
      {"engine/owen/free-utilities",
       "For every partition of the points, the passes for the Owen value give each window the "
       "oracle's coefficient.",
       {all_sizes(profile.pick(5, 6, 7))},
       check_owen_freely},
      {"engine/owen", "The sweep and moments engines give every game's Owen values exactly.",
       varied(game_regimes(profile.cases(25), 8) +
                  game_regimes(profile.cases(10), 8, {Kind::jia_regression}),
              draw_groups),
       check_exact_owen},
      {"engine/owen/totals",
       "Past the oracle's reach, a provider's total is its Shapley value in the game between "
       "providers, and the majority game's values are Bax's.",
       {sampled("N = 40, up to 6 providers", profile.cases(10), draw_large_owen_game),
        sampled("N = 120, targets of 1e15", profile.cases(2), draw_owen_game_of_huge_targets)},
       check_providers_totals},
      {"engine/owen/certified",
       "The Owen values of exp-sum are within their certificates, and those within epsilon.",
       {sampled("N <= 8", profile.cases(40),
                [] { return draw_certified_owen_game(draw_count(1, 8)); }),
        sampled("N = 80, weights 1 and 1,000", profile.cases(5),
                [] { return draw_certified_owen_game(80); })},
       check_certified_owen},
  };
}

}  // namespace shapcert::claims
