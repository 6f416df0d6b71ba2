#pragma once

#include "audit/settings.hpp"

namespace shapcert::audit {

/// How the rows stand to each query.
struct Ranking {
  std::vector<Order> order;
  std::vector<Values> weights;  ///< By query and row.
};
/// As the request states it.
Ranking ranking_of(const Case& test);

/// The values of a case: exact, or each within its error.
struct Truth {
  Values values;
  Values errors;

  [[nodiscard]] bool is_exact() const { return largest_magnitude(errors) == 0; }
};

struct Accuracy {
  std::optional<Rational> epsilon = {};  ///< Empty asks for exact values at any cost.
  bool prefer_exact = false;             ///< Exact values, if they take only seconds.
};

/// By the oracle up to ten rows, and by the fast engines beyond. Throws LimitError if no engine
/// is quick enough, and InputError if the weights do not suit the game.
Truth true_values(const Case& test, const Conventions& conventions, const Ranking& ranking,
                  const Accuracy& accuracy);

/// What one query adds to them.
Truth part_of_query(const Case& test, const Conventions& conventions, const Ranking& ranking,
                    std::size_t q, const Accuracy& accuracy);
/// What Shapley and Owen values add up to, as a mean over the queries and before any factor.
Rational true_total(const Case& test, const Conventions& conventions, const Ranking& ranking);
/// Where the conventions set it.
std::optional<Rational> empty_utility_of(const Case& test, const Conventions& conventions);

/// Throws InputError if the weights do not suit the game.
void validate_weights(const Case& test, const Conventions& conventions, const Ranking& ranking);

/// The oracle's values of a valuator's own utilities, in which bit j stands for row j.
Truth own_values(const Case& test, const Conventions& conventions, Values utilities);

/// The most that two utilities of one query differ by, in the units of the valuator's values. For
/// up to ten rows.
Rational utility_range(const Case& test, const Conventions& conventions, const Ranking& ranking);
Rational own_range(const Case& test, const Conventions& conventions, Values utilities);

/// Bounds the numbers that a valuator adds and subtracts, and so its rounding errors.
Rational utility_scale(const Case& test, const Conventions& conventions);

}  // namespace shapcert::audit
