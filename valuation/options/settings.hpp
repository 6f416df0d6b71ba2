#pragma once

#include <optional>

#include "algorithms/core/cost.hpp"
#include "data/neighbours/kernel.hpp"
#include "data/neighbours/metric.hpp"
#include "data/tables/encode.hpp"
#include "games/value_kind.hpp"

namespace shapcert::valuation {

enum class Aggregate { mean, sum };

Aggregate parse_aggregate(std::string_view name);
std::string_view name_of(Aggregate aggregate);

/// How rows at exactly the same distance count (docs/theory/ties.md).
enum class TiedRows {
  share,  ///< The mean over all their orders.
  draw,   ///< The mean over one drawn order and its reverse.
  first   ///< The earlier row is nearer, and samples go by position too.
};

TiedRows parse_tied_rows(std::string_view name);
std::string_view name_of(TiedRows tied_rows);

inline constexpr std::size_t usual_k = 5;
inline constexpr std::size_t usual_seed = 1;
/// Of `weight_bits` and `target_bits`: a double holds whole numbers this long.
inline constexpr std::size_t most_bits = 52;

/// What a user asks for. What is left empty follows from the rest and from the data, as
/// docs/guide/tables.md says.
struct Settings {
  std::optional<games::Kind> game = {};
  std::optional<games::Loss> loss = {};
  std::optional<std::size_t> k = {};
  std::optional<Rational> default_target = {};
  std::optional<Rational> smoothing = {};
  std::optional<games::Tie> tie = {};
  std::optional<games::Payoffs> payoffs = {};
  games::ValueKind value = {};
  std::optional<Aggregate> aggregate = {};
  std::optional<std::size_t> queries = {};
  std::optional<std::size_t> seed = {};
  bool balance = false;

  bool standardize = true;
  std::optional<tables::Metric> metric = {};
  std::optional<Rational> radius = {};
  std::optional<TiedRows> tied_rows = {};
  std::optional<tables::Kernel::Name> kernel = {};
  std::optional<double> bandwidth = {};
  std::optional<double> offset = {};
  std::optional<double> cap = {};
  std::optional<double> weight_floor = {};
  std::optional<std::size_t> weight_bits = {};
  std::optional<std::size_t> target_bits = {};

  std::optional<Rational> epsilon = {};
  /// Allows sampling. All errors then hold together with this probability.
  std::optional<double> confidence = {};
  std::string engine = "auto";
  bool exact = false;
  bool spread = false;
  bool per_query = false;
  bool suggest = false;
  std::optional<std::size_t> decimals = {};
  std::optional<double> max_steps = {};
  std::optional<double> max_bytes = {};

  /// No option: a job sets it once a query has shown it. The default is then to draw.
  bool share_is_out_of_reach = false;

  [[nodiscard]] TiedRows tied_rows_in_force() const {
    return tied_rows.value_or(value.is_owen() || share_is_out_of_reach ? TiedRows::draw
                                                                       : TiedRows::share);
  }
  /// The limits on one piece of work.
  [[nodiscard]] algorithms::Cost budget() const {
    return {max_steps.value_or(algorithms::default_budget.steps),
            max_bytes.value_or(algorithms::default_budget.bytes)};
  }
};

/// Whether the settings need a target of numbers or of classes, or leave it to the data.
tables::TargetKind target_kind(const Settings& settings);

/// The rules that every query's game shares, but for the default target. Throws InputError for a
/// setting that the game does not have, and for data that it cannot value.
games::Rules rules_for(const tables::Dataset& data, const Settings& settings);

/// The kernel asked for, before it is fitted. Games without weights have the uniform one.
tables::Kernel kernel_for(const games::Rules& rules, const Settings& settings);

}  // namespace shapcert::valuation
