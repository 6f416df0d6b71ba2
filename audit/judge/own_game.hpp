#pragma once

#include "audit/judge/judge.hpp"

namespace shapcert::audit {

/// Holds the values to the utilities that came with them. If those are of listed coalitions only,
/// the values must have the right sum, and equal rows that the utilities do not tell apart must
/// have equal values.
Judgement in_own_game(const Settings& settings, const Case& test, const Reply& reply);

}  // namespace shapcert::audit
