#include "valuation/estimate.hpp"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace shapcert::valuation {
namespace {

using algorithms::Cost;

double real(std::size_t count) { return static_cast<double>(count); }

double game_count(const QueryGames& games) {
  return real(games.queries() * games.data().outputs());
}

double thread_bytes(const QueryGames& games, const Cost& game) {
  const double row = games.settings().suggest ? 300 : 200;
  return game.bytes + games.neighbours().bytes + row * real(games.data().train.size());
}

double by_query_bytes(const QueryGames& games) {
  return games.settings().per_query ? 8 * real(games.queries() * games.data().train.size()) : 0;
}

/// The data as they are held, and the results as they are written.
double held_bytes(const tables::Dataset& data) {
  const auto& features = data.train.features;
  const double row =
      features.array ? real(features.array->columns * features.array->type.bytes)
                     : 50 * real(features.numbers.size()) + 20 * real(features.categories.size());
  return 2e7 + (row + 100 * real(data.outputs())) * real(data.train.size() + data.test.size()) +
         200 * real(data.train.size());
}

}  // namespace

std::string duration_text(double seconds) {
  struct Unit {
    const char* name;
    double seconds;
  };
  Unit chosen{"second", 1};
  for (const Unit unit : {Unit{"minute", 60}, {"hour", 3600}, {"day", 86'400}, {"year", 3.156e7}}) {
    if (seconds >= 2 * unit.seconds) chosen = unit;
  }
  const double count = std::max(1.0, std::round(seconds / chosen.seconds));
  return fmt::format("{:g} {}{}", count, chosen.name, count == 1 ? "" : "s");
}

std::string Estimate::text() const {
  return fmt::format("about {} on {} thread{}, and {:.{}f} GB of memory", duration_text(seconds()),
                     threads, threads == 1 ? "" : "s", bytes / 1e9, bytes < 1e9 ? 2 : 1);
}

double most_steps(const Settings& settings) {
  return settings.max_steps.value_or(limits::valuation_steps);
}

// Time in proportion to rows and queries is no surprise. That of listing all windows is, and a
// rounding would avoid it.
double most_steps_of_game(const QueryGames& games, std::size_t players, bool is_linear) {
  const Settings& settings = games.settings();
  const double share = settings.budget().steps / game_count(games);
  if (!settings.max_steps) return std::max(share, limits::steps_per_row * real(players));
  constexpr double usual_steps_per_row = 2000;
  return is_linear ? std::clamp(usual_steps_per_row * real(players), share, settings.budget().steps)
                   : share;
}

double most_steps_of_ties(const QueryGames& games, const Cost& untied) {
  constexpr double factor = 20;
  constexpr double shared_steps = 1e10;
  return factor * (search_steps(games) + untied.steps) + shared_steps / game_count(games);
}

// Nobody has asked for them, so they get a few passes over the rows, and a share of some seconds.
double most_steps_without(const QueryGames& games, std::size_t players, bool values_in_doubles) {
  const double passes = values_in_doubles ? 2 : 10;
  constexpr double least_rows = 1000;
  constexpr double shared_steps = 3e10;
  return steps_per_fraction * (passes * real(players) + least_rows) +
         games.settings().max_steps.value_or(shared_steps) / game_count(games);
}

// Fitted to an Intel Xeon (Ice Lake, 2.6 GHz).
double search_steps(const QueryGames& games) {
  constexpr double gain_steps = 5000;
  const auto& data = games.data();
  const auto& features = data.train.features;
  const double rows =
      data.graph ? real(data.graph->rows.size()) / real(data.test.size()) : real(data.train.size());
  const double weighing = games.kernel().name == tables::Kernel::Name::uniform ? 0 : 25;
  const double column = games.neighbours().in_short_integers ? 0.02 : 0.06;
  // These values need only the nearest rows, so the others are neither sorted nor weighed.
  using Name = games::ValueKind::Name;
  const Name value = games.settings().value.name;
  const bool takes_few =
      games::traits_of(games.rules().kind).window_decides && !games.settings().suggest &&
      (value == Name::loo || (value == Name::banzhaf && !games.settings().exact));
  return gain_steps +
         rows * ((takes_few ? 5 : 20 + weighing) + column * real(features.numeric_columns()) +
                 real(features.categories.size()));
}

std::size_t threads_for(const QueryGames& games, const Cost& game) {
  const double most = std::min<double>(
      tbb::this_task_arena::max_concurrency(),
      real(tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism)));
  return static_cast<std::size_t>(
      std::clamp(games.settings().budget().bytes / thread_bytes(games, game), 1.0, most));
}

Estimate estimate_for(const QueryGames& games, const Cost& game, std::size_t queries) {
  const std::size_t threads = std::clamp<std::size_t>(queries, 1, threads_for(games, game));
  return {
      real(queries) * (search_steps(games) + real(games.data().outputs()) * game.steps),
      held_bytes(games.data()) + by_query_bytes(games) + real(threads) * thread_bytes(games, game),
      threads};
}

void check_whole_cost(const QueryGames& games, const Cost& game) {
  const Settings& settings = games.settings();
  const std::string sample = "use a sample with " + mention("queries");
  algorithms::enforce({0, by_query_bytes(games)}, settings.budget(),
                      mention("per-query") + ", with a value for each query and row,",
                      sample + ", or raise that limit");
  // A limit of the user's own is held game by game.
  if (settings.max_steps) return;
  const Estimate whole = estimate_for(games, game, games.queries());
  algorithms::enforce(
      {whole.steps, 0}, {most_steps(settings), 0},
      fmt::format("valuing {} rows for {} queries", games.data().train.size(), games.queries()),
      fmt::format("it would take {}. To shorten it, {}", whole.text(), sample));
}

}  // namespace shapcert::valuation
