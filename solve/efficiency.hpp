#pragma once

#include <stdexcept>

#include "games/game.hpp"
#include "games/value_kind.hpp"

/// Shapley and Owen values add up to the gain. Checking that shares no code with the engines.
namespace shapcert::reference {

/// A fault in shapcert, not in its input: exit code 1.
class EfficiencyFault : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

/// U(all) - U(empty), by the oracles: within 2^-bits, and exact where it is rational. Throws
/// LimitError as whole_utility does.
Rational gain_of(const games::Game& game, std::size_t bits, double most_steps);

/// Throws EfficiencyFault if efficient values miss the gain by more than their errors allow.
void check_efficiency(const games::ValueKind& value, const Rational& gap,
                      const Rational& allowed_gap);

}  // namespace shapcert::reference
