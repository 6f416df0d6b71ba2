#pragma once

#include "audit/judge/judge.hpp"

namespace shapcert::audit {

/// The request's, with whatever the reply reports in its place.
Ranking reported_ranking(const Case& test, const Reply& reply);

/// The kindest judgement over all that a right valuator could have meant: weights before or after
/// rounding, and any order of tied rows or mean of orders. Throws as true_values does.
Judgement best_reading(const Settings& settings, const Case& test, const Reply& reply);

}  // namespace shapcert::audit
