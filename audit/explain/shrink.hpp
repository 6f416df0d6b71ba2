#pragma once

#include "audit/judge/session.hpp"

namespace shapcert::audit {

/// The simplest case found that fails in the same kind of way, within a bounded effort. It moves
/// only to failures that `is_same_fault` accepts.
Trial shrink(Session& session, Trial failed,
             const std::function<bool(const Trial&)>& is_same_fault = {});

}  // namespace shapcert::audit
