#include <algorithm>
#include <numeric>

#include "algorithms/core/states.hpp"
#include "algorithms/exact/sweep.hpp"
#include "algorithms/exact/windows.hpp"
#include "base/errors.hpp"
#include "properties/claims/engines/slips.hpp"
#include "properties/claims/support/free_utilities.hpp"
#include "solve/tied_utility.hpp"

namespace shapcert::claims {
namespace {

GameCase untied(GameCase game) {
  game.levels.clear();
  return game;
}

/// What an engine that ignores levels would value.
GameCase as_read(const GameCase& game, Mutant mutant) {
  return mutant("the earlier point wins a tie") ? untied(game) : game;
}

void check_mean_of_orders(const GameCase& game, Mutant mutant) {
  if (game.size() > 8) throw LimitError("listing all orders is limited to 8 points");
  std::vector<std::size_t> order(game.size());
  std::iota(order.begin(), order.end(), 0);
  const auto by_level = [&](auto a, auto b) {
    return !game.levels.empty() && game.levels[a] < game.levels[b];
  };
  std::vector<std::vector<std::size_t>> orders;
  do {
    if (std::is_sorted(order.begin(), order.end(), by_level)) orders.push_back(order);
  } while (std::next_permutation(order.begin(), order.end()));
  if (mutant.real("one order and its reverse taken for all"))
    orders = {orders.front(), orders.back()};
  Values mean(game.size());
  for (const auto& points : orders) {
    const Values values = truth(untied({games::select_points(game, points), game.value}));
    for (std::size_t r = 0; r < points.size(); ++r) mean[points[r]] += values[r] / orders.size();
  }
  require_equal(truth(game), mean, "the oracle's values");
}

algorithms::WindowCoefficients shared_coefficients(const games::ValueKind& value,
                                                   const algorithms::AdditiveGame& game,
                                                   Mutant mutant) {
  auto coefficients = algorithms::window_coefficients(value, game.n, game.k, 0, game.ties);
  const bool all_early = mutant.real("a tied point always comes before the window's last");
  const bool all_late = mutant.real("a tied point never comes before the window's last");
  for (auto& level : coefficients.tied) {
    const Rational early = level.own_out + level.late;
    if (all_early) level = {level.both, level.both, early, 0};
    if (all_late) level = {level.both, level.both - early, 0, early};
  }
  return coefficients;
}

void check_levels_freely(const Size& size, Mutant mutant) {
  if (size.n > 8) throw LimitError("listing all ways to tie is limited to 8 points");
  for (const char* name : {"shapley", "banzhaf", "loo", "beta:1/2,7/3"}) {
    const auto value = games::parse_value_kind(name);
    // Coefficients gain the denominators C(b, t), which all divide N!.
    auto game = free_game(size, value, factorial(size.n));
    for (Coalition ties = 1; ties < only(size.n - 1); ++ties) {
      Game points;
      points.levels = {0};
      for (std::size_t r = 1; r < size.n; ++r)
        points.levels.push_back(points.levels.back() + (contains(ties, r - 1) ? 0 : 1));
      const auto of_window = [&](const oracles::Points& order) {
        Coalition window = 0;
        for (const auto r : oracles::nearest(order, game.k)) window |= only(r);
        return game.utility(0, {window});
      };
      const auto utility = [&](Coalition s) {
        return oracles::mean_over_orders(points, oracles::members(s), of_window);
      };
      const Values expected = oracles::by_subsets(size.n, utility, value);
      game.ties = games::tied_levels(points.levels);
      const auto coefficients = shared_coefficients(value, game, mutant);
      require_equal(algorithms::sweep(game, coefficients), expected, "the sweep engine");
      require_equal(algorithms::windows(game, coefficients), expected, "the windows engine");
    }
  }
}

bool is_quadratic(const Game& game) {
  return game.has_loss() && !game.counts_votes() && game.loss != Loss::absolute;
}

void check_exact_levels(const GameCase& game, Mutant mutant) {
  const Values expected = truth(game);
  std::vector<std::string_view> engines{"auto", "windows", "sweep"};
  if (is_quadratic(game)) engines.emplace_back("moments");
  if (game.value.name == games::ValueKind::Name::loo ||
      (game.kind == Kind::match && game.value.is_shapley()))
    engines.emplace_back("closed-form");
  for (const auto engine : engines)
    require_equal(exact_by(engine, as_read(game, mutant)), expected, engine);
  const Values by_parts = sum_of_parts(game, [&](const algorithms::AdditiveGame& part) {
    return algorithms::sweep(part, shared_coefficients(game.value, part, mutant));
  });
  require_equal(by_parts, expected, "the parts of sweep, put together");
}

void require_tied_passes(const GameCase& game, const Values& expected, Mutant mutant) {
  if (!is_quadratic(game) || game.is_logarithmic()) return;
  if (const auto by_parts = exp_sum_from_parts(game, mutant))
    require_enclosure(*by_parts, expected, game.epsilon.value());
}

void check_certified_levels(const GameCase& game, Mutant mutant) {
  const Values expected = oracles::subsets_within(game, game.value, 300);
  std::vector<std::string_view> engines{"auto", "windows", "sweep"};
  if (is_quadratic(game)) engines.emplace_back("exp-sum");
  for (const auto engine : engines) {
    const auto solution = solution_by(engine, as_read(game, mutant));
    if (!game.is_logarithmic()) require_enclosure(solution, expected, game.epsilon.value(), mutant);
    for (std::size_t i = 0; i < game.size(); ++i) {
      require_at_most(abs(solution.value(i) - expected[i]),
                      solution.error(i) + signed_power(2, -299), engine);
      require_at_most(solution.error(i), game.epsilon.value(), "a certificate");
    }
  }
  require_tied_passes(game, expected, mutant);
}

void check_large_levels(const GameCase& game, Mutant mutant) {
  const char* const engine = game.has_loss() ? "exp-sum" : "closed-form";
  GameCase exact = game;
  exact.epsilon.reset();
  const Values expected = exact_by(game.has_loss() ? "moments" : "sweep", exact);
  require_enclosure(solution_by(engine, as_read(game, mutant)), expected, game.epsilon.value(),
                    mutant);
  require_tied_passes(game, expected, mutant);
  if (!game.value.is_efficient()) return;
  require_equal(sum(expected), reference::whole_utility(game, 0) - oracles::utility(game, {}),
                "the sum of the values");
}

void check_whole_utility(const GameCase& game, Mutant mutant) {
  const Rational expected =
      oracles::utility_within(game, oracles::members(coalitions(game.size()) - 1), 200);
  require_at_most(abs(reference::whole_utility(as_read(game, mutant), 200) - expected),
                  game.is_logarithmic() ? signed_power(2, -199) : Rational(0),
                  "the miss of U(all)");
}

Regimes tied(const Regimes& regimes, std::size_t usual_size = 3) {
  return varied(regimes, [=](GameCase& game) {
    draw_levels(game, usual_size);
    draw_semivalue(game);
  });
}

Regimes every_ranked_game(std::size_t each, std::size_t most) {
  return game_regimes(each, most,
                      {Kind::regression, Kind::soft_label, Kind::match, Kind::vote, Kind::majority,
                       Kind::jia_regression});
}

/// So many that exp-sum takes them by pairs.
GameCase draw_many_tied_classes(std::size_t n) {
  GameCase game = draw_soft_label(n, draw_count(12, 40));
  game.loss = Loss::brier;
  game.default_distribution.clear();
  for (std::size_t r = 0; r < n; r += 2) game.labels[r] = game.labels[r] % 3;
  return game;
}

GameCase draw_tied_log_game() {
  GameCase game = draw_soft_label(draw_count(2, 6), draw_count(2, 4));
  game.loss = Loss::log;
  game.epsilon = number("1e-9");
  return game;
}

Regimes with_digits(const Regimes& regimes, long fewest, long most) {
  return varied(regimes,
                [=](GameCase& game) { game.epsilon = signed_power(10, -draw(fewest, most)); });
}

}  // namespace

Claims engines_levels(Profile profile) {
  const std::size_t each = profile.cases(20);
  const Regimes logarithmic = tied({sampled("log loss", each, draw_tied_log_game)});
  const Regimes quadratic = tied(
      {sampled("quadratic losses", each, [] { return draw_quadratic_game(draw_count(2, 6)); })});
  const auto large = [&](const char* name, std::size_t usual_size,
                         GameCase (*draw_one)(std::size_t)) {
    return tied(
        {sampled(fmt::format("{}, N = 120 in levels of about {}", name, usual_size), each / 5,
                 [=] {
                   GameCase game = draw_one(120);
                   for (auto& weight : game.weights) weight = draw(1, 3);
                   return game;
                 })},
        usual_size);
  };
  const auto shapley = [](GameCase& game) { game.value = {}; };
  const Regimes large_levels =
      large("quadratic losses", 2, draw_quadratic_game) +
      large("quadratic losses", 40, draw_quadratic_game) +
      large("many classes", 10, draw_many_tied_classes) +
      varied(large("match", 30, [](std::size_t n) { return draw_game(Kind::match, n); }), shapley);
  return {
      {"oracle/levels",
       "With levels, each value is the mean of the values of all orders of the tied points.",
       tied(every_ranked_game(each / 4, 5)) +
           varied(tied({sampled("regression with providers, N <= 5", each / 4,
                                [] { return draw_regression(draw_count(1, 5)); })}),
                  draw_groups),
       check_mean_of_orders},
      {"engine/levels/free-utilities",
       "For every way to tie the points, sweep and windows give each window the coefficient that "
       "the definition does.",
       {all_sizes(profile.pick(4, 6, 7))},
       check_levels_freely},
      {"engine/levels/exact", "With levels, each exact engine gives the oracle's semivalues.",
       tied(every_ranked_game(each, 6)), check_exact_levels},
      {"engine/levels/certified",
       "With levels, the certificates of doubles, grids and Arb balls enclose the oracle's "
       "semivalues.",
       with_digits(
           quadratic + tied(every_ranked_game(each / 2, 6)) +
               tied({sampled("many classes", each / 2, [] { return draw_many_tied_classes(6); })}),
           2, 9) +
           with_digits(tied({sampled("beyond doubles", each / 2,
                                     [] { return draw_quadratic_game(draw_count(2, 5)); })}),
                       16, 40) +
           logarithmic,
       check_certified_levels},
      {"engine/levels/large",
       "Past the oracle's reach, the certified values of tied points enclose the exact ones, which "
       "add up to the gain.",
       with_digits(large_levels, 6, 9), check_large_levels},
      {"engine/levels/gain", "The efficiency check's U(all) is the oracle's mean over all orders.",
       tied(every_ranked_game(each, 7)) + logarithmic, check_whole_utility},
  };
}

}  // namespace shapcert::claims
