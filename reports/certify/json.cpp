#include <nlohmann/json.hpp>

#include "reports/certify/certification.hpp"
#include "reports/common/provenance.hpp"

namespace shapcert::reports {
namespace {

Json proof_json(const checker::Proof& proof) {
  Json json{{"theorems", proof.theorems}, {"checked", proof.checked}};
  if (!proof.part.empty()) json["part"] = proof.part;
  return json;
}

Json statement_json(const checker::NumberedStatement& statement) {
  Json json{{"paper", statement.paper},
            {"name", statement.name},
            {"claim", statement.claim},
            {"form", name_of(statement.form)},
            {"proof", proof_json(statement.proof)}};
  if (!statement.states.empty()) json["states"] = statement.states;
  if (!statement.outside.empty()) json["outside"] = statement.outside;
  return json;
}

void add_listing(Json& json, const checker::Listing& claim) {
  json["id"] = claim.id;
  json["statement"] = claim.statement;
  json["evidence"] = name_of(claim.evidence);
  json["source"] = claim.source;
  if (claim.up_to > 0) json["up_to"] = claim.up_to;
  if (claim.proof) json["proof"] = proof_json(*claim.proof);
}

Json claim_json(const checker::ClaimRecord& record) {
  Json json{{"id", record.claim.id}, {"verdict", name_of(record.verdict)}};
  add_listing(json, record.claim);
  json["cases"] = record.cases;
  json["regimes"] = Json::object();
  for (const auto& entry : record.regimes) json["regimes"][entry.regime] = entry.cases;
  json["mutants"] = {{"killed", record.killed.count}, {"survived", record.survived.count}};
  json["killed_mutants"] = record.killed.names;
  if (const auto& real = record.real) {
    json["mutants"]["real"] = real->count;
    json["real_mutants"] = real->names;
  }
  json["surviving_mutants"] = record.survived.names;
  if (!record.finding.empty()) json["finding"] = record.finding;
  if (record.counterexample) json["counterexample"] = Json::parse(record.counterexample->json);
  if (const auto& erratum = record.erratum) {
    json["erratum"] = {{"label", erratum->label},
                       {"printed", erratum->printed},
                       {"counterexample", Json::parse(erratum->counterexample.json)}};
    if (erratum->kind) json["erratum"]["kind"] = name_of(*erratum->kind);
    if (!erratum->affects.empty()) json["erratum"]["affects"] = erratum->affects;
  }
  if (const auto& note = record.note) {
    json["note"] = {{"label", note->label}, {"printed", note->printed}, {"affects", note->affects}};
  }
  if (record.seconds) json["seconds"] = *record.seconds;
  if (!record.saved.empty()) json["saved"] = record.saved;
  return json;
}

}  // namespace

Json certification_heading_json(const checker::Report& report) {
  Json json{{"format", 1}, {"seed", report.seed}, {"profile", report.profile}};
  add_provenance(json, report.provenance);
  json["selection"] = Json::object();
  for (const auto& [option, text] : report.selection.given()) json["selection"][option] = text;
  json["selected"] = report.selected;
  if (report.shard)
    json["shard"] = {{"index", report.shard->index}, {"count", report.shard->count}};
  json["scope"] = report.scope;
  if (const auto& recheck = report.recheck) {
    json["proofs"] = {{"record", name_of(recheck->record)}};
    if (!recheck->coq.empty()) json["proofs"]["coq"] = recheck->coq;
    if (!recheck->statements.empty()) {
      json["proofs"]["statements"] = recheck->statements;
      json["proofs"]["real_theorems"] = recheck->real_theorems;
      json["proofs"]["axioms"] = recheck->axioms;
    }
  }
  for (const auto& bound : report.bounds)
    json["bounds_without_theorem"].push_back({{"name", bound.name}, {"claims", bound.claims}});
  json["verdict"] = name_of(report.verdict());
  return json;
}

Json certification_json(const checker::Report& report) {
  Json json = certification_heading_json(report);
  Json& claims = json["claims"] = Json::array();
  for (const auto& record : report.claims) claims.push_back(claim_json(record));
  for (const auto& statement : report.statements)
    json["statements"].push_back(statement_json(statement));
  return json;
}

Json listing_json(const std::vector<checker::Listing>& claims) {
  Json list = Json::array();
  for (const auto& claim : claims) add_listing(list.emplace_back(), claim);
  return {{"format", 1}, {"claims", list}};
}

Json replay_json(const checker::Replay& replay) {
  Json json{{"format", 1}, {"claim", replay.claim}, {"verdict", name_of(replay.verdict)}};
  if (!replay.mutant.empty()) json["mutant"] = replay.mutant;
  if (!is_pass(replay.verdict)) json["finding"] = replay.finding;
  return json;
}

}  // namespace shapcert::reports
