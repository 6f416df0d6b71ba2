#pragma once

#include "valuation/valuation.hpp"

namespace shapcert::valuation {

/// Values as they are written out. Read exactly, each is within its error of the truth.
struct Statement {
  std::vector<algorithms::PrintedValue> rows;
  std::vector<algorithms::PrintedValue> providers;  ///< By group number.
  /// What payouts add up to exactly: the gain, or if that has no short decimal, the gain rounded.
  std::optional<algorithms::PrintedValue> total;
};

/// Payouts are rounded by largest remainders, to `decimals` places or those of the settings, or as
/// epsilon needs, so that rows add up to their provider's total, and totals to the gain.
Statement write_up(const Valuation& valuation, const Result& result,
                   std::optional<std::size_t> decimals = {});

/// Throws InputError, before any work, if write_up could not round to `decimals` places.
void check_decimals(const Valuation& valuation, std::optional<std::size_t> decimals);

}  // namespace shapcert::valuation
