#pragma once

#include <algorithm>

#include "base/number.hpp"

namespace shapcert::valuation {

/// What each source may add to the error of a value, for one query.
struct ErrorBudget {
  Rational engine;
  Rational weights;   ///< The step from real weights to their roundings.
  Rational far_rows;  ///< Those that Banzhaf values leave out.
  Rational totals;    ///< Adding up and averaging.
  Rational payouts;   ///< Apportioning, which may double an error and then rounds.
  Rational printing;

  [[nodiscard]] Rational sum() const {
    return engine + weights + far_rows + totals + payouts + printing;
  }
};

/// Shares out `epsilon`, for utilities that differ by at most `scale`.
inline ErrorBudget error_budget(const Rational& epsilon, const Rational& scale,
                                bool has_real_weights, bool pays) {
  const Rational games = std::min<Rational>(epsilon * fraction(9, pays ? 20 : 10), scale);
  ErrorBudget budget;
  budget.weights = has_real_weights ? Rational(games / 8) : Rational(0);
  budget.engine = games - budget.weights;
  budget.far_rows = games / 1024;
  budget.totals = budget.engine / 32;
  if (pays) budget.payouts = budget.sum() + epsilon / 100;
  budget.printing = epsilon / 64;
  return budget;
}

}  // namespace shapcert::valuation
