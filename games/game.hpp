#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "base/number.hpp"
#include "games/kind.hpp"
#include "games/levels.hpp"
#include "games/loss.hpp"

namespace shapcert::games {

enum class Tie { win, lose };

struct Payoffs {
  Rational correct = 1;
  Rational wrong = 0;
  Rational none = 0;
  bool operator==(const Payoffs&) const = default;
};

/// What turns a coalition into a utility. docs/reference/formats.md says which fields each kind
/// reads.
struct Rules {
  Kind kind = Kind::regression;
  Loss loss = Loss::squared;
  std::size_t k = 1;
  std::size_t classes = 2;
  Rational default_target = 0;
  Values default_distribution = {};  ///< Empty means uniform.
  Tie tie = Tie::win;
  Payoffs payoffs = {};
  std::vector<Values> table = {};  ///< The bin game's v(a, b); empty means the majority rule.
  Rational smoothing = Rational(1, 1000);
  bool operator==(const Rules&) const = default;

  [[nodiscard]] bool has_targets() const { return traits_of(kind).has_targets; }
  [[nodiscard]] bool has_k() const { return traits_of(kind).has_k; }
  [[nodiscard]] bool has_loss() const { return traits_of(kind).has_loss; }
  [[nodiscard]] bool has_weights() const { return traits_of(kind).has_weights; }
  [[nodiscard]] bool has_classes() const { return traits_of(kind).has_classes; }
  [[nodiscard]] bool has_tie() const { return traits_of(kind).has_tie; }
  [[nodiscard]] bool has_payoffs() const { return traits_of(kind).has_payoffs; }
  /// Whether utilities are logarithms, so that no value is exact.
  [[nodiscard]] bool is_logarithmic() const { return has_loss() && traits_of(loss).is_logarithmic; }

  /// Whether a utility jumps where two classes weigh the same.
  [[nodiscard]] bool counts_votes() const {
    return has_tie() || (has_loss() && traits_of(loss).has_ties);
  }

  /// The threshold game, in which each point has the same weight and none is left out of a window.
  static Rules threshold(std::size_t points) {
    return {.kind = Kind::soft_label, .loss = Loss::share, .k = points};
  }
  [[nodiscard]] bool is_threshold(std::size_t points, bool equal_weights) const {
    const Rules least = threshold(points);
    return equal_weights && kind == least.kind && loss == least.loss && k >= least.k;
  }
};

using Label = int;
/// The label of a point outside the query's bin.
inline constexpr Label outside_bin = -1;

/// One query's game. Points are in rank order, nearest first.
struct Game : Rules {
  Values weights = {};
  Values targets = {};
  Rational query_target = 0;
  std::vector<Label> labels = {};
  Label query_label = 0;
  std::vector<long> groups = {};  ///< Optional: each point's provider, for the Owen value.
  /// Optional, and never falling. Points of one level are tied, and the utility is the mean over
  /// their orders.
  std::vector<long> levels = {};
  bool operator==(const Game&) const = default;

  [[nodiscard]] std::size_t size() const { return has_targets() ? targets.size() : labels.size(); }
  [[nodiscard]] bool agrees(std::size_t point) const { return labels[point] == query_label; }
  [[nodiscard]] bool has_ties() const {
    return std::adjacent_find(levels.begin(), levels.end()) != levels.end();
  }
  [[nodiscard]] bool has_equal_weights() const {
    return std::adjacent_find(weights.begin(), weights.end(), std::not_equal_to<>()) ==
           weights.end();
  }
  [[nodiscard]] Rational default_probability(std::size_t label) const {
    return default_distribution.empty() ? fraction(1, classes) : default_distribution[label];
  }
};

Game regression(Values weights, Values targets, std::size_t k, Rational query_target = 0,
                Rational default_target = 0, Loss loss = Loss::squared);
Game soft_label(Values weights, std::vector<Label> labels, std::size_t k, std::size_t classes,
                Label query_label = 0, Loss loss = Loss::brier);
/// A game without weights: `match`, `majority` or `bin`.
Game unweighted(Kind kind, std::vector<Label> labels, std::size_t k, Label query_label = 1,
                Payoffs payoffs = {});

/// The game on the listed points, in the listed order.
Game select_points(const Game& game, const std::vector<std::size_t>& points);
/// The points of each group, with the groups in the order of their numbers.
std::vector<std::vector<std::size_t>> group_members(const std::vector<long>& groups);

/// Throws InputError, naming the field, unless the rules or the game are well formed.
void validate_rules(const Rules& rules);
void validate(const Game& game);
/// Tied points weigh the same. validate() leaves this out where votes are counted: no engine needs
/// it there, and a valuation puts the rule for tied votes into the weights that stand for infinity.
void validate_tied_weights(const Game& game);

std::string_view name_of(Tie tie);
Tie parse_tie(std::string_view name);

}  // namespace shapcert::games
