#pragma once

#include "algorithms/core/coefficients.hpp"
#include "algorithms/core/engine.hpp"
#include "games/game.hpp"

namespace shapcert::algorithms {

/// Exact values for hard loss in O(N K^2 P) integer operations, for P = K max(w), whatever the
/// number of classes (docs/theory/engines.md).
Values classes(const games::Game& game, const WindowCoefficients& coefficients);

Engine classes_engine();

}  // namespace shapcert::algorithms
