#include <algorithm>

#include "properties/claims/support/support.hpp"
#include "properties/claims/valuation/written_table.hpp"

namespace shapcert::claims {
namespace {

using valuation::TiedRows;

/// The value and the loss change in turn from game to game.
valuation::Settings tied_settings(const GameCase& game, const WrittenTable& table) {
  const std::size_t turn = game.size() + mpz_fdiv_ui(sum(game.targets).get_num_mpz_t(), 1009);
  const std::vector losses{Loss::share, Loss::brier, Loss::hard, Loss::log};
  const std::vector values{"shapley", "loo", "banzhaf", "beta:4,1", "shapley"};
  assume(table.data.class_names.size() > 1);
  return {.loss = losses[turn % losses.size()],
          .k = game.k,
          .value = games::parse_value_kind(values[turn % values.size()]),
          .standardize = false,
          .metric = tables::Metric::euclidean};
}

void check_shared_ties(const GameCase& game, Mutant mutant) {
  const WrittenTable table(game, false, true);
  auto settings = tied_settings(game, table);
  const Values exact = table.truth(valuation::Valuation(table.data, settings));
  if (mutant("the earlier row wins a tie")) settings.tied_rows = TiedRows::first;
  require_values({table.data, settings}, exact);
  settings.tied_rows = TiedRows::first;
  const valuation::Valuation in_file_order(table.data, settings);
  require_values(in_file_order, table.truth(in_file_order));
}

/// With at most two rows to a level, only a coalition's last level matters, and both its orders
/// come.
void check_drawn_pairs(const GameCase& game, Mutant mutant) {
  WrittenTable table(game, false, true);
  auto settings = tied_settings(game, table);
  const auto distances = table.distances(settings);
  for (const auto& distance : distances) {
    const auto is_equal = [&](const auto& other) { return oracles::compare(distance, other) == 0; };
    assume(std::count_if(distances.begin(), distances.end(), is_equal) <= 2);
  }
  if (game.size() % 2 == 0) {
    settings.value = games::parse_value_kind("owen");
    table.data.group_names = {"a", "b"};
    for (std::size_t row = 0; row < game.size(); ++row)
      table.data.train.groups.push_back(row % 3 == 1 ? 1 : 0);
  }
  settings.tied_rows = TiedRows::draw;
  const Values exact = table.truth(valuation::Valuation(table.data, settings));
  if (mutant("one order without its reverse")) settings.tied_rows = TiedRows::first;
  require_values({table.data, settings}, exact);
}

GameCase draw_rows_on_a_grid(long side) {
  const std::size_t n = draw_count(2, 6);
  const auto coordinate = [=] { return Rational(draw(-side, side)); };
  GameCase game{games::regression(Values(n, 1), draw_values(n, coordinate), draw_count(1, 4))};
  game.weights = draw_values(n, [] { return draw(1, 2); });
  game.default_target = 1;
  return game;
}

}  // namespace

Claims valuation_ties(Profile profile) {
  return {
      {"valuation/tied-rows",
       "A table's values are their mean over all orders of its tied rows, or on request those of "
       "the file's order.",
       {sampled("rows on a small grid", profile.cases(40), [] { return draw_rows_on_a_grid(1); })},
       check_shared_ties},
      {"valuation/tied-rows/draw",
       "Where no three rows tie, a drawn order and its reverse give that mean, for Owen values "
       "too.",
       {sampled("rows on a grid", profile.cases(40), [] { return draw_rows_on_a_grid(2); })},
       check_drawn_pairs},
  };
}

}  // namespace shapcert::claims
