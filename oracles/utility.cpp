#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <string>

#include "base/cancellation.hpp"
#include "base/errors.hpp"
#include "oracles/oracles.hpp"

namespace shapcert::oracles {
namespace {

using games::Game;
using games::Kind;
using games::Label;
using games::Loss;

Rational loss_utility(const Game& game, const Points& window) {
  const auto miss = [&]() -> Rational { return prediction(game, window) - game.query_target; };
  switch (game.loss) {
    case Loss::squared: {
      const Rational error = miss();
      return -error * error;
    }
    case Loss::absolute: return -abs(miss());
    case Loss::brier: {
      Values errors = class_probabilities(game, window);
      errors[game.query_label] -= 1;
      Rational brier;
      for (const auto& error : errors) brier += error * error;
      return -brier;
    }
    case Loss::hard: {
      // max_element finds the first maximum, so ties go to the lowest index.
      const Values p = class_probabilities(game, window);
      return std::max_element(p.begin(), p.end()) - p.begin() == game.query_label ? 1 : 0;
    }
    case Loss::share: return class_probabilities(game, window)[game.query_label];
    case Loss::log:
      throw InputError("the values of log loss are irrational; allow an error with " +
                       mention("epsilon"));
  }
  throw std::invalid_argument("not a loss");
}

/// ln x for 1 <= x <= 2, within 2^-bits: twice the sum of z^n/n over odd n, for z = (x - 1)/(x +
/// 1).
Rational small_logarithm(const Rational& x, std::size_t bits) {
  // Each term is cut by a few units, and is at most a ninth of the one before.
  const std::size_t places = bits + bit_length(bits) + 8;
  const Integer z = round_down(Rational((x - 1) / (x + 1)) << places);
  Integer total;
  Integer z_to_the_n = z;
  for (long n = 1; z_to_the_n != 0; n += 2) {
    total += z_to_the_n / n;
    z_to_the_n = (z_to_the_n * z * z) >> (2 * places);
  }
  return Rational(2 * total) >> places;
}

/// ln p for 0 < p <= 1, within 2^-bits.
Rational logarithm(Rational p, std::size_t bits) {
  std::size_t doublings = 0;
  for (; p < 1; p *= 2) ++doublings;
  bits += bit_length(doublings + 1);
  return small_logarithm(p, bits) - doublings * small_logarithm(2, bits);
}

/// Jia et al. divide by K whatever the window's size, so the empty window predicts 0.
Rational jia_regression_utility(const Game& game, const Points& window) {
  Rational error = -game.query_target;
  for (const auto j : window) error += game.targets[j] / game.k;
  return -error * error;
}

std::size_t agreeing(const Game& game, const Points& points) {
  return std::count_if(points.begin(), points.end(), [&](auto j) { return game.agrees(j); });
}

Rational vote_utility(const Game& game, const Points& points) {
  std::size_t wins = 0;
  for (Label rival = 0; rival < static_cast<Label>(game.classes); ++rival) {
    if (rival == game.query_label) continue;
    Points voters;
    for (const auto j : points) {
      if (game.agrees(j) || game.labels[j] == rival) voters.push_back(j);
    }
    Rational lead;
    for (const auto j : nearest(voters, game.k))
      lead += game.weights[j] * (game.agrees(j) ? 1 : -1);
    if (!voters.empty() && (lead > 0 || (lead == 0 && game.tie == games::Tie::win))) ++wins;
  }
  return fraction(wins, game.classes - 1);
}

Rational majority_utility(const Game& game, const Points& window) {
  if (window.size() < game.k) return game.payoffs.none;
  return 2 * agreeing(game, window) > game.k ? game.payoffs.correct : game.payoffs.wrong;
}

Rational bin_utility(const Game& game, Points points) {
  std::erase_if(points, [&](auto j) { return game.labels[j] == games::outside_bin; });
  const std::size_t a = agreeing(game, points);
  const std::size_t b = points.size() - a;
  if (!game.table.empty()) return game.table[a][b];
  if (a == b) return game.payoffs.none;
  return a > b ? game.payoffs.correct : game.payoffs.wrong;
}

}  // namespace

Points members(Coalition s) {
  Points points;
  points.reserve(size_of(s));
  for (std::size_t j = 0; s != 0; ++j, s >>= 1U) {
    if (contains(s, 0)) points.push_back(j);
  }
  return points;
}

Points nearest(Points points, std::size_t k) {
  points.resize(std::min(k, points.size()));
  return points;
}

Rational prediction(const Game& game, const Points& window) {
  if (window.empty()) return game.default_target;
  Rational weighted;
  Rational total;
  for (const auto j : window) {
    weighted += game.weights[j] * game.targets[j];
    total += game.weights[j];
  }
  return weighted / total;
}

Values class_probabilities(const Game& game, const Points& window) {
  Values p(game.classes);
  Rational total;
  for (const auto j : window) {
    p[game.labels[j]] += game.weights[j];
    total += game.weights[j];
  }
  for (std::size_t c = 0; c < game.classes; ++c) {
    p[c] = window.empty() ? game.default_probability(c) : Rational(p[c] / total);
  }
  return p;
}

Rational utility_in_order(const Game& game, const Points& points) {
  switch (game.kind) {
    case Kind::regression:
    case Kind::soft_label: return loss_utility(game, nearest(points, game.k));
    case Kind::match: return fraction(agreeing(game, nearest(points, game.k)), game.k);
    case Kind::vote: return vote_utility(game, points);
    case Kind::majority: return majority_utility(game, nearest(points, game.k));
    case Kind::bin: return bin_utility(game, points);
    case Kind::jia_regression: return jia_regression_utility(game, nearest(points, game.k));
  }
  throw std::invalid_argument("not a game");
}

Rational mean_over_orders(const Game& game, Points points,
                          const std::function<Rational(const Points&)>& u) {
  if (game.levels.empty()) return u(points);
  // Like an odometer: the first level that has a next order takes it, and those before start again.
  const auto next_order = [&] {
    for (auto first = points.begin(); first != points.end();) {
      const auto end = std::find_if(first, points.end(),
                                    [&](auto j) { return game.levels[j] != game.levels[*first]; });
      if (std::next_permutation(first, end)) return true;
      first = end;
    }
    return false;
  };
  FractionSum total;
  std::size_t orders = 0;
  do {
    stop_if_cancelled();
    if (++orders > orders_limit) {
      throw LimitError("the oracles are limited to " + std::to_string(orders_limit) +
                       " orders of tied points");
    }
    total.add(u(points));
  } while (next_order());
  return total.total() / orders;
}

Rational utility(const Game& game, const Points& points) {
  return mean_over_orders(game, points,
                          [&](const Points& order) { return utility_in_order(game, order); });
}

Rational utility_within(const Game& game, const Points& points, std::size_t bits) {
  if (!game.is_logarithmic()) return utility(game, points);
  return mean_over_orders(game, points, [&](const Points& order) {
    const Rational p = class_probabilities(game, nearest(order, game.k))[game.query_label];
    return logarithm((1 - game.smoothing) * p + game.smoothing / game.classes, bits);
  });
}

Utility utility_of(const Game& game) {
  return [&game](Coalition s) { return utility(game, members(s)); };
}

Rational efficiency_total(const Game& game) {
  Points all(game.size());
  std::iota(all.begin(), all.end(), 0);
  return utility(game, all) - utility(game, {});
}

}  // namespace shapcert::oracles
