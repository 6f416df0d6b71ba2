#pragma once

#include "algorithms/core/engine.hpp"

/// Estimates for any loss, whose errors hold with a stated probability. docs/theory/sampling.md has
/// the argument.
namespace shapcert::algorithms {

inline constexpr std::string_view sampling_name = "sampling";

/// Fan's inequality. A sum of independent terms of size at most 1 passes its mean by more than this
/// with a chance of at most exp(-log_odds), for a `rate` in (0, 1) that was fixed beforehand.
inline double deviation_bound(double squares, double rate, double log_odds) {
  return rate * squares / (2 * (1 - rate)) + log_odds / rate;
}

Engine sampling_engine();

}  // namespace shapcert::algorithms
