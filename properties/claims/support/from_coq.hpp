#pragma once

#include <deque>

#include "base/json_reader.hpp"

/// Results of the proved programs. They are compiled in, so the claims on them need no Coq, and
/// scripts/prove computes them again.
namespace shapcert::claims {

using JsonLines = std::deque<JsonDocument>;

/// proofs/verified-values.jsonl
const JsonLines& verified_values();
/// proofs/verified-enclosures.jsonl
const JsonLines& verified_enclosures();
/// proofs/gadget-vectors.jsonl
const JsonLines& verified_gadgets();

}  // namespace shapcert::claims
