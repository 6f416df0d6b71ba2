#pragma once

#include "audit/judge/session.hpp"

namespace shapcert::audit {

/// Phrases such as "when N < K" that hold for every trial that failed as `shrunk` did, and not for
/// several that were answered. Each has been tested: one of the requests that `passed` lacks it,
/// and keeps all else that `shrunk` has. `trials` are in order of size, and there is at least one.
std::vector<std::string> confining_circumstances(const Trial& shrunk,
                                                 const std::vector<Trial>& trials,
                                                 const std::vector<Features>& passed);

}  // namespace shapcert::audit
