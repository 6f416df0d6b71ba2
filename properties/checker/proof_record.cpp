#include "properties/checker/proof_record.hpp"

#include <algorithm>

namespace shapcert::checker {

void read_foundations(const JsonNode& node, Recheck& recheck) {
  const auto names = [&](std::string_view key) {
    return node.at(key).each([](const JsonNode& name) { return name.text(); });
  };
  recheck.statements = node.at("statements").text();
  if (recheck.statements.size() != 64 ||
      recheck.statements.find_first_not_of("0123456789abcdef") != std::string::npos) {
    node.at("statements").fail("must be a SHA-256 digest");
  }
  recheck.real_theorems = names("real_theorems");
  recheck.axioms = names("axioms");
  if (recheck.real_theorems.empty() && !recheck.axioms.empty())
    node.at("axioms").fail("no theorem is named that rests on them");
}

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
  read_foundations(root, recheck_);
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
