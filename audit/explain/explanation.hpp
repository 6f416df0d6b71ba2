#pragma once

#include "audit/judge/session.hpp"

namespace shapcert::audit {

/// Replies are judged again for each guess only up to this size; no convention shows only beyond.
inline constexpr std::size_t most_rows_in_evidence = 10;

using Evidence = std::vector<const Trial*>;

/// Conventions under which a valuator is right.
struct Explanation {
  Settings settings;  ///< With them in place of those that were declared.
  Options added = {};
  std::vector<std::string> meanings = {};

  /// Whether the trial would have been asked, and is right.
  [[nodiscard]] bool puts_right(const Trial& trial) const;
  /// Or would not have been asked.
  [[nodiscard]] bool clears(const Trial& trial) const;
  [[nodiscard]] std::string sentence() const;
};

/// Whether the trial failed by its values, as it would if the valuator meant something else.
bool may_be_a_convention(const Settings& settings, const Trial& trial);

/// The short replies with values: `first`, those that failed as it did, and the right ones.
Evidence evidence_from(const Trial& first, const std::vector<Trial>& trials);

/// The fewest conventions, up to three, that clear all the evidence and put a failure right. A
/// guess at the metric is also tested on new requests.
std::optional<Explanation> explain(Session& session, const Evidence& evidence);

}  // namespace shapcert::audit
