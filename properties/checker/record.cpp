#include "properties/checker/record.hpp"

#include <array>
#include <nlohmann/json.hpp>

namespace shapcert::checker {

Json listing_json(const Claim& claim) {
  constexpr std::array evidence_names{"sampled", "exhaustive", "proved"};
  return {{"id", claim.id},
          {"statement", claim.statement},
          {"evidence", evidence_names.at(static_cast<std::size_t>(evidence_of(claim)))},
          {"source", claim.source}};
}

Json result_json(const Claim& claim, const ClaimResult& result) {
  constexpr std::array verdict_names{"holds", "erratum", "refuted", "undecided"};
  Json json{{"id", claim.id},
            {"verdict", verdict_names.at(static_cast<std::size_t>(result.verdict))}};
  json.update(listing_json(claim));
  json["cases"] = result.cases;
  json["regimes"] = Json::object();
  for (std::size_t j = 0; j < claim.regimes.size(); ++j) {
    json["regimes"][claim.regimes[j].name] = result.regime_cases[j];
  }
  json["mutants"] = {{"killed", result.killed.size()}, {"survived", result.survived.size()}};
  json["killed_mutants"] = result.killed;
  json["surviving_mutants"] = result.survived;
  if (!result.finding.empty()) json["finding"] = result.finding;
  if (result.counterexample) json["counterexample"] = input_json(*result.counterexample);
  if (claim.erratum) {
    json["erratum"] = {{"label", claim.erratum->label},
                       {"printed", claim.erratum->printed},
                       {"counterexample", input_json(claim.erratum->counterexample)}};
  }
  return json;
}

void set_overall_verdict(Json& report) {
  bool refuted = false;
  bool undecided = report.at("claims").empty();
  for (const auto& claim : report.at("claims")) {
    refuted |= claim.at("verdict") == "refuted" || claim.at("mutants").at("survived") != 0;
    undecided |= claim.at("verdict") == "undecided";
  }
  report["verdict"] = refuted ? "refuted" : undecided ? "undecided" : "holds";
}

Json saved_case_json(const SavedCase& saved, const std::string& finding) {
  Json json{{"format", 1}, {"kind", "claim"}, {"claim", saved.claim}};
  if (!saved.mutant.empty()) json["mutant"] = saved.mutant;
  json["input"] = input_json(saved.input);
  json["finding"] = finding;
  return json;
}

SavedCase read_saved_case(const games::JsonNode& root) {
  root.check_format("counterexample");
  root.allow_only({"format", "kind", "claim", "mutant", "input", "finding"});
  const auto mutant = root.find("mutant");
  return {root.at("claim").text(), read_input(root.at("input")), mutant ? mutant->text() : ""};
}

bool is_in_domain(const Claim& claim, const Input& input) {
  constexpr std::size_t tries = 500;
  for (std::size_t j = 0; j < tries; ++j) {
    for (std::size_t r = 0; r < claim.regimes.size(); ++r) {
      const std::size_t count = claim.regimes[r].count;
      if (count > 0 && have_same_shape(make_case(claim, r, j % count, j), input)) return true;
    }
  }
  return false;
}

}  // namespace shapcert::checker
