#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/json_reader.hpp"
#include "properties/checker/proof.hpp"

namespace shapcert::checker {

/// What a matching record rests on, from that record or from a report's copy.
void read_foundations(const JsonNode& node, Recheck& recheck);

/// What scripts/prove has checked. It alone decides whether a proof counts as checked.
class ProofRecord {
 public:
  /// No record.
  ProofRecord() = default;
  /// `sources` is the digest of the proofs that this program was built beside. Throws InputError
  /// unless the text is a record.
  ProofRecord(std::string text, std::string_view sources);

  [[nodiscard]] const Recheck& recheck() const { return recheck_; }
  void mark(Proof& proof) const;

 private:
  Recheck recheck_;
  std::vector<std::string> theorems_;  // Empty unless the record matches.
};

}  // namespace shapcert::checker
