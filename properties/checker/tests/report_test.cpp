#include <gtest/gtest.h>

#include "base/errors.hpp"
#include "properties/checker/shards.hpp"

namespace shapcert::checker {
namespace {

ClaimRecord record_with(Verdict verdict, std::size_t survivors = 0, const std::string& id = "") {
  return {.claim = {id, "", Evidence::sampled, ""}, .verdict = verdict, .survived = {survivors}};
}

Verdict overall(std::vector<ClaimRecord> claims) {
  return Report{.claims = std::move(claims)}.verdict();
}

TEST(Report, HasTheWorstStandingOfItsClaims) {
  const auto holds = record_with(Verdict::holds);
  const auto undecided = record_with(Verdict::undecided);
  EXPECT_EQ(overall({holds, record_with(Verdict::erratum)}), Verdict::holds);
  EXPECT_EQ(overall({undecided, holds}), Verdict::undecided);
  EXPECT_EQ(overall({record_with(Verdict::refuted), undecided}), Verdict::refuted);
  EXPECT_EQ(overall({undecided, record_with(Verdict::holds, 1)}), Verdict::refuted);
  EXPECT_EQ(overall({}), Verdict::undecided);
}

TEST(Report, ShardsMergeInTurnAndNameEveryLibrary) {
  const auto named = [](const std::string& id) { return record_with(Verdict::holds, 0, id); };
  const Report first{.provenance = {"", "", {{"GMP", "6.2"}}},
                     .selected = 3,
                     .shard = Shard{1, 2},
                     .claims = {named("a"), named("c")}};
  Report second{.provenance = {"", "", {{"GMP", "6.3"}, {"Arb", "2"}}},
                .selected = 3,
                .shard = Shard{2, 2},
                .claims = {named("b")}};
  const Report whole = merge_reports({second, first});
  std::string ids;
  for (const auto& record : whole.claims) ids += record.claim.id;
  EXPECT_EQ(ids, "abc");
  EXPECT_FALSE(whole.shard);
  ASSERT_EQ(whole.provenance.libraries.size(), 2);
  EXPECT_EQ(whole.provenance.libraries[0].version, "6.2 and 6.3");
  second.selection.only = "b";
  EXPECT_THROW(merge_reports({first, second}), InputError);
}

}  // namespace
}  // namespace shapcert::checker
