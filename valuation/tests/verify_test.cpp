#include <gtest/gtest.h>

#include "solve/efficiency.hpp"
#include "valuation/verify/judge.hpp"

namespace shapcert::valuation {
namespace {

TEST(Finding, NeedsAllOfOurIntervalInsideOrOutside) {
  const Amount claim{10, 2};
  const Rational tiny = signed_power(10, -100);
  for (const int side : {-1, 1}) {
    EXPECT_EQ(finding_for(claim, {10 + side, 1}), Finding::confirmed);
    EXPECT_EQ(finding_for(claim, {10 + side, 1 + tiny}), Finding::undecided);
    EXPECT_EQ(finding_for(claim, {10 + 3 * side, 1}), Finding::undecided);
    EXPECT_EQ(finding_for(claim, {10 + 3 * side, 1 - tiny}), Finding::refuted);
  }
  EXPECT_EQ(finding_for({1, 0}, {1, 0}), Finding::confirmed);
  EXPECT_EQ(finding_for({1, 0}, {1, tiny}), Finding::undecided);
}

TEST(Judge, AFaultOfOursWithdrawsEveryFinding) {
  const tables::Table table("t", "x,y\n0,1\n1,3\n");
  const auto data = tables::encode({&table, &table}, std::nullopt, {.targets = {"y"}}).data;
  // The first row is soon refuted, and the second needs tighter errors.
  const Claimed claimed{{100, fraction(-3, 2)}, {0, 0}};
  std::size_t runs = 0;
  const auto judgement = judge(claimed, {}, Valuation(data, {}), {}, [&](const Job& job) {
    if (++runs == 2) reference::check_efficiency(job.settings.value, 1, 0);
    return run_job(job);
  });
  EXPECT_EQ(runs, 2);
  EXPECT_EQ(judgement.count(Finding::undecided), 2);
  EXPECT_TRUE(judgement.fault);
}

}  // namespace
}  // namespace shapcert::valuation
