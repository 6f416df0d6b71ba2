#pragma once

#include "audit/judge/session.hpp"

namespace shapcert::audit {

struct Explanation;

struct Diagnosis {
  std::vector<std::string> sentences;
  /// Options under which every reply that was kept is right.
  Options options;
  std::string cause = {};  ///< Such as "when N < K", if the failure is confined to that.
};

/// `trials` are the audit's own, skips left out; the longer ones have lost their replies.
/// With `known`, no other conventions are looked for.
Diagnosis diagnose(Session& session, const Trial& shrunk, const std::vector<Trial>& trials,
                   const Explanation* known = nullptr);

}  // namespace shapcert::audit
