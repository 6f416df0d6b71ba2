#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "games/number.hpp"

namespace shapcert::games {

enum class Kind { regression, soft_label, match, vote, majority, bin };
enum class Loss { squared, absolute, brier, hard, share };
enum class Tie { win, lose };

struct Payoffs {
  Rational correct = 1;
  Rational wrong = 0;
  Rational none = 0;
  bool operator==(const Payoffs&) const = default;
};

/// What turns a coalition into a utility. docs/instances.md says which fields each kind reads.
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
  bool operator==(const Rules&) const = default;

  [[nodiscard]] bool has_loss() const {
    return kind == Kind::regression || kind == Kind::soft_label;
  }
  [[nodiscard]] bool has_weights() const { return has_loss() || kind == Kind::vote; }
  [[nodiscard]] bool has_classes() const { return kind == Kind::soft_label || kind == Kind::vote; }
  [[nodiscard]] bool has_payoffs() const { return kind == Kind::majority || kind == Kind::bin; }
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
  bool operator==(const Game&) const = default;

  [[nodiscard]] std::size_t size() const {
    return kind == Kind::regression ? targets.size() : labels.size();
  }
  [[nodiscard]] bool agrees(std::size_t point) const { return labels[point] == query_label; }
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

std::string_view name_of(Kind kind);
std::string_view name_of(Loss loss);
std::string_view name_of(Tie tie);
Kind parse_kind(std::string_view name);
Loss parse_loss(std::string_view name);
Tie parse_tie(std::string_view name);
/// The kind of game that has this loss.
Kind kind_of(Loss loss);

}  // namespace shapcert::games
