#include "solve/efficiency.hpp"

#include "base/text.hpp"
#include "oracles/oracles.hpp"
#include "solve/tied_utility.hpp"

namespace shapcert::reference {

Rational gain_of(const games::Game& game, std::size_t bits, double most_steps) {
  return whole_utility(game, bits + 1, most_steps) - oracles::utility_within(game, {}, bits + 1);
}

void check_efficiency(const games::ValueKind& value, const Rational& gap,
                      const Rational& allowed_gap) {
  if (!value.is_efficient() || gap <= allowed_gap) return;
  throw EfficiencyFault(fmt::format(
      "the efficiency check fails: the values miss the gain by {}, and their errors allow {}. This "
      "is a fault in shapcert, so nothing is written.",
      approximately(gap), approximately(allowed_gap)));
}

}  // namespace shapcert::reference
