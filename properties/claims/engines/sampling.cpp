#include "algorithms/sampling/sampling.hpp"

#include <numeric>

#include "algorithms/sampling/draws.hpp"
#include "base/names.hpp"
#include "games/game_json.hpp"
#include "properties/claims/support/support.hpp"
#include "solve/solve.hpp"

namespace shapcert::claims {
namespace {

/// So sure that no run of the suite will see an honest miss.
constexpr double nearly_sure = 1 - 1e-12;

algorithms::Solution by_sampling(const GameCase& game, const std::optional<Rational>& epsilon) {
  algorithms::Request request{game.value, epsilon};
  request.sampling = {nearly_sure};
  return reference::solve(game, request, algorithms::sampling_name);
}

GameCase draw_game_with_any_loss(std::size_t n) {
  const auto losses = every<Loss>();
  const Loss loss = losses[draw_count(0, losses.size() - 1)];
  GameCase game = draw_game(games::kind_of(loss), n);
  game.loss = loss;
  if (game.is_logarithmic()) game.epsilon = 1;  // A case of log loss needs one.
  return game;
}

/// So few windows are all taken, unless a Beta value leaves some of them next to no weight. A draw
/// of providers is always left to chance.
bool takes_every_window(const GameCase& game) {
  if (game.value.name != games::ValueKind::Name::beta) return !game.value.is_owen();
  Random random(1, "claim");
  const auto rounded = algorithms::as_doubles(game).value();
  return !algorithms::draw_tally(rounded, game.value, 0x1p-15, 1, random).has_draws;
}

GameCase with_light_windows() {
  const Game game = games::parse_game(
      R"({"game": "soft-label", "k": 6, "loss": "log", "smoothing": "1/1000", "classes": 1,
          "weights": [1, 1, 1, 1, 1, 1, 1], "labels": [0, 0, 0, 0, 0, 0, 0], "query_label": 0})");
  return {game, games::parse_value_kind("beta:16,1"), Rational(1)};
}

void check_small_samples(const GameCase& game, Mutant mutant) {
  const Values expected = oracles::subsets_within(game, game.value, 200);
  const Rational most = number("1e-8");
  require_enclosure(by_sampling(game, {}), expected,
                    takes_every_window(game) ? most : Rational(1000));
  if (game.value.is_owen()) return;
  auto rounded = algorithms::as_doubles(game).value();
  if (mutant.real("the empty coalition's utility left out")) rounded.empty_utility = 0;
  if (games::traits_of(game.loss).has_ties) return;
  Random random(1, "claim");
  const auto tally = algorithms::draw_tally(rounded, game.value, 0x1p-30, 1, random);
  for (std::size_t i = 0; i < game.size(); ++i)
    require_at_most(abs(tally.sums[i] - expected[i]), most, "the miss of the strata's sum");
}

GameCase draw_sampled_game(bool by_providers) {
  GameCase game = draw_game_with_any_loss(40);
  game.k = draw_count(2, 4);
  game.weights = draw_values(game.size(), [] { return draw(1, 2); });
  for (auto& target : game.targets) target = draw_chance(10) ? 1 : 0;
  if (game.has_targets()) game.query_target = game.default_target = 0;
  if (by_providers) draw_groups(game);
  game.smoothing = game.is_logarithmic() ? Rational(1, 2) : game.smoothing;
  return game;
}

Values nearly_exact(GameCase game) {
  game.epsilon = number("1e-15");
  return solution_by("sweep", game).values();
}

/// Few draws, so that rare marginals go unseen and the bound is at its tightest.
void check_coverage(const GameCase& game, Mutant mutant) {
  constexpr int runs = 40;
  // If each run missed with the full chance of 1/20, more would come once in 10^9 times.
  constexpr int most_misses = 15;
  constexpr double heaviest = 1.0 / 64;
  constexpr double rate = 0.5;
  const bool is_normal = mutant.real("a normal approximation");
  const bool ignores_range = mutant.real("the term for the range left out");
  const Values expected = nearly_exact(game);
  const auto rounded = algorithms::as_doubles(game).value();
  const double log_odds = std::log(2.0 * 20 * static_cast<double>(game.size()));
  const double unit = heaviest * to_double(games::traits_of(game.loss).range(
                                     game.has_targets() ? 1 : 1 / rounded.rival_share));
  int misses = 0;
  for (int run = 0; run < runs; ++run) {
    Random random(run, "coverage");
    const auto tally = algorithms::draw_tally(rounded, game.value, heaviest, unit, random);
    bool missed = false;
    for (std::size_t i = 0; i < game.size(); ++i) {
      const double squares = tally.squares[i];
      const double bound =
          is_normal ? std::sqrt(2 * log_odds * squares)
                    : algorithms::deviation_bound(squares, rate, ignores_range ? 0 : log_odds);
      missed = missed || std::abs(tally.sums[i] - to_double(expected[i]) / unit) > bound + 1e-6;
    }
    misses += missed ? 1 : 0;
  }
  require_at_most(misses, most_misses, "the number of runs with a miss");
}

/// Coverage cannot see a bias below its wide bound, so this pools many runs of very few draws.
void require_no_bias(const Values& expected, double unit,
                     const std::function<algorithms::MarginalTally()>& estimate) {
  constexpr int runs = 4000;
  const std::size_t n = expected.size();
  std::vector<double> sums(n);
  std::vector<double> squares(n);
  for (int run = 0; run < runs; ++run) {
    const auto tally = estimate();
    for (std::size_t i = 0; i < n; ++i) {
      sums[i] += tally.sums[i];
      squares[i] += tally.squares[i];
    }
  }
  // Both sides of every point, at each of the rates.
  constexpr int rates = 8;
  const double log_odds = std::log(2 * rates * static_cast<double>(n) / (1 - nearly_sure));
  for (std::size_t i = 0; i < n; ++i) {
    for (int j = 1; j <= rates; ++j) {
      require_at_most(abs(sums[i] - runs * expected[i] / unit),
                      algorithms::deviation_bound(squares[i], std::ldexp(1, -j), log_odds),
                      "the miss of all runs together");
    }
  }
}

/// The estimate of Shapley's value without ties, literally: one draw from each stratum, added up by
/// the engine's own tally. No stratum weighs more than 1.
algorithms::MarginalTally one_draw_each(const algorithms::DoubleGame& game, double unit,
                                        Random& random, std::size_t skipped) {
  const std::size_t n = game.weights.size();
  const auto k = static_cast<double>(game.k);
  algorithms::MarginalTally tally(game, unit);
  std::vector<std::uint32_t> points(n);
  const auto add = [&](std::size_t pool, std::size_t size, double mass) {
    std::iota(points.begin(), points.end(), 0);
    for (std::size_t j = 0; j < size; ++j)
      std::swap(points[j], points[j + skipped + random.below(pool - j - skipped)]);
    tally.add({algorithms::Members(points).first(size),
               pool < n ? std::optional(pool) : std::nullopt, 0, pool, mass, true});
  };
  for (std::size_t pool = game.k; pool < n; ++pool)
    add(pool, game.k - 1, k / static_cast<double>((pool + 1) * (pool + 1 - game.k)));
  for (std::size_t size = 0; size < game.k; ++size) add(n, size, 1 / static_cast<double>(n - size));
  return tally;
}

void check_no_bias(const GameCase& game, Mutant mutant) {
  const double heaviest = game.value.is_owen() ? 1 : 0.25;
  const bool reseeds = mutant("the same seed for every run");
  const Values expected = oracles::subsets_within(game, game.value, 200);
  auto rounded = algorithms::as_doubles(game).value();
  if (games::traits_of(game.loss).has_ties) algorithms::keep_ties(game.weights, rounded);
  if (game.has_ties() && mutant("tied points not shuffled")) rounded.ties.clear();
  const double range = algorithms::utility_range(rounded);
  Random random(1, "bias");
  require_no_bias(expected, heaviest * range, [&] {
    if (reseeds) random = Random(1, "bias");
    return algorithms::draw_tally(rounded, game.value, heaviest, heaviest * range, random);
  });
  if (game.has_ties() || !game.value.is_shapley()) return;
  const std::size_t skipped = mutant.real("a shuffle that moves every point") ? 1 : 0;
  require_no_bias(expected, range, [&] { return one_draw_each(rounded, range, random, skipped); });
}

void check_utility_range(const GameCase& game, Mutant mutant) {
  auto rounded = algorithms::as_doubles(game).value();
  if (mutant.real("the empty coalition left out of the range")) rounded.empty_utility = 0;
  Values utilities;
  for (Coalition s = 0; s < coalitions(game.size()); ++s)
    utilities.push_back(oracles::utility_within(game, oracles::members(s), 200));
  const auto [least, most] = std::minmax_element(utilities.begin(), utilities.end());
  require_at_most(*most - *least, algorithms::utility_range(rounded) * (1 + 0x1p-40),
                  "the widest difference of utilities");
}

GameCase draw_close_votes(std::initializer_list<Rational> weights) {
  GameCase game = draw_soft_label(draw_count(3, 7), draw_count(2, 3));
  game.loss = Loss::hard;
  game.k = draw_count(2, 5);
  for (auto& weight : game.weights) weight = draw_from(weights);
  return game;
}

void check_close_votes(const GameCase& game, Mutant mutant) {
  const Values expected = truth(game);
  // Only unequal weights that round alike can leave a vote open here.
  const bool may_stay_open = std::any_of(game.weights.begin(), game.weights.end(),
                                         [](const Rational& w) { return w != to_double(w); });
  const Rational rounding = number("1e-8");
  require_enclosure(by_sampling(game, {}), expected, may_stay_open ? 1000 : rounding);
  auto rounded = algorithms::as_doubles(game).value();
  if (!mutant.real("weights that round alike taken as equal"))
    algorithms::keep_ties(game.weights, rounded);
  const int doubt = mutant("an open vote counted as a half, with no error") ? 0 : 1;
  Random random(1, "claim");
  const auto tally = algorithms::draw_tally(rounded, game.value, 0x1p-30, 1, random);
  for (std::size_t i = 0; i < game.size(); ++i) {
    require_at_most(abs(tally.sums[i] - expected[i]), rounding + doubt * tally.doubts[i],
                    "the miss of the strata's sum");
  }
}

void check_adaptive_sampling(const GameCase& game, Mutant mutant) {
  const Values expected = nearly_exact(game);
  const auto aim = mutant("no round after the first") ? std::nullopt : game.epsilon;
  require_enclosure(by_sampling(game, aim), expected, game.epsilon.value(), mutant);
}

}  // namespace

Claims engines_sampling(Profile profile) {
  const auto small = [] { return draw_game_with_any_loss(draw_count(1, 7)); };
  const auto eight = [] {
    GameCase game = draw_game_with_any_loss(8);
    game.k = draw_count(2, 3);
    game.weights = draw_values(game.size(), [] { return draw(1, 8); });
    return game;
  };
  const auto larger = [&](std::size_t count) {
    return Regimes{sampled("N = 40, Shapley", 2 * count, [] { return draw_sampled_game(false); }),
                   sampled("N = 40, Owen", count, [] { return draw_sampled_game(true); })};
  };
  return {
      {"engine/sampling/small",
       "Where it takes every window, sampling gives each loss's semivalues to 1e-8. Where it "
       "draws, they and its Owen values are within their errors.",
       varied({sampled("semivalues, N <= 7", profile.cases(80), small)}, draw_semivalue) +
           Regimes{spot_checks("windows too light to be all taken", {with_light_windows()})} +
           varied({sampled("Owen, N <= 7", profile.cases(8), small)}, draw_groups),
       check_small_samples},
      {"engine/sampling/coverage",
       "With few draws and a confidence of 0.95, at most 15 of 40 seeded runs have any value "
       "outside "
       "its bound.",
       larger(profile.cases(4)) + varied({sampled("N = 40, in levels", profile.cases(4),
                                                  [] { return draw_sampled_game(false); })},
                                         [](GameCase& game) { draw_levels(game, 4); }),
       check_coverage},
      {"engine/sampling/unbiased",
       "The mean of 4,000 runs of very few draws is within its own bound of the oracle's values.",
       Regimes{sampled("N = 8, Shapley", profile.cases(8), eight)} +
           varied({sampled("N = 8, Owen", profile.cases(3), eight)}, draw_groups) +
           varied({sampled("N = 8, in levels", profile.cases(8), eight)},
                  [](GameCase& game) {
                    draw_levels(game, 2);
                    draw_semivalue(game);
                  }),
       check_no_bias},
      {"engine/sampling/range",
       "The range that the bound of sampling assumes covers the utilities of all coalitions.",
       {sampled("N <= 7", profile.cases(60), small)},
       check_utility_range},
      {"engine/sampling/close-votes",
       "For hard loss, sampling settles ties of equal weights by the rule, and its errors cover "
       "the "
       "votes that doubles cannot call.",
       {sampled("N <= 7, weights that doubles hold", profile.cases(30),
                [] {
                  return draw_close_votes({power(2, 40), power(2, 52) + 1});
                }),
        sampled("N <= 7, weights that round alike", profile.cases(30),
                [] {
                  return draw_close_votes({1, power(2, 60), power(2, 60) + 1});
                })},
       check_close_votes},
      {"engine/sampling/adaptive",
       "With an epsilon, sampling goes on until its errors are that small, and they still hold.",
       varied(larger(profile.cases(2)),
              [](GameCase& game) { game.epsilon = Rational(1, game.value.is_owen() ? 40 : 1500); }),
       check_adaptive_sampling},
  };
}

}  // namespace shapcert::claims
