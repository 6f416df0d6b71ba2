#pragma once

#include <string_view>
#include <vector>

#include "base/number.hpp"
#include "games/kind.hpp"

namespace shapcert::games {

enum class Loss { squared, absolute, brier, hard, share, log };

/// What a loss is, short of its formula: the oracles and the engines each have their own.
struct LossTraits {
  std::string_view name;
  Kind kind;
  /// The most that two utilities differ by. In regression, no prediction misses by over `reach`;
  /// with classes, no smoothed probability is below 1/reach.
  Rational (*range)(const Rational& reach);
  bool has_ties = false;        ///< It picks one class, so it needs a rule for a tie.
  bool is_logarithmic = false;  ///< It needs smoothing, and its values are irrational.
};

inline LossTraits traits_of(Loss loss) {
  using Reach = const Rational&;
  switch (loss) {
    case Loss::squared:
      return {"squared", Kind::regression, [](Reach reach) { return Rational(reach * reach); }};
    case Loss::absolute: return {"absolute", Kind::regression, [](Reach reach) { return reach; }};
    case Loss::brier: return {"brier", Kind::soft_label, [](Reach) { return Rational(2); }};
    case Loss::hard: return {"hard", Kind::soft_label, [](Reach) { return Rational(1); }, true};
    case Loss::share: return {"share", Kind::soft_label, [](Reach) { return Rational(1); }};
    case Loss::log:
      return {"log", Kind::soft_label,
              [](Reach reach) { return fraction(7 * bit_length(round_up(reach)), 10); }, false,
              true};
  }
  return {};
}

std::string_view name_of(Loss loss);
Loss parse_loss(std::string_view name);
/// The kind of game that has this loss.
Kind kind_of(Loss loss);
/// The losses of a kind of game. The first is its default.
std::vector<Loss> losses_of(Kind kind);

}  // namespace shapcert::games
