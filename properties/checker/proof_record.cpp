#include "properties/checker/proof_record.hpp"

#include <algorithm>

#include "base/json_reader.hpp"

namespace shapcert::checker {

ProofRecord::ProofRecord(std::string text, std::string_view sources) {
  const JsonDocument document(std::move(text));
  const auto root = document.root();
  root.check_format("record of proofs");
  const bool matches = root.at("sources").text() == sources;
  auto theorems = root.at("theorems").each([](const JsonNode& name) { return name.text(); });
  const std::string coq = root.at("coq").text();
  recheck_.record = matches ? Recheck::Record::matches : Recheck::Record::stale;
  if (!matches) return;
  recheck_.coq = coq;
  theorems_ = std::move(theorems);
}

void ProofRecord::mark(Proof& proof) const {
  const auto is_recorded = [&](const std::string& name) {
    return std::find(theorems_.begin(), theorems_.end(), name) != theorems_.end();
  };
  proof.checked = !proof.theorems.empty() &&
                  std::all_of(proof.theorems.begin(), proof.theorems.end(), is_recorded);
}

}  // namespace shapcert::checker
