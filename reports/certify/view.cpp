#include "reports/certify/view.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <regex>

#include "base/text.hpp"
#include "games/game_json.hpp"

namespace shapcert::reports {
namespace {

using checker::ClaimRecord;

struct Section {
  const char* title;
  const char* ids;
};

// A claim goes to the first section whose pattern starts its id.
constexpr std::array<Section, 15> certification_sections{{
    {"Lyu, Lemma 1: positioning", "lyu/lemma-1(/|$)"},
    {"Lyu, Theorem 1: the counting algorithm", "lyu/(lemma-[2-8]|theorem-1)(/|$)"},
    {"Lyu, Theorem 2: the certificate", "lyu/(lemma-(9|1[0-3])|proposition-1|theorem-2)(/|$)"},
    {"Lyu, Theorem 3: hardness", "lyu/(lemma-(1[4-9]|20)|theorem-3[abc])(/|$)"},
    {"Lyu, Theorem 4: soft labels", "lyu/(lemma-2[12]|proposition-2|theorem-4)(/|$)"},
    {"Lyu's open question: fine approximation", "lyu/open-question/"},
    {"Lyu: printed numbers", "lyu/numbers/"},
    {"Lyu: errata and notes on remarks and proof steps", "lyu/erratum/"},
    {"Bax: data dividends", "bax/"},
    {"The games of other valuators", "game/"},
    {"Engines beyond the paper", "engine/"},
    {"Values of a table", "valuation/"},
    {"Large games", "large/"},
    {"Oracles and axioms", "oracle/|axiom/"},
    {"Other claims", ""},
}};

auto count_claims(const checker::Report& report, checker::Verdict verdict) {
  return std::ranges::count(report.claims, verdict, &ClaimRecord::verdict);
}

}  // namespace

std::vector<ClaimSection> sections_of(const checker::Report& report) {
  std::vector<ClaimSection> sections;
  auto unplaced = report.claims;
  for (const auto& section : certification_sections) {
    const std::regex ids(section.ids);
    const auto rest =
        std::stable_partition(unplaced.begin(), unplaced.end(), [&](const ClaimRecord& record) {
          return std::regex_search(record.claim.id, ids, std::regex_constants::match_continuous);
        });
    if (rest == unplaced.begin()) continue;
    sections.push_back({section.title, {unplaced.begin(), rest}});
    unplaced.erase(unplaced.begin(), rest);
  }
  return sections;
}

std::string headline_of(const checker::Report& report) {
  using checker::Verdict;
  if (report.claims.empty()) return "UNDECIDED: no claim was checked.";
  if (report.verdict() == Verdict::undecided) return "UNDECIDED: some claims could not be settled.";
  if (report.verdict() != Verdict::holds) {
    return count_claims(report, Verdict::refuted) > 0
               ? "REFUTED: a claim has a counterexample."
               : "FAILED: a check accepts one of its mutants.";
  }
  const auto errata = count_claims(report, Verdict::erratum);
  const bool is_part = report.shard || !report.selection.given().empty();
  const std::string counts =
      errata == 0 ? fmt::format("The {}claims hold", is_part ? "selected " : "")
                  : fmt::format(
                        "{} of our {} claims hold, some of them corrections. Each of the others "
                        "confirms an error or a gap in what is printed",
                        count_claims(report, Verdict::holds), report.claims.size());
  return counts + (is_part ? ". This is not the whole suite." : ".");
}

std::string tally_of(const checker::Report& report) {
  using checker::Verdict;
  std::size_t cases = 0;
  std::size_t killed = 0;
  std::size_t real = 0;
  std::size_t survived = 0;
  bool graded = !report.claims.empty();
  for (const auto& record : report.claims) {
    cases += record.cases;
    killed += record.killed.count;
    real += record.real ? record.real->count : 0;
    graded = graded && record.real;
    survived += record.survived.count;
  }
  return fmt::format(
      "Claims: {}, of which {} hold, {} are confirmed errata, {} refuted, {} undecided. {} cases; "
      "{} mutants killed{}, {} survived.",
      report.claims.size(), count_claims(report, Verdict::holds),
      count_claims(report, Verdict::erratum), count_claims(report, Verdict::refuted),
      count_claims(report, Verdict::undecided), cases, killed,
      graded ? fmt::format(" ({} real, {} other)", real, killed - real) : "", survived);
}

std::string run_of(const checker::Report& report) {
  std::string run = fmt::format("Profile {}, seed {}", report.profile, report.seed);
  for (const auto& [option, text] : report.selection.given()) {
    run += fmt::format(", {} {}", option, json_text(text));
  }
  if (report.shard) run += fmt::format(", shard {}/{}", report.shard->index, report.shard->count);
  return run;
}

std::string extent_of(const ClaimRecord& record) {
  std::vector<std::string> regimes;
  regimes.reserve(record.regimes.size());
  for (const auto& entry : record.regimes) {
    regimes.push_back(fmt::format("{} ({})", entry.regime, entry.cases));
  }
  std::size_t others = record.cases;
  for (const auto& entry : record.regimes) others -= std::min(others, entry.cases);
  if (others > 0) regimes.push_back(fmt::format("others ({})", others));
  return fmt::format("{}", fmt::join(regimes, "; "));
}

std::string rerun_command(const checker::Report& report, const ClaimRecord& record) {
  const std::string& mutant = report.selection.mutant;
  return fmt::format("shapcert certify --profile {} --seed {} --claim {}{}",
                     shell_word(report.profile), report.seed, shell_word(record.claim.id),
                     mutant.empty() ? "" : " --mutant " + shell_word(mutant));
}

std::string replay_command(const ClaimRecord& record) {
  return record.saved.empty() ? "" : "shapcert replay " + shell_word(record.saved);
}

}  // namespace shapcert::reports
