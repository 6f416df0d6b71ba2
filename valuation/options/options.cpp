#include "valuation/options/options.hpp"

#include <fmt/ranges.h>

#include "base/limits.hpp"
#include "base/names.hpp"
#include "base/text.hpp"
#include "solve/solve.hpp"
#include "valuation/options/describe.hpp"
#include "valuation/options/option_fields.hpp"
#include "valuation/valuation.hpp"

namespace shapcert::valuation {
namespace {

using games::Rules;
using tables::EncodeOptions;
using tables::Kernel;
using tables::ReadOptions;
using Group = Option::Group;
using Shown = Option::Shown;

template <bool (Rules::*Has)() const>
bool where(const Rules& rules, const Settings& /*settings*/) {
  return (rules.*Has)();
}

bool has_default(const Rules& rules, const Settings& /*settings*/) {
  return rules.has_targets() && rules.has_loss();
}

bool is_smoothed(const Rules& /*rules*/, const Settings& settings) {
  return settings.loss && games::traits_of(*settings.loss).is_logarithmic;
}

std::string parse_engine(std::string_view text) {
  return std::string(reference::engine_names()[choose(text, reference::engine_names())]);
}

bool has_kernel(const Rules& rules, const Settings& settings) {
  return rules.has_weights() || settings.kernel == Kernel::Name::uniform;
}

/// A member as a report shows it: a choice by its name, and a fraction in six digits.
template <class Item>
Shown shown(const Item& item) {
  if constexpr (requires { item.has_value(); }) {
    return item ? shown(*item) : std::nullopt;
  } else if constexpr (requires { name_of(item); }) {
    return std::string(name_of(item));
  } else if constexpr (std::is_same_v<Item, Rational>) {
    return approximately(item);
  } else {
    return item;
  }
}

template <auto Member>
Shown of_rules(const Valuation& valuation) {
  return shown(valuation.games().rules().*Member);
}

template <auto Member>
Shown of_settings(const Valuation& valuation) {
  return shown(valuation.games().settings().*Member);
}

template <auto Member>
Shown of_kernel(const Valuation& valuation) {
  const auto& games = valuation.games();
  return games.rules().has_weights() ? shown(games.kernel().*Member) : std::nullopt;
}

Shown standardizing(const Valuation& valuation) {
  const auto& games = valuation.games();
  const auto& settings = games.settings();
  if (!games.rules().has_k() || games.source() || games.data().graph) return std::nullopt;
  return settings.standardize &&
         traits_of(settings.metric.value_or(tables::Metric{})).by_differences;
}

Shown weight_floor(const Valuation& valuation) {
  const Kernel& kernel = valuation.games().kernel();
  return kernel.name == Kernel::Name::uniform ? std::nullopt : shown(kernel.floor);
}

Shown radius_in_force(const Valuation& valuation) {
  const auto& radius = valuation.games().settings().radius;
  return radius ? Shown(static_cast<double>(to_wide(*radius))) : std::nullopt;
}

Shown seed_in_force(const Valuation& valuation) {
  const auto& settings = valuation.games().settings();
  const bool draws = settings.queries || settings.confidence || valuation.games().draws_orders();
  return draws ? shown(settings.seed.value_or(usual_seed)) : std::nullopt;
}

Shown tied_rows_in_force(const Valuation& valuation) {
  const auto& settings = valuation.games().settings();
  const bool matters =
      valuation.games().can_tie() || settings.tied_rows || settings.queries || settings.confidence;
  return matters ? shown(settings.tied_rows_in_force()) : std::nullopt;
}

Shown epsilon_in_force(const Valuation& valuation) {
  // Without one, sampling spends its default effort, whatever errors that leaves.
  const bool is_kept = !valuation.strategy().samples || valuation.games().settings().epsilon;
  return is_kept ? shown(valuation.strategy().epsilon) : std::nullopt;
}

/// One number for each target.
template <const Rational& (QueryGames::*Member)(std::size_t) const>
Shown of_targets(const Valuation& valuation) {
  return by_target_text(valuation.games(), Member);
}

Shown target_step(const Valuation& valuation) {
  const bool rounds = valuation.games().settings().target_bits.has_value();
  return rounds ? of_targets<&QueryGames::target_step>(valuation) : std::nullopt;
}

/// Results and checkpoints without the option stay as they were before it existed.
Shown only_if(bool is_on) { return is_on ? Shown(true) : std::nullopt; }

Shown weighted_queries(const Valuation& valuation) {
  return only_if(!valuation.games().data().test.query_weights.empty());
}

template <class Enum>
std::string listed_names() {
  return fmt::format("{}", fmt::join(names_of<Enum>(), ", "));
}

// clang-format off
std::vector<Option> game_options() {
  constexpr auto group = Group::game;
  return {
    {group, "game", "G", "match, vote, majority, bin or jia-regression, in place of a loss",
     field(&Settings::game, games::parse_kind), nullptr, of_rules<&Rules::kind>},
    {group, "loss", "L", listed_names<games::Loss>() + 
     " (squared for numbers, brier for text; whole numbers that look like codes need it)",
     field(&Settings::loss, games::parse_loss), where<&Rules::has_loss>, of_rules<&Rules::loss>},
    {group, "k", "N", fmt::format("Neighbours ({})", usual_k),
     field(&Settings::k, count_between(1, limits::neighbours)), where<&Rules::has_k>,
     of_rules<&Rules::k>},
    {.group = group, .name = "classes", .applies = where<&Rules::has_classes>,
     .in_force = of_rules<&Rules::classes>},
    {group, "default", "Y", "The prediction without data (the mean training target)",
     field(&Settings::default_target, parse_number), has_default,
     of_targets<&QueryGames::default_target>},
    {group, "smoothing", "A", "Of log loss: the share of a prediction that is uniform (0.001)",
     field(&Settings::smoothing, parse_number), is_smoothed, of_rules<&Rules::smoothing>},
    {group, "tie", "T", "In the vote game: win (default) or lose",
     field(&Settings::tie, games::parse_tie), where<&Rules::has_tie>, of_rules<&Rules::tie>},
    {group, "payoffs", "C,W,N",
     "For a correct, a wrong and no prediction, in the majority and bin games (1,0,0)",
     field(&Settings::payoffs, parse_payoffs), where<&Rules::has_payoffs>,
     of_rules<&Rules::payoffs>},
    {.group = group, .name = "value", .placeholder = "V",
     .help = "shapley (default), banzhaf, loo, beta:A,B or owen",
     .field = field(&Settings::value, games::parse_value_kind),
     .in_force = of_settings<&Settings::value>, .preset = "shapley"},
    {group, "aggregate", "A",
     "Over the queries: mean, or sum (the default in the majority and bin games)",
     field(&Settings::aggregate, parse_aggregate), nullptr,
     [](const Valuation& valuation) { return shown(valuation.strategy().aggregate); }},
    {.group = group, .name = "balance", .help = "Give each class of the queries the same total weight",
     .field = field(&Settings::balance, parse_switch),
     .in_force = [](const Valuation& valuation) { return only_if(valuation.games().settings().balance); },
     .preset = "false"},
    {.group = group, .name = "weighted-queries", .in_force = weighted_queries},
    {group, "queries", "N", "Use a random sample of N of the queries",
     field(&Settings::queries, count_between(1, limits::points)), nullptr,
     of_settings<&Settings::queries>},
    {group, "seed", "N", fmt::format("Of that sample, and of all else that is drawn ({})", usual_seed),
     field(&Settings::seed, count_between(0, UINT32_MAX)), nullptr, seed_in_force},
  };
}

std::vector<Option> distance_options() {
  constexpr auto group = Group::distances;
  const auto on_features = [](Option option) {
    option.needs_features = true;
    return option;
  };
  return {
    {.group = group, .name = "standardize", .help = "Leave numeric features in their own units",
     .field = field(&Settings::standardize, parse_switch), .in_force = standardizing,
     .preset = "true"},
    on_features({group, "metric", "M", listed_names<tables::Metric>() + " (the first)",
     field(&Settings::metric, parse_name<tables::Metric>), where<&Rules::has_k>,
     of_settings<&Settings::metric>}),
    on_features({group, "radius", "R",
     "Only rows within R of a query play; alone, it gives the threshold game on classes",
     field(&Settings::radius, parse_exact_real), where<&Rules::has_k>, radius_in_force}),
    {group, "tied-rows", "T",
     "Of equally near rows: share takes the mean over all their orders, draw that over one order "
     "and its reverse, and first the earlier row (share; draw where that is out of reach)",
     field(&Settings::tied_rows, parse_tied_rows), nullptr, tied_rows_in_force},
    on_features({group, "kernel", "K", "gaussian, inverse-distance or uniform (gaussian; with a radius, uniform)",
     field(&Settings::kernel, tables::parse_kernel), has_kernel, of_kernel<&Kernel::name>}),
    on_features({group, "bandwidth", "H", "Of exp(-d^2/H) (the median squared distance)",
     field(&Settings::bandwidth, parse_real), nullptr, of_kernel<&Kernel::bandwidth>}),
    on_features({group, "offset", "D", "Of 1/(d + D) (a hundredth of the median distance)",
     field(&Settings::offset, parse_real), nullptr, of_kernel<&Kernel::offset>}),
    on_features({group, "cap", "W", "The most that 1/(d + D) may be",
     field(&Settings::cap, parse_real), nullptr, of_kernel<&Kernel::cap>}),
    on_features({group, "weight-floor", "F",
     fmt::format("The least weight, as a share of the nearest row's ({})", Kernel().floor),
     field(&Settings::weight_floor, parse_real), nullptr, weight_floor}),
    {group, "weight-bits", "B", "Value the game with weights rounded to whole numbers up to 2^B",
     field(&Settings::weight_bits, count_between(1, most_bits)), where<&Rules::has_weights>,
     of_settings<&Settings::weight_bits>},
    {group, "target-bits", "B", "Value the game with training targets rounded to 2^B levels",
     field(&Settings::target_bits, count_between(1, most_bits)), where<&Rules::has_targets>,
     of_settings<&Settings::target_bits>},
    {.group = group, .name = "target-step", .in_force = target_step},
  };
}

std::vector<Option> table_options() {
  constexpr auto group = Group::tables;
  const auto on_files = [](Option option) {
    option.needs_files = true;
    return option;
  };
  const auto columns = [](std::string_view name, const char* help, auto member) {
    return Option{.group = group, .name = name, .placeholder = "COLUMN", .help = help,
                  .field = column_list(member), .repeats = true};
  };
  return {
    on_files({group, "id", "COLUMN", "Not a feature; copied to the output",
     field(&EncodeOptions::id, as_given)}),
    on_files({group, "group", "COLUMN", "Each training row's provider",
     field(&EncodeOptions::group, as_given)}),
    on_files({group, "bin", "COLUMN", "Each row's bin, for the bin game",
     field(&EncodeOptions::bin, as_given)}),
    on_files({group, "query-weights", "COLUMN", "How much each query counts",
     field(&EncodeOptions::query_weights, as_given)}),
    columns("drop", "Not a feature", &EncodeOptions::drop),
    columns("keep", "A feature, although it looks like an id", &EncodeOptions::keep),
    columns("text", "Categories, although it holds numbers or dates, or hardly repeats", &EncodeOptions::text),
    {.group = group, .name = "missing", .placeholder = "M",
     .help = "drop rows with a missing cell, or fill features with their mean",
     .field = field(&EncodeOptions::missing, parse_missing), .needs_features = true},
    {group, "case-sensitive", "", "Yes and yes are different categories",
     field(&EncodeOptions::case_sensitive, parse_switch)},
    {group, "binary", "", "A float in an array is its binary number, even if it prints as a short decimal",
     field(&EncodeOptions::binary, parse_switch)},
    on_files({group, "separator", "C", "A character, or tab (found from the file)",
     field(&ReadOptions::separator, parse_separator)}),
    {group, "decimal", "MARK",
     "point or comma (found from the file); the other may then set off thousands",
     field(&ReadOptions::decimal_mark, parse_decimal_mark)},
    on_files({group, "header", "H", "yes or no (found from the file)",
     field(&ReadOptions::header, parse_yes_or_no)}),
  };
}

std::vector<Option> result_options() {
  constexpr auto group = Group::results;
  constexpr auto budget = algorithms::default_budget;
  return {
    {group, "epsilon", "X", "The largest error of a value (1e-9 of the loss's range)",
     field(&Settings::epsilon, parse_positive), nullptr, epsilon_in_force},
    {group, "confidence", "P",
     "Allow sampling where no certificate is in reach; all errors then hold with probability P",
     field(&Settings::confidence, parse_real), nullptr, of_settings<&Settings::confidence>},
    {.group = group, .name = "engine", .placeholder = "E",
     .help = fmt::format("{}", fmt::join(reference::engine_names(), ", ")),
     .field = field(&Settings::engine, parse_engine), .preset = "auto"},
    {.group = group, .name = "exact", .help = "Write fractions; not for real weights",
     .field = field(&Settings::exact, parse_switch), .preset = "false"},
    {.group = group, .name = "spread",
     .help = "Add standard errors: how far other queries would move each value",
     .field = field(&Settings::spread, parse_switch), .preset = "false"},
    {.group = group, .name = "suggest",
     .help = "Add the label that the queries near each row suggest, and a score of doubt in its own",
     .field = field(&Settings::suggest, parse_switch), .applies = where<&Rules::has_k>,
     .preset = "false"},
    {.group = group, .name = "per-query", .field = field(&Settings::per_query, parse_switch),
     .preset = "false", .names_file = true},
    {group, "decimals", "N", "Round payouts to N places, so that they still add up",
     field(&Settings::decimals, count_between(0, 100)), nullptr, of_settings<&Settings::decimals>},
    {group, "max-steps", "X",
     fmt::format("Refuse work estimated above X steps of about 1 ns ({:g})",
                 limits::valuation_steps),
     field(&Settings::max_steps, amount_of(1))},
    {group, "max-memory", "GB",
     fmt::format("Refuse work estimated above this memory ({:g})", budget.bytes / 1e9),
     field(&Settings::max_bytes, amount_of(1e9))},
  };
}
// clang-format on

}  // namespace

const std::vector<Option>& options() {
  static const auto all = [] {
    std::vector<Option> table;
    for (const auto part : {game_options, distance_options, table_options, result_options}) {
      for (Option& option : part()) table.push_back(std::move(option));
    }
    return table;
  }();
  return all;
}

}  // namespace shapcert::valuation
