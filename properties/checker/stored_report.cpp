#include "properties/checker/stored_report.hpp"

#include <nlohmann/json.hpp>

#include "base/errors.hpp"
#include "base/names.hpp"
#include "base/text.hpp"
#include "games/game_json.hpp"
#include "properties/checker/proof_record.hpp"

namespace shapcert::checker {
namespace {

constexpr long largest_count = 1'000'000'000'000;

template <class Enum>
Enum read_choice(const JsonNode& node, const std::vector<Enum>& choices) {
  std::vector<std::string_view> names;
  names.reserve(choices.size());
  for (const Enum choice : choices) names.push_back(name_of(choice));
  const std::string& text = node.text();
  return choices[node.here([&] { return choose(text, names); })];
}

/// The fields that a verdict rests on, each with its place in any error.
ClaimRecord read_claim_verdict(const JsonNode& node) {
  ClaimRecord record{
      {node.at("id").text(), node.at("statement").text(), {}, node.at("source").text()}};
  record.claim.evidence = read_choice<Evidence>(
      node.at("evidence"), {Evidence::proved, Evidence::exhaustive, Evidence::sampled});
  record.verdict = read_choice<Verdict>(
      node.at("verdict"), {Verdict::holds, Verdict::erratum, Verdict::refuted, Verdict::undecided});
  if (const auto bound = node.find("up_to")) record.claim.up_to = bound->integer(1, largest_count);
  record.cases = node.at("cases").integer(0, largest_count);
  record.killed.count = node.at("mutants").at("killed").integer(0, largest_count);
  record.survived.count = node.at("mutants").at("survived").integer(0, largest_count);
  if (const auto real = node.at("mutants").find("real")) {
    record.real = {
        static_cast<std::size_t>(real->integer(0, static_cast<long>(record.killed.count)))};
  }
  if (is_pass(record.verdict) && (record.cases == 0 || record.killed.count == 0)) {
    node.fail("passes without a case or a killed mutant");
  }
  return record;
}

std::uint64_t read_seed(const JsonNode& node) {
  const Rational seed = node.number();
  if (seed.get_den() != 1 || !seed.get_num().fits_ulong_p()) {
    node.fail("must be a whole number from 0 to 2^64 - 1");
  }
  return seed.get_num().get_ui();
}

std::string text_or_nothing(const JsonNode& node, std::string_view key) {
  const auto found = node.find(key);
  return found ? found->text() : std::string();
}

Selection read_selection(const JsonNode& node) {
  node.allow_only({"only", "claim", "mutant"});
  return {text_or_nothing(node, "only"), text_or_nothing(node, "claim"),
          text_or_nothing(node, "mutant")};
}

Proof read_proof(const JsonNode& node, const Report& report) {
  Proof proof{node.at("theorems").each([](const JsonNode& name) { return name.text(); }),
              text_or_nothing(node, "part"), node.at("checked").boolean()};
  const bool has_record = report.recheck && report.recheck->record == Recheck::Record::matches;
  if (proof.checked && (proof.theorems.empty() || !has_record)) {
    node.fail("is checked without a theorem or a matching record");
  }
  return proof;
}

void read_proofs(const JsonNode& root, Report& report) {
  if (const auto node = root.find("proofs")) {
    report.recheck = {read_choice(node->at("record"), every<Recheck::Record>()),
                      text_or_nothing(*node, "coq")};
    if (node->find("statements")) read_foundations(*node, *report.recheck);
  }
  if (const auto bounds = root.find("bounds_without_theorem")) {
    report.bounds = bounds->each([](const JsonNode& node) {
      return UnprovedBound{node.at("name").text(),
                           node.at("claims").each([](const JsonNode& id) { return id.text(); })};
    });
  }
  for (std::size_t j = 0; j < report.claims.size(); ++j) {
    const auto node = root.at("claims")[j].find("proof");
    if (node) report.claims[j].claim.proof = read_proof(*node, report);
  }
  const auto statements = root.find("statements");
  if (!statements) return;
  report.statements = statements->each([&](const JsonNode& node) {
    return NumberedStatement{node.at("paper").text(),
                             node.at("name").text(),
                             node.at("claim").text(),
                             read_proof(node.at("proof"), report),
                             text_or_nothing(node, "states"),
                             text_or_nothing(node, "outside"),
                             read_choice(node.at("form"), every<NumberedStatement::Form>())};
  });
}

Report read_verdicts(const JsonNode& root) {
  root.check_format("report");
  const JsonNode claims = root.at("claims");
  Report report{.profile = root.at("profile").text(),
                .provenance = {root.at("version").text(), root.at("commit").text(), {}}};
  report.seed = read_seed(root.at("seed"));
  report.selection = read_selection(root.at("selection"));
  report.selected = root.at("selected").integer(0, largest_count);
  Shard shard;
  if (const auto node = root.find("shard")) {
    shard.count = node->at("count").integer(1, 100'000);
    shard.index = node->at("index").integer(1, static_cast<long>(shard.count));
    report.shard = shard;
  }
  const std::size_t expected = (report.selected + shard.count - shard.index) / shard.count;
  if (claims.size() != expected) {
    claims.fail(fmt::format("{} entries, where the run had {}", claims.size(), expected));
  }
  report.claims = claims.each(read_claim_verdict);
  read_proofs(root, report);
  return report;
}

void read_claim_details(const Json& json, ClaimRecord& record) {
  for (const auto& regime : json.at("regimes").items()) {
    record.regimes.push_back({regime.key(), regime.value().get<std::size_t>()});
  }
  json.at("killed_mutants").get_to(record.killed.names);
  json.at("surviving_mutants").get_to(record.survived.names);
  record.finding = json.value("finding", "");
  record.saved = json.value("saved", "");
  if (json.contains("seconds")) record.seconds = json.at("seconds").get<double>();
  if (json.contains("counterexample")) {
    record.counterexample = InputText{json_text(json.at("counterexample"))};
  }
  if (record.real) json.at("real_mutants").get_to(record.real->names);
  if (json.contains("note")) {
    const Json& note = json.at("note");
    record.note = {note.at("label").get<std::string>(), note.at("printed").get<std::string>(),
                   note.value("affects", "")};
  }
  if (!json.contains("erratum")) return;
  const Json& erratum = json.at("erratum");
  record.erratum = {erratum.at("label").get<std::string>(),
                    erratum.at("printed").get<std::string>(),
                    InputText{json_text(erratum.at("counterexample"))}};
  if (erratum.contains("kind"))
    record.erratum->kind = parse_name<ErratumKind>(erratum.at("kind").get<std::string>());
  record.erratum->affects = erratum.value("affects", "");
}

/// What is only shown. It keeps the order of its keys, which a JsonNode forgets.
void read_details(const Json& json, Report& report) {
  for (const auto& library : json.at("libraries").items()) {
    report.provenance.libraries.push_back({library.key(), library.value().get<std::string>()});
  }
  json.at("scope").get_to(report.scope);
  for (std::size_t j = 0; j < report.claims.size(); ++j) {
    read_claim_details(json.at("claims").at(j), report.claims[j]);
  }
}

}  // namespace

Report read_report(const std::string& text) {
  Report report = read_verdicts(JsonDocument(text).root());
  try {
    read_details(Json::parse(text), report);
  } catch (const Json::exception& error) {
    throw InputError(
        fmt::format("not a report of `certify {}`: {}", as_flag("json"), error.what()));
  }
  return report;
}

}  // namespace shapcert::checker
