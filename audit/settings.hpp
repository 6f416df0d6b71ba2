#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>

#include "audit/audit_game.hpp"
#include "audit/cases/case.hpp"
#include "audit/cases/table.hpp"
#include "base/limits.hpp"

namespace shapcert::audit {

/// Options by their names on the command line, without the dashes. A switch has the text "true".
using Options = std::map<std::string, std::string>;

/// How a valuator differs on purpose from the games of docs/reference/formats.md.
struct Conventions {
  enum class TieRule { win, lose, highest };
  enum class Factor { k, over_k, n, over_n };
  enum class TiedRows { share, first };

  // The game.
  bool clamp_k = false;
  bool strict_radius = false;
  bool infer_classes = false;
  bool distinct_classes = false;
  bool standardize = false;
  std::optional<TiedRows> tied_rows = {};
  std::optional<TieRule> tie = {};
  bool empty_is_chance = false;
  std::optional<Rational> empty_utility = {};
  bool default_is_mean = false;
  std::optional<Rational> default_target = {};

  // Its values.
  bool normalize = false;  ///< Not in factor(), since it takes the true total.
  bool sum = false;
  bool negate = false;
  Rational scale = 1;
  std::optional<Factor> scale_by_size = {};
  bool rank_order = false;

  /// Sets the fields of a request that these conventions fix.
  void impose(Case& test) const;
  /// What turns a mean over the queries into the valuator's values.
  [[nodiscard]] Rational factor(const Case& test) const;
};

struct Settings {
  /// Throws InputError, naming the option, unless they make sense together. "game" is required.
  /// "data" is the text of a table for read_table, and "baseline" that of an earlier report.
  /// Neither is kept among the options.
  explicit Settings(Options chosen);

  Options options;

  AuditGame game = {};
  bool own = false;  ///< `game` only shapes the requests; the valuator reports its utilities.
  bool coalitions = false;  ///< Its own game also gives the utilities of listed coalitions.
  games::Rules rules;       ///< Only the kind and the loss.
  games::ValueKind value;
  std::optional<Kernel> kernel;
  std::optional<tables::Metric> metric;
  std::optional<std::size_t> k;
  bool table = false;
  bool ties = false;
  std::uint64_t seed = 1;
  std::size_t min_points = 1;
  std::size_t max_points = limits::points;
  std::vector<std::string> skip;
  std::shared_ptr<const Table> data;

  Conventions conventions;

  bool float32 = false;
  std::optional<Rational> tolerance;
  bool approximate = false;
  std::optional<double> max_error;
  std::optional<double> min_tau;
  std::optional<double> min_overlap;
  bool certified = false;
  bool unbiased = false;
  std::size_t repeats = 10'000;
  double timeout = 20;
  Rational min_checked = Rational(1, 2);
  std::optional<std::set<std::string>> baseline;  ///< The ids of the cases that failed there.

  /// Has the cases cut from this table. Throws InputError if it does not suit the game.
  void use_table(Table given);

  /// The option that leaves this case out, if one does.
  [[nodiscard]] std::optional<std::string> exclusion(const Case& test) const;
  /// Whether the valuator measures distances otherwise than the request does.
  [[nodiscard]] bool moves_rows_of(const Case& test) const;
  /// The case with the valuator's distances.
  [[nodiscard]] Case as_measured(Case test) const;
  /// Whether running out of time or memory on this case is a skip.
  [[nodiscard]] bool may_give_up(const Case& test) const;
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
