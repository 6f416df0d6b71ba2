#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <regex>
#include <set>
#include <sstream>

#include "properties/checker/run.hpp"
#include "properties/claims/registry.hpp"
#include "properties/claims/support/proved.hpp"

namespace shapcert::claims {
namespace {

using checker::Claim;

/// docs/theory/reviewing.md lists them too.
const std::set<std::string> without_real_mutants{
    // These are about refusals, descriptions and printed text.
    "engine/limits", "engine/limits/input", "engine/limits/reached", "engine/limits/hypotheses",
    "valuation/refusals/settings", "valuation/refusals/batches", "valuation/description",
    "lyu/numbers/margins",
    // The mutants of these only change an input, an output or a tolerance.
    "lyu/lemma-17/valuations", "lyu/lemma-18/dimacs", "engine/exp-sum/balls",
    "engine/exp-sum/balls/certificate", "engine/exp-sum/blocks/shapes", "engine/windows/certified",
    "engine/lattice/certified", "engine/coefficient-grid", "engine/printing",
    "engine/sampling/adaptive", "engine/levels/gain", "valuation/totals", "valuation/needed-rows",
    "valuation/true-weights", "valuation/no-test-set", "valuation/tied-rows",
    "valuation/tied-rows/draw"};

const checker::Claims& quick_claims() {
  static const auto claims = all_claims(Profile("quick"));
  return claims;
}

std::vector<std::string> claim_files() {
  std::set<std::string> files;
  for (const Claim& claim : quick_claims())
    files.insert(std::filesystem::path(claim.source).stem());
  return {files.begin(), files.end()};
}

std::string document(const std::string& name) {
  std::stringstream text;
  text << std::ifstream(SHAPCERT_SOURCE_DIR "/docs/" + name).rdbuf();
  return text.str();
}

const Claim& find_claim(const checker::Claims& claims, const std::string& id) {
  const auto found = std::find_if(claims.begin(), claims.end(),
                                  [&](const Claim& claim) { return claim.id == id; });
  if (found == claims.end()) throw std::out_of_range(id);
  return *found;
}

}  // namespace

class ClaimsOf : public testing::TestWithParam<std::string> {};

TEST_P(ClaimsOf, HoldAndRejectTheirMutants) {
  for (const Claim& claim : quick_claims()) {
    if (std::filesystem::path(claim.source).stem() != GetParam()) continue;
    const auto result = checker::run_claim(claim);
    EXPECT_EQ(result.verdict, claim.erratum ? checker::Verdict::erratum : checker::Verdict::holds)
        << claim.id << ": " << result.finding;
    EXPECT_EQ(result.real.empty(), without_real_mutants.contains(claim.id)) << claim.id;
  }
}

INSTANTIATE_TEST_SUITE_P(Quick, ClaimsOf, testing::ValuesIn(claim_files()),
                         [](const auto& file) { return file.param; });

TEST(Registry, HasEveryNumberedStatementOnceAndTheDocsLeadToIt) {
  std::set<std::string> ids;
  for (const Claim& claim : quick_claims()) {
    EXPECT_TRUE(ids.insert(claim.id).second) << claim.id;
    std::set<std::string> regimes;
    for (const auto& regime : claim.regimes)
      EXPECT_TRUE(regimes.insert(regime.name).second) << claim.id;
    if (!claim.erratum) continue;
    EXPECT_NE(document("theory/errata.md").find('`' + claim.id + '`'), std::string::npos)
        << claim.id;
  }
  std::vector<std::string> statements{"proposition-1", "proposition-2", "theorem-1",  "theorem-2",
                                      "theorem-3a",    "theorem-3b",    "theorem-3c", "theorem-4"};
  for (int lemma = 1; lemma <= 22; ++lemma) statements.push_back("lemma-" + std::to_string(lemma));
  for (const auto& statement : statements) {
    EXPECT_TRUE(ids.contains("lyu/" + statement)) << statement;
    EXPECT_NE(document("theory/reviewing.md").find("`lyu/" + statement + '`'), std::string::npos)
        << statement;
  }
}

TEST(Registry, NamesEveryTheoremOfTheProofsAndNoOther) {
  const std::string text = document("../proofs/Theorems.v");
  const std::regex theorem(R"(\nTheorem (\w+))");
  std::set<std::string> proved;
  for (std::sregex_iterator at(text.begin(), text.end(), theorem), end; at != end; ++at) {
    proved.insert((*at)[1]);
  }
  std::set<std::string> named;
  std::set<std::string> led_to;
  for (const auto& statement : numbered_statements()) {
    EXPECT_NO_THROW(find_claim(quick_claims(), statement.claim));
    EXPECT_NE(statement.proof.theorems.empty() ? statement.outside : statement.states, "");
    named.insert(statement.proof.theorems.begin(), statement.proof.theorems.end());
    led_to.insert(statement.claim);
  }
  EXPECT_EQ(named, proved);
  for (const auto& [id, proof] : proofs_of_claims()) {
    EXPECT_NO_THROW(find_claim(quick_claims(), id));
    for (const auto& name : proof.theorems) EXPECT_TRUE(proved.contains(name)) << name;
  }
  const std::regex numbered(R"(\w+/(lemma|theorem|proposition)-[^/]+)");
  for (const Claim& claim : quick_claims()) {
    EXPECT_TRUE(!std::regex_match(claim.id, numbered) || led_to.contains(claim.id)) << claim.id;
  }
}

TEST(Registry, HasTheClaimsThatTestEachBoundWithoutATheorem) {
  for (const auto& bound : unproved_bounds()) {
    EXPECT_FALSE(bound.claims.empty()) << bound.name;
    for (const auto& id : bound.claims) EXPECT_NO_THROW(find_claim(quick_claims(), id)) << id;
  }
}

TEST(Registry, ThePaperProfileMeetsThePapersCounts) {
  const auto paper = all_claims(Profile("paper"));
  const auto drawn = [&](const char* id) {
    std::size_t count = 0;
    for (const auto& regime : find_claim(paper, id).regimes) {
      if (regime.evidence == checker::Evidence::sampled) count += regime.count;
    }
    return count;
  };
  EXPECT_GE(drawn("lyu/theorem-1"), 12'716U);
  EXPECT_GE(drawn("lyu/theorem-4"), 5'112U);
  EXPECT_GE(drawn("lyu/theorem-2"), 86'400U);
  EXPECT_EQ(find_claim(paper, "lyu/theorem-1").regimes.back().name, "N from 11 to 18");
}

}  // namespace shapcert::claims
