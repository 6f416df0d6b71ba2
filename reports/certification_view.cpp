#include "reports/certification_view.hpp"

#include <map>
#include <nlohmann/json.hpp>
#include <regex>

#include "games/text.hpp"
#include "reports/provenance.hpp"

namespace shapcert::reports {
namespace {

struct Section {
  const char* title;
  const char* ids;
};

// A claim goes to the first section whose pattern starts its id.
constexpr std::array<Section, 14> certification_sections{{
    {"Lyu, Lemma 1: positioning", "lyu/lemma-1(/|$)"},
    {"Lyu, Theorem 1: the counting algorithm", "lyu/(lemma-[2-8]|theorem-1)(/|$)"},
    {"Lyu, Theorem 2: the certificate", "lyu/(lemma-(9|1[0-3])|proposition-1|theorem-2)(/|$)"},
    {"Lyu, Theorem 3: hardness", "lyu/(lemma-(1[4-9]|20)|theorem-3[abc])(/|$)"},
    {"Lyu, Theorem 4: soft labels", "lyu/(lemma-2[12]|proposition-2|theorem-4)(/|$)"},
    {"Lyu: printed numbers", "lyu/numbers/"},
    {"Lyu: remarks and proof steps", "lyu/erratum/"},
    {"Bax: data dividends", "bax/"},
    {"The games of other valuators", "game/"},
    {"Engines beyond the paper", "engine/|lyu/open-question/"},
    {"Values of a table", "valuation/"},
    {"Large games", "large/"},
    {"Oracles and axioms", "oracle/|axiom/"},
    {"Other claims", ""},
}};

std::string text_at(const Json& object, const char* key) {
  return object.at(key).get<std::string>();
}

Json claim_view(Json claim, const Json& report) {
  const std::string verdict = text_at(claim, "verdict");
  const bool failed = verdict == "refuted" || claim.at("mutants").at("survived") != 0;
  claim["tone"] = failed ? "bad" : verdict == "holds" ? "good" : "warn";
  claim["problem"] = failed || verdict == "undecided";
  std::string rerun = fmt::format(
      "shapcert certify --profile {} --seed {} --claim {}", shell_word(text_at(report, "profile")),
      shell_word(report.at("seed").dump()), shell_word(text_at(claim, "id")));
  if (report.at("selection").contains("mutant")) {
    rerun += " --mutant " + shell_word(text_at(report.at("selection"), "mutant"));
  }
  claim["rerun"] = rerun;
  if (claim.contains("saved"))
    claim["replay"] = "shapcert replay " + shell_word(text_at(claim, "saved"));
  std::vector<std::string> regimes;
  for (const auto& regime : claim.at("regimes").items()) {
    regimes.push_back(fmt::format("{} ({})", regime.key(), regime.value().dump()));
  }
  claim["extent"] = fmt::format("{}", fmt::join(regimes, "; "));
  const auto killed = claim.at("killed_mutants").get<std::vector<std::string>>();
  if (!killed.empty()) claim["killed"] = fmt::format("{}", fmt::join(killed, "; "));
  if (claim.contains("counterexample")) claim["input"] = json_text(claim["counterexample"]);
  if (claim.contains("erratum")) {
    claim["erratum"]["input"] = json_text(claim["erratum"].at("counterexample"));
  }
  return claim;
}

std::string headline_of(const Json& report, const std::map<std::string, std::size_t>& counts) {
  const std::string verdict = text_at(report, "verdict");
  if (report.at("claims").empty()) return "UNDECIDED: no claim was checked.";
  if (verdict == "undecided") return "UNDECIDED: some claims could not be settled.";
  if (verdict != "holds") {
    return counts.contains("refuted") ? "REFUTED: a claim has a counterexample."
                                      : "FAILED: a check accepts one of its mutants.";
  }
  if (report.contains("shard") || !report.at("selection").empty()) {
    return "The selected claims hold. This is not the whole suite.";
  }
  return "All claims hold. Lyu's Theorems 1-4 stand; the errata correct side statements.";
}

std::string run_of(const Json& report) {
  std::string run =
      fmt::format("Profile {}, seed {}", text_at(report, "profile"), report.at("seed").dump());
  for (const auto& item : report.at("selection").items()) {
    run += fmt::format(", {} {}", item.key(), json_text(item.value()));
  }
  if (!report.contains("shard")) return run;
  const Json& shard = report.at("shard");
  return run + fmt::format(", shard {}/{}", shard.at("index").dump(), shard.at("count").dump());
}

}  // namespace

Json certification_view(const Json& report) {
  Json view{{"errata", Json::array()}, {"problems", Json::array()}, {"sections", Json::array()}};
  std::map<std::string, std::size_t> counts;
  std::vector<Json> unplaced;
  for (const auto& record : report.at("claims")) {
    const Json& claim = unplaced.emplace_back(claim_view(record, report));
    ++counts[text_at(claim, "verdict")];
    counts["cases"] += claim.at("cases").get<std::size_t>();
    counts["killed"] += claim.at("mutants").at("killed").get<std::size_t>();
    counts["survived"] += claim.at("mutants").at("survived").get<std::size_t>();
    if (claim.at("verdict") == "erratum") view["errata"].push_back(claim);
    if (claim.at("problem") == true) view["problems"].push_back(claim);
  }
  for (const auto& section : certification_sections) {
    const std::regex ids(section.ids);
    const auto rest =
        std::stable_partition(unplaced.begin(), unplaced.end(), [&](const Json& claim) {
          return std::regex_search(text_at(claim, "id"), ids,
                                   std::regex_constants::match_continuous);
        });
    if (rest == unplaced.begin()) continue;
    view["sections"].push_back(
        {{"title", section.title}, {"claims", std::vector(unplaced.begin(), rest)}});
    unplaced.erase(unplaced.begin(), rest);
  }
  view["headline"] = headline_of(report, counts);
  view["tone"] = report.at("verdict") == "holds"     ? "good"
                 : report.at("verdict") == "refuted" ? "bad"
                                                     : "warn";
  view["tally"] = fmt::format(
      "Claims: {}, of which {} hold, {} are confirmed errata, {} refuted, {} undecided. {} cases; "
      "{} mutants "
      "killed, {} survived.",
      report.at("claims").size(), counts["holds"], counts["erratum"], counts["refuted"],
      counts["undecided"], counts["cases"], counts["killed"], counts["survived"]);
  view["run"] = run_of(report);
  view["provenance"] = provenance_line(report);
  view["has_errata"] = !view["errata"].empty();
  view["has_problems"] = !view["problems"].empty();
  return view;
}

}  // namespace shapcert::reports
