#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "algorithms/core/cost.hpp"
#include "algorithms/core/double_game.hpp"
#include "algorithms/core/solution.hpp"
#include "games/game.hpp"
#include "games/value_kind.hpp"

/// What an engine says of itself, beside its code. solve/ lists the engines and chooses among them.
namespace shapcert::algorithms {

/// Leave to sample, after which errors hold only with a probability.
struct Sampling {
  double confidence;
  std::uint64_t seed = 1;
  /// Otherwise it spends its default effort, and `epsilon` is for the other engines alone.
  bool until_epsilon = true;
  /// For the games of a data set, whose errors must all hold together: how many there are, how many
  /// rows they draw their points from, and the most that two utilities of one game differ by.
  std::size_t games = 1;
  std::size_t rows = 0;
  double scale = 0;
};

struct Request {
  games::ValueKind value = {};
  std::optional<Rational> epsilon = {};  ///< Empty asks for exact values.
  Cost budget = default_budget;
  std::optional<Sampling> sampling = {};
  bool offers_sampling = true;  ///< Whether a refusal names it as a way out.
};

/// Work that has been priced and not yet done. `run` refers to the game that was planned.
struct Plan {
  Cost cost;
  std::function<Solution()> run;
  std::string_view engine = {};
};

/// Throws InputError unless it is a probability that sampling can aim for.
void check_confidence(double confidence);
/// Throws InputError unless the request makes sense for the game.
void validate(const games::Game& game, const Request& request);

/// All that decides whether an engine serves a game, and all that the games of a data set share.
struct Outline {
  const games::Rules& rules;
  std::size_t points;  ///< A game of a data set may have fewer.
  bool equal_weights;
  bool has_ties = false;
};

/// Whether an engine that does not sample can answer at all.
inline bool can_be_computed(const Outline& outline, const Request& request) {
  return !outline.rules.is_logarithmic() || request.epsilon;
}

/// Only the oracles give Owen values of a game with tied points.
inline bool is_untied_or_semivalue(const Outline& outline, const Request& request) {
  return !outline.has_ties || !request.value.is_owen();
}

/// An engine made ready for the games of one outline, which then never become fractions.
struct DoubleEngine {
  /// Each gives nothing when doubles cannot reach the error, or for ties that it does not serve.
  std::function<std::optional<Cost>(const DoubleGame&)> cost;
  std::function<std::optional<Enclosures>(const DoubleGame&)> run;
  std::string_view name = {};
  /// Belongs once in the error of each row's sum over the games.
  double pooled_error = 0;
};

/// When `auto` prices an engine. Quick ones come first, so that it can stop early.
enum class Turn {
  formula,  ///< Taken at once if it is within the budget.
  near_linear,
  one_coordinate,
  general,
  sampled,
  last_resort,  ///< Only where no earlier engine serves, and for the Owen value.
  never
};

struct Engine {
  std::string_view name;
  std::string scope;  ///< Completes "the engine serves ...".
  bool (*serves)(const Outline&, const Request&);
  std::function<Plan(const games::Game&, const Request&)> plan;
  Turn turn;
  std::optional<DoubleEngine> (*double_engine)(const Outline&, const Request&,
                                               double epsilon) = nullptr;
};

/// Work this small is done exactly even when an error is allowed.
inline constexpr double negligible_steps = 2e5;

/// For a request with an epsilon: what work on a grid aims for. Twenty more bits cost little, and
/// settle more of the ranking.
inline Rational grid_error(const Request& request) { return request.epsilon.value() / (1U << 20U); }

/// For a request with an epsilon. Rounded toward zero, so that meeting it meets epsilon.
double double_target(const Request& request);

/// Empty when doubles cannot reach the error. The plan owns both arguments.
std::optional<Plan> plan_in_doubles(DoubleEngine engine, DoubleGame game);

}  // namespace shapcert::algorithms
