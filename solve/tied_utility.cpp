#include "solve/tied_utility.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "base/cancellation.hpp"
#include "oracles/oracles.hpp"

namespace shapcert::reference {
namespace {

using games::Game;
using games::Kind;
using games::Level;
using games::Loss;
using oracles::Points;

Points first_points(std::size_t count) {
  Points points(count);
  std::iota(points.begin(), points.end(), 0);
  return points;
}

/// What the utility needs to know of a tied point.
enum class Need { agreement, label, target, moments };

Need need_of(const games::Rules& game) {
  if (game.kind == Kind::jia_regression) return Need::moments;
  if (!game.has_loss()) return Need::agreement;
  switch (game.loss) {
    case Loss::squared:
    case Loss::brier: return Need::moments;
    case Loss::absolute: return Need::target;
    case Loss::hard: return Need::label;
    case Loss::share:
    case Loss::log: break;
  }
  return Need::agreement;
}

/// The utility is minus the square of a miss that is linear in the window's points. So its mean is
/// that of the mean miss, less the variance of a sample without replacement.
Rational mean_by_moments(Game game, Level level, std::size_t seats) {
  const Rational share = fraction(seats, level.size);
  const Rational weight = game.has_weights() ? game.weights[level.first] : Rational(1);
  FractionSum squares;
  std::map<games::Label, FractionSum> totals;
  for (std::size_t r = level.first; r < level.end(); ++r) {
    const Rational x = game.has_targets() ? game.targets[r] : Rational(1);
    squares.add(x * x);
    totals[game.has_targets() ? 0 : game.labels[r]].add(x);
  }
  Rational scatter = squares.total();
  for (const auto& entry : totals)
    scatter -= entry.second.total() * entry.second.total() / level.size;
  const Rational variance = scatter * share * (level.size - seats) / (level.size - 1);

  Points window = first_points(level.first);
  if (game.has_targets()) {
    // One point stands for the mean of those that have a seat.
    window.push_back(level.first);
    game.targets[level.first] =
        totals[0].total() * (game.has_weights() ? fraction(1, level.size) : share);
    if (game.has_weights()) game.weights[level.first] *= seats;
  } else {
    for (std::size_t r = level.first; r < level.end(); ++r) {
      const auto count = totals.extract(game.labels[r]);
      if (count.empty()) continue;
      window.push_back(r);
      game.weights[r] *= share * count.mapped().total();
    }
    game.k = window.size();
  }
  Rational whole = game.has_weights() ? Rational(0) : Rational(game.k);
  for (const auto j : window) whole += game.has_weights() ? game.weights[j] : Rational(0);
  return oracles::utility_in_order(game, window) - variance * weight * weight / (whole * whole);
}

/// The level's points by a number that tells the utility all about them, and adds up over a window.
std::map<Rational, Points> kinds_of(const Game& game, Level level, std::size_t seats) {
  std::map<Rational, Points> kinds;
  std::map<games::Label, Points> classes;
  for (std::size_t r = level.first; r < level.end(); ++r) {
    if (game.has_targets()) {
      kinds[game.targets[r]].push_back(r);
    } else {
      classes[need_of(game) == Need::label ? game.labels[r] : game.agrees(r) ? 1 : 0].push_back(r);
    }
  }
  for (auto& entry : classes)
    kinds.emplace(power(seats + 1, kinds.size()), std::move(entry.second));
  return kinds;
}

Rational mean_by_kinds(const Game& game, Level level, std::size_t seats, std::size_t bits,
                       double most_steps) {
  /// The subsets of one size and sum, and one of them.
  struct Alike {
    Integer count;
    Points example;
  };
  std::vector<std::map<Rational, Alike>> subsets(seats + 1);
  subsets[0][0] = {1, first_points(level.first)};
  algorithms::Cost spent;
  for (const auto& [number, points] : kinds_of(game, level, seats)) {
    for (std::size_t size = seats; size-- > 0;) {
      for (const auto& [total, alike] : subsets[size]) {
        stop_if_cancelled();
        Points example = alike.example;
        for (std::size_t more = 1; more <= points.size() && size + more <= seats; ++more) {
          example.push_back(points[more - 1]);
          const auto [entry, is_new] =
              subsets[size + more].try_emplace(total + number * more, Alike{0, example});
          entry->second.count +=
              alike.count * binomial(static_cast<long>(points.size()), static_cast<long>(more));
          spent.steps += 500 + (is_new ? 300 * static_cast<double>(game.k) : 0);
          spent.bytes += is_new ? 200 + 8 * static_cast<double>(game.k) : 0;
        }
        algorithms::enforce(spent, {most_steps, algorithms::default_budget.bytes},
                            "the mean over the orders of tied points", "use a smaller k");
      }
    }
  }
  Game untied = games::select_points(game, first_points(level.end()));
  untied.levels.clear();
  FractionSum total;
  for (const auto& entry : subsets[seats])
    total.add(entry.second.count * oracles::utility_within(untied, entry.second.example, bits));
  return total.total() / binomial(static_cast<long>(level.size), static_cast<long>(seats));
}

/// For a game in which the K nearest points decide.
Rational window_utility(const Game& game, std::size_t bits, double most_steps) {
  const Level level = games::level_of(games::tied_levels(game.levels), game.k);
  if (level.first == game.k) {
    Game nearest = games::select_points(game, first_points(std::min(game.k, game.size())));
    nearest.levels.clear();
    return oracles::utility_within(nearest, first_points(nearest.size()), bits);
  }
  const std::size_t seats = game.k - level.first;
  return need_of(game) == Need::moments ? mean_by_moments(game, level, seats)
                                        : mean_by_kinds(game, level, seats, bits, most_steps);
}

/// The vote game is the mean of its duels, each a vote game of two classes.
Rational duel_utility(const Game& game, games::Label rival, double most_steps) {
  Points voters;
  for (std::size_t r = 0; r < game.size(); ++r) {
    if (voters.size() >= game.k && game.levels[r] != game.levels[voters.back()]) break;
    if (game.agrees(r) || game.labels[r] == rival) voters.push_back(r);
  }
  if (voters.empty()) return 0;
  Game duel = games::select_points(game, voters);
  for (auto& label : duel.labels) label = label == game.query_label ? 0 : 1;
  duel.query_label = 0;
  duel.classes = 2;
  return window_utility(duel, 0, most_steps);
}

}  // namespace

bool lists_tied_windows(const games::Rules& rules) {
  constexpr std::size_t few_classes = 3;
  return need_of(rules) == Need::target ||
         (need_of(rules) == Need::label && rules.classes > few_classes);
}

Rational whole_utility(const Game& game, std::size_t bits, double most_steps) {
  if (!game.has_ties()) return oracles::utility_within(game, first_points(game.size()), bits);
  if (games::traits_of(game.kind).window_decides) return window_utility(game, bits, most_steps);
  FractionSum total;
  for (games::Label rival = 0; rival < static_cast<games::Label>(game.classes); ++rival) {
    if (rival != game.query_label) total.add(duel_utility(game, rival, most_steps));
  }
  return total.total() / (game.classes - 1);
}

}  // namespace shapcert::reference
