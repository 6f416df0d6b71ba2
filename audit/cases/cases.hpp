#pragma once

#include "audit/settings.hpp"

namespace shapcert::audit {

/// Every case for these settings, the smallest first. With `exact`, only cases whose exact values
/// are short fractions, and that stand alone. `--skip` and `--max-points` are left to the caller,
/// and change no case.
std::vector<Case> draw_cases(const Settings& settings, bool exact = false);

}  // namespace shapcert::audit
