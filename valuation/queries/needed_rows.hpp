#pragma once

#include "games/game.hpp"
#include "games/value_kind.hpp"

namespace shapcert::valuation {

/// How many of the nearest rows a value depends on, but for `error`.
struct NeededRows {
  std::size_t count;
  Rational error = 0;  ///< Of every row's value, in the game on those rows alone.
};

/// For up to n rows, whose utilities differ by at most `scale`. The error is at most `allowed`.
NeededRows needed_rows(const games::Rules& rules, const games::ValueKind& value, std::size_t n,
                       const Rational& scale, const Rational& allowed);

}  // namespace shapcert::valuation
