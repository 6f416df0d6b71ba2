#pragma once

#include <array>

#include "gadgets/subset_sum.hpp"
#include "games/game.hpp"

/// Subset-Sum from three approximate values under absolute loss (docs/theory/engines.md).
namespace shapcert::gadgets {

/// Of the special point, at the query's targets -d, 0 and d.
using ThreeValues = std::array<Rational, 3>;

struct AbsoluteGadget {
  games::Game game;    ///< At the query's target 0. The special point is the first.
  Rational spacing;    ///< d
  Rational precision;  ///< How far each of the three values may be off.
  Rational threshold;

  [[nodiscard]] std::array<games::Game, 3> games() const;
  [[nodiscard]] bool is_solvable(const ThreeValues& values) const;
};

/// Throws InputError unless the items and the target are positive.
AbsoluteGadget absolute_gadget(const SubsetSum& problem);

Rational second_difference(const ThreeValues& values);

}  // namespace shapcert::gadgets
