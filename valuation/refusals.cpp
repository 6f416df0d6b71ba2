#include "valuation/refusals.hpp"

#include <algorithm>
#include <set>

#include "algorithms/core/losses.hpp"
#include "base/text.hpp"
#include "valuation/estimate.hpp"
#include "valuation/worker.hpp"

namespace shapcert::valuation {
namespace {

/// Offers the finest rounding that would bring this query well within its budget.
std::string rounding_offer(const QueryGames& games, const Strategy& strategy, std::size_t query) {
  const auto& rules = games.rules();
  if (!rules.has_weights() || games.settings().engine != "auto") return "";
  if (algorithms::has_quadratic_loss(rules) && strategy.request.epsilon) return "";
  const bool regression = rules.has_targets();
  Settings rounded = games.settings();
  const auto count = static_cast<double>(games.queries() * games.data().outputs());
  const double most = std::min(strategy.request.budget.steps * count, most_steps(games.settings()));
  // A few minutes' work if that will do, and otherwise what the limits allow.
  for (const double steps : std::set{std::min(most, algorithms::default_budget.steps), most}) {
    rounded.max_steps = steps / 2;
    for (const auto& [weight_bits, target_bits] : {std::pair{4, 6}, {3, 4}, {2, 3}, {1, 2}}) {
      rounded.weight_bits = weight_bits;
      if (regression) rounded.target_bits = target_bits;
      try {
        const QueryGames other(games.data(), rounded, games.source());
        price_query(other, choose_strategy(other), query);
      } catch (const LimitError&) {
        continue;
      }
      return fmt::format(
          ". With {}{} the rounded game is valued exactly",
          mention("weight-bits", std::to_string(weight_bits)),
          regression ? " " + mention("target-bits", std::to_string(target_bits)) : "");
    }
  }
  return fmt::format(
      ". {}{} would value a rounded game exactly, but for so large a game it also takes a smaller "
      "{}, fewer rows or more {}",
      mention("weight-bits"), regression ? " and " + mention("target-bits") : "", mention("k"),
      mention("max-steps"));
}

}  // namespace

void check_can_be_exact(const QueryGames& games) {
  if (games.rules().is_logarithmic()) {
    throw InputError(fmt::format("the values of log loss are irrational; give a small {}, not {}",
                                 mention("epsilon"), mention("exact")));
  }
  if (games.kernel().name == tables::Kernel::Name::uniform || games.settings().weight_bits) return;
  throw InputError(fmt::format(
      "with real weights, exact values are huge fractions; use {} with {} or {}, "
      "or give a small {}",
      mention("exact"), mention("weight-bits"), mention("kernel", "uniform"), mention("epsilon")));
}

void check_decimals(const Settings& settings, bool pays) {
  if (!settings.decimals) return;
  if (!pays) {
    throw InputError(fmt::format(
        "{} rounds payouts: Shapley or Owen values, with {} or of the majority or bin game",
        mention("decimals"), mention("group")));
  }
  if (settings.epsilon && *settings.epsilon * power(10, *settings.decimals) < 100) {
    throw InputError(fmt::format("rounding to so few {} could pass {}; leave out one of them",
                                 mention("decimals"), mention("epsilon")));
  }
}

std::string why_not_sampled(const Strategy& strategy) {
  if (strategy.arithmetic.width != Arithmetic::Width::narrow) {
    return fmt::format(
        "sampling works in doubles, which reach neither errors so small nor a loss so far from 1; "
        "raise {}, or rescale the target",
        mention("epsilon"));
  }
  return "the first query decides whether to sample, and it needed none; " +
         mention("engine", "sampling") + " samples all";
}

std::string query_place(const QueryGames& games, std::size_t query) {
  return fmt::format("query {} of the {} that share {}", query + 1, games.queries(),
                     mention("max-steps"));
}

void refuse_query(const QueryGames& games, const Strategy& strategy, std::size_t query,
                  const LimitError& error) {
  const bool may_sample = games.settings().confidence && games.rules().has_loss();
  const std::string advice = !may_sample        ? rounding_offer(games, strategy, query)
                             : strategy.samples ? ""
                                                : ". Also, " + why_not_sampled(strategy);
  throw LimitError(fmt::format("{}: {}{}", query_place(games, query), error.text(), advice));
}

void refuse_ties(const QueryGames& games, std::size_t query, const Refusal& refusal) {
  const std::string text = fmt::format(
      "{}: the mean over the orders of its tied rows is out of reach ({}); {} takes two of them",
      query_place(games, query), refusal.text(), mention("tied-rows", "draw"));
  if (games.settings().tied_rows) throw LimitError(text);
  throw ShareOutOfReach(text);
}

}  // namespace shapcert::valuation
