#include "solve/solve.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "algorithms/closed_forms/engine.hpp"
#include "algorithms/exact/classes.hpp"
#include "algorithms/exact/moments.hpp"
#include "algorithms/exact/sweep.hpp"
#include "algorithms/exact/windows.hpp"
#include "algorithms/exp_sum/exp_sum.hpp"
#include "algorithms/exp_sum/terms.hpp"
#include "algorithms/paper/counting.hpp"
#include "algorithms/paper/lattice.hpp"
#include "algorithms/sampling/sampling.hpp"
#include "base/errors.hpp"
#include "base/floating_point.hpp"
#include "base/text.hpp"
#include "oracles/oracles.hpp"
#include "solve/oracle_engines.hpp"

namespace shapcert::reference {
namespace {

using algorithms::Engine;
using algorithms::Outline;
using algorithms::Plan;
using algorithms::Request;
using algorithms::Solution;
using algorithms::Turn;
using games::Game;

/// Those that serve: the named one, or for "auto" all that it would price, in their turns.
std::vector<const Engine*> candidates(const Outline& outline, const Request& request,
                                      std::string_view name) {
  std::vector<const Engine*> found;
  for (const Engine& engine : engines()) {
    const bool wanted = name == "auto" ? engine.turn != Turn::never : engine.name == name;
    if (wanted && engine.serves(outline, request)) found.push_back(&engine);
  }
  std::stable_sort(found.begin(), found.end(), [](auto* a, auto* b) { return a->turn < b->turn; });
  // For the Owen value of a few points with long weights, subsets are the cheapest way.
  const bool has_better = found.size() > 1 && !request.value.is_owen();
  if (has_better && found.back()->turn == Turn::last_resort) found.pop_back();
  return found;
}

Plan signed_plan(const Engine& engine, const Game& game, const Request& request) {
  Plan plan = engine.plan(game, request);
  return {plan.cost,
          [run = std::move(plan.run), name = engine.name] {
            const StandardFloatingPoint mode;
            Solution solution = run();
            solution.engine = name;
            return solution;
          },
          engine.name};
}

std::string certain_way_out(const Game& game, const Request& request) {
  const std::string or_less = mention("epsilon") + ", or use a smaller k or fewer points";
  if (!request.epsilon) return "allow an error with " + or_less;
  if (algorithms::is_exp_sum(game)) return "raise " + or_less;
  if (game.has_weights()) return "round the weights to a few bits, or use a smaller k";
  return "use a smaller k, fewer groups or fewer points";
}

std::string way_out(const Game& game, const Request& request) {
  if (request.sampling && request.epsilon && request.sampling->until_epsilon && game.has_loss())
    return "raise " + mention("epsilon") + ", or leave it out";
  std::string certain = certain_way_out(game, request);
  if (!game.has_loss() || request.sampling || !request.offers_sampling) return certain;
  return certain + ", or allow sampling with " + mention("confidence", "0.99");
}

/// A certificate is worth twenty times the wait.
double price_of(const Plan& plan) {
  return plan.cost.steps * (plan.engine == algorithms::sampling_name ? 20 : 1);
}

Plan cheapest_plan(const std::vector<const Engine*>& serving, const Game& game,
                   const Request& request) {
  // Pricing an exact engine takes about this long, so it cannot pay below it.
  const double pricing_steps = 3000 * static_cast<double>(game.size());
  std::optional<Plan> best;
  std::vector<std::string> refusals;
  for (const Engine* engine : serving) {
    try {
      Plan candidate = signed_plan(*engine, game, request);
      if (!candidate.cost.within(request.budget)) {
        refusals.push_back(fmt::format("{} needs {}", engine->name,
                                       describe_excess(candidate.cost, request.budget, mention)));
      } else if (!best || price_of(candidate) < price_of(*best)) {
        best = std::move(candidate);
      }
    } catch (const LimitError& error) {
      // An oracle's refusal would only send the user back here.
      if (engine->turn != Turn::last_resort)
        refusals.push_back(fmt::format("{}: {}", engine->name, error.text()));
    }
    // Formulas can be slow with many groups, or with many tied points.
    const double enough = engine->turn != Turn::formula ? 0
                          : request.value.is_owen()     ? 1e7
                          : game.has_ties()             ? algorithms::negligible_steps
                                                        : HUGE_VAL;
    if (best && price_of(*best) < std::max(pricing_steps, enough)) break;
  }
  if (best) return *best;
  throw LimitError(fmt::format("no engine is within its limits ({}); {}", fmt::join(refusals, "; "),
                               way_out(game, request)));
}

}  // namespace

const std::vector<Engine>& engines() {
  const auto cheapest = [](const Game& game, const Request& request) {
    return reference::plan(game, request);
  };
  static const std::vector<Engine> all{subsets_engine(),
                                       permutations_engine(),
                                       algorithms::counting_engine(),
                                       algorithms::windows_engine(),
                                       algorithms::lattice_engine(cheapest),
                                       algorithms::sweep_engine(),
                                       algorithms::moments_engine(),
                                       algorithms::exp_sum_engine(),
                                       algorithms::closed_form_engine(),
                                       algorithms::classes_engine(),
                                       algorithms::sampling_engine()};
  return all;
}

const std::vector<std::string_view>& engine_names() {
  static const auto names = [] {
    std::vector<std::string_view> listed{"auto"};
    for (const Engine& engine : engines()) listed.push_back(engine.name);
    return listed;
  }();
  return names;
}

Plan plan(const Game& game, const Request& request, std::string_view engine) {
  const StandardFloatingPoint mode;
  const std::size_t place =
      at_place(mention("engine"), [&] { return choose(engine, engine_names()); });
  const std::string_view name = engine_names()[place];
  algorithms::validate(game, request);
  const auto serving =
      candidates({game, game.size(), game.has_equal_weights(), game.has_ties()}, request, name);
  if (serving.empty()) {
    const bool is_for_ties =
        !candidates({game, game.size(), game.has_equal_weights()}, request, name).empty();
    throw InputError(fmt::format("the {} engine {}; {} finds one that applies", name,
                                 is_for_ties ? "takes no tied levels for this game and value"
                                             : "serves " + engines().at(place - 1).scope,
                                 mention("engine", "auto")));
  }
  if (name == "auto" && game.has_ties() && request.value.is_owen() &&
      game.size() > oracles::subsets_limit) {
    throw LimitError(fmt::format(
        "with tied points, only the oracles give Owen values, and for at most {} points",
        oracles::subsets_limit));
  }
  if (name == "auto" && serving[0]->turn != Turn::last_resort) {
    return cheapest_plan(serving, game, request);
  }
  Plan result = signed_plan(*serving[0], game, request);
  enforce(result.cost, request.budget, fmt::format("the {} engine", serving[0]->name),
          fmt::format("try {}, or {}", mention("engine", "auto"), way_out(game, request)));
  return result;
}

Solution solve(const Game& game, const Request& request, std::string_view engine) {
  return reference::plan(game, request, engine).run();
}

std::optional<algorithms::DoubleEngine> double_engine_for(const Outline& outline,
                                                          const Request& request, double epsilon,
                                                          std::string_view engine) {
  const StandardFloatingPoint mode;
  const auto serving = candidates(outline, request, engine);
  if (serving.empty() || serving[0]->double_engine == nullptr) return std::nullopt;
  // Only a price can show that sampling is needed.
  if (engine == "auto" && serving[0]->turn == Turn::sampled) return std::nullopt;
  auto ready = serving[0]->double_engine(outline, request, epsilon);
  if (ready) ready->name = serving[0]->name;
  return ready;
}

}  // namespace shapcert::reference
