#include "properties/claims/support/regimes.hpp"

namespace shapcert::claims {
namespace {

std::vector<games::Label> draw_labels(std::size_t n, long least, long most) {
  std::vector<games::Label> labels(n);
  for (auto& label : labels) label = static_cast<games::Label>(draw(least, most));
  return labels;
}

std::size_t draw_k() { return draw_from<std::size_t>({1, 2, 3, 4, 5, 7}); }

Values draw_distribution(std::size_t classes) {
  Values chances = draw_values(classes, [] { return draw(0, 2); });
  chances[draw_count(0, classes - 1)] += 1;
  const Rational total = sum(chances);
  for (auto& chance : chances) chance /= total;
  return chances;
}

GameCase draw_dividend_game(Kind kind, std::size_t n) {
  const Values payoffs = draw_values(3, [] { return draw_fraction(-9, 9, 3); });
  const bool bin = kind == Kind::bin;
  const auto labels = draw_labels(n, bin ? games::outside_bin : 0, bin ? 2 : 1);
  const std::size_t k = bin ? 1 : draw_from<std::size_t>({1, 3, 3, 5, 7});
  GameCase game{games::unweighted(kind, labels, k, static_cast<games::Label>(draw(0, 1)),
                                  {payoffs[0], payoffs[1], payoffs[2]})};
  if (bin && draw_chance(2)) {
    game.payoffs = {};
    game.table.resize(n + 1);
    for (auto& row : game.table) row = draw_values(n + 1, [] { return draw_fraction(-9, 9, 3); });
  }
  return game;
}

}  // namespace

std::size_t draw_count(std::size_t least, std::size_t most) {
  return draw(static_cast<long>(least), static_cast<long>(most));
}

Rational draw_fraction(long least, long most, long largest_denominator) {
  const long above = draw(least, most);
  return fraction(above, draw(1, largest_denominator));
}

Values draw_values(std::size_t n, const std::function<Rational()>& draw_one) {
  Values values(n);
  for (auto& value : values) value = draw_one();
  return values;
}

GameCase draw_regression(std::size_t n, bool fractions) {
  const long below = fractions ? 7 : 1;
  GameCase game;
  game.weights = draw_values(n, [=] { return draw_fraction(1, 8, below); });
  game.targets = draw_values(n, [=] { return draw_fraction(-10, 10, below); });
  game.query_target = draw_fraction(-10, 10, below);
  game.default_target = draw_fraction(-10, 10, below);
  game.k = draw_k();
  game.loss = draw_from({Loss::squared, Loss::absolute});
  return game;
}

GameCase draw_soft_label(std::size_t n, std::size_t classes) {
  GameCase game{games::soft_label({}, {}, draw_k(), classes)};
  const long below = draw_from({1, 1, 4});
  const auto last_class = static_cast<long>(classes) - 1;
  game.weights = draw_values(n, [=] { return draw_fraction(1, 6, below); });
  game.labels = draw_labels(n, 0, last_class);
  game.query_label = static_cast<games::Label>(draw(0, last_class));
  game.loss = draw_from({Loss::brier, Loss::hard});
  if (draw_chance(2)) game.default_distribution = draw_distribution(classes);
  return game;
}

GameCase draw_game(Kind kind, std::size_t n) {
  if (kind == Kind::regression) return draw_regression(n, draw_chance(2));
  if (kind == Kind::jia_regression) {
    GameCase game = draw_regression(n, draw_chance(2));
    static_cast<games::Rules&>(game) = {.kind = kind, .k = game.k};
    game.weights.clear();
    return game;
  }
  if (kind == Kind::majority || kind == Kind::bin) return draw_dividend_game(kind, n);
  GameCase game = draw_soft_label(n, draw_count(kind == Kind::soft_label ? 1 : 2, 4));
  if (kind == Kind::soft_label) {
    game.loss = draw_from({Loss::brier, Loss::hard, Loss::share});
    return game;
  }
  if (kind == Kind::match) return {games::unweighted(kind, game.labels, game.k, game.query_label)};
  static_cast<games::Rules&>(game) = {.kind = kind, .k = game.k, .classes = game.classes};
  game.tie = draw_from({games::Tie::win, games::Tie::lose});
  game.weights = draw_values(n, [] { return draw_fraction(0, 3, 2); });
  return game;
}

GameCase draw_quadratic_game(std::size_t n) {
  const Loss loss = draw_from({Loss::squared, Loss::squared, Loss::brier, Loss::share});
  GameCase game = draw_game(games::kind_of(loss), n);
  game.loss = loss;
  return game;
}

void draw_semivalue(GameCase& game) {
  game.value = games::parse_value_kind(
      draw_from({"shapley", "shapley", "banzhaf", "loo", "beta:16,1", "beta:1,4", "beta:1/2,7/3"}));
}

void draw_groups(GameCase& game) {
  const long groups = draw(1, 4);
  game.value = games::parse_value_kind("owen");
  game.groups.resize(game.size());
  for (long& group : game.groups) group = 10 * draw(1, groups) - 15;
}

void draw_levels(GameCase& game, std::size_t usual_size) {
  game.levels.assign(game.size(), 0);
  for (std::size_t r = 1; r < game.size(); ++r) {
    const bool starts = draw_count(1, usual_size) == 1;
    game.levels[r] = game.levels[r - 1] + (starts ? 1 : 0);
    if (!starts && game.has_weights()) game.weights[r] = game.weights[r - 1];
  }
}

}  // namespace shapcert::claims
