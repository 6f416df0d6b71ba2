#pragma once

#include "algorithms/sampling/tally.hpp"
#include "base/random.hpp"
#include "games/value_kind.hpp"

/// Unbiased estimates, from independent draws of which none weighs more than `heaviest`.
namespace shapcert::algorithms {

void draw_windows(const DoubleGame& game, const games::ValueKind& value, double heaviest,
                  Random& random, MarginalTally& tally);
double draw_windows_steps(const DoubleGame& game, const games::ValueKind& value, double heaviest);

/// For the Owen value.
void draw_providers(const DoubleGame& game, double heaviest, Random& random, MarginalTally& tally);
double draw_providers_steps(std::size_t n, std::size_t k, double heaviest);

/// One estimate of any value. The game must outlive it.
inline MarginalTally draw_tally(const DoubleGame& game, const games::ValueKind& value,
                                double heaviest, double unit, Random& random) {
  MarginalTally tally(game, unit);
  if (value.is_owen()) {
    draw_providers(game, heaviest, random, tally);
  } else {
    draw_windows(game, value, heaviest, random, tally);
  }
  return tally;
}

}  // namespace shapcert::algorithms
