#pragma once

#include <cstdint>
#include <map>
#include <memory>

#include "audit/audit_game.hpp"
#include "audit/cases/case.hpp"
#include "audit/cases/table.hpp"

namespace shapcert::audit {

/// Options by their names on the command line, without the dashes. A switch has the text "true".
using Options = std::map<std::string, std::string>;

/// How a valuator differs on purpose from the games of docs/reference/formats.md.
struct Conventions {
  enum class TieRule { win, lose, highest };
  enum class Factor { k, over_k, n, over_n };

  bool sum = false;
  bool clamp_k = false;
  bool rank_order = false;
  bool negate = false;
  bool empty_is_chance = false;
  bool default_is_mean = false;
  std::optional<Rational> empty_utility = {};
  std::optional<Rational> default_target = {};
  std::optional<TieRule> tie = {};
  Rational scale = 1;
  std::optional<Factor> scale_by_size = {};
  bool strict_radius = false;
  bool infer_classes = false;

  /// Sets the fields of a request that these conventions fix.
  void impose(Case& test) const;
  /// What turns a mean over the queries into the valuator's values.
  [[nodiscard]] Rational factor(const Case& test) const;
};

struct Settings {
  /// Throws InputError, naming the option, unless they make sense together. "game" is required.
  /// "data" is the text of a table for read_table, and is not kept among the options.
  explicit Settings(Options chosen);

  Options options;

  games::Rules rules;      ///< Only the kind and the loss.
  bool threshold = false;  ///< The game has a radius.
  games::ValueKind value;
  std::optional<Kernel> kernel;
  std::uint64_t seed = 1;
  std::size_t max_points = 5000;
  std::vector<std::string> skip;
  bool ties = false;
  bool table = false;

  Conventions conventions;

  bool float32 = false;
  std::optional<Rational> tolerance;
  bool approximate = false;
  std::optional<double> max_error;
  std::optional<double> min_tau;
  std::optional<double> min_overlap;
  double timeout = 20;

  AuditGame game = {};  ///< `rules` and `threshold` follow from it.

  bool own = false;  ///< `game` only shapes the requests; the valuator reports its utilities.
  bool unbiased = false;
  std::optional<tables::Metric> metric;
  std::optional<std::size_t> k;
  std::size_t min_points = 1;
  std::size_t repeats = 10'000;
  std::shared_ptr<const Table> data;

  /// Has the cases cut from this table. Throws InputError if it does not suit the game.
  void use_table(Table given);

  /// The option that leaves this case out, if one does.
  [[nodiscard]] std::optional<std::string> exclusion(const Case& test) const;
};

struct Option {
  enum class Group { cases, conventions, verdict };

  Group group;
  std::string_view name;
  std::string_view placeholder;  ///< Empty for a switch.
  std::string_view help;
  void (*read)(Settings& settings, const std::string& text);
};

const std::vector<Option>& all_options();
/// As typed on the command line.
std::vector<std::string> as_arguments(const Options& options);

}  // namespace shapcert::audit
