#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "oracles/oracles.hpp"
#include "properties/experiments/baselines.hpp"
#include "properties/experiments/checks.hpp"
#include "properties/experiments/report.hpp"

namespace shapcert::experiments {
namespace {

// The expected statistics are SciPy's.
TEST(Statistics, TestsAndIntervals) {
  const Sample differences{.012, -.003, .007, .015, -.009, .001, .02, .005};
  EXPECT_EQ(wilcoxon_p(differences), 0.1484375);
  EXPECT_EQ(wilcoxon_p({1, -1, 2, 2, 0, 3}), 0.1875);
  EXPECT_EQ(wilcoxon_p({0, 0}), 1);
  EXPECT_NEAR(tost_p(differences, 0.02), 0.002224252348172835, 1e-12);
  EXPECT_GT(tost_p({-0.03, -0.031, -0.029}, 0.02), 0.99);
  EXPECT_NEAR(half_width(differences), 0.008031272928692778, 1e-12);
  EXPECT_NEAR(clopper_pearson(3, 40), 0.18258685001590122, 1e-12);
  EXPECT_NEAR(clopper_pearson(0, 86'400), 1 - std::pow(0.05, 1.0 / 86'400), 1e-12);
  EXPECT_EQ(clopper_pearson(40, 40), 1);
  EXPECT_NEAR(growth_exponent({1, 4, 16}, {3, 96, 3072}), 2.5, 1e-12);
}

TEST(Statistics, Rankings) {
  EXPECT_NEAR(kendall_tau({1, 2, 2, 4, 5}, {1, 3, 2, 2, 9}), 2.0 / 3, 1e-12);
  EXPECT_EQ(detection_auc({0, 1, 1, 2}, {true, true, false, false}), 3.5 / 4);
  Sample values(30);
  values[7] = values[20] = 1;
  EXPECT_EQ(top_tenth(values), (std::vector<std::size_t>{0, 7, 20}));
  EXPECT_EQ(flips({0, 7, 20}, {7, 8, 20}), 1);
  EXPECT_EQ(jaccard({0, 7, 20}, {7, 8, 20}), 0.5);
}

TEST(Checks, ADistanceIsViolatedOrUndecidedOrWithinTheBound) {
  const auto truth = algorithms::Solution::exact({0, 0, 0, 0});
  const auto other = algorithms::Solution::fractions({9, 10, 11, -12}, {1, 1, 1, 1});
  const Distances distances = check_distances(truth, other, 10);
  EXPECT_EQ(distances.violated, 1);
  EXPECT_EQ(distances.undecided, 2);
  EXPECT_EQ(distances.largest, 12);
}

TEST(Report, OnlyChecksDecideTheVerdict) {
  Report report{1, "quick", false};
  const auto verdict_after = [&](std::optional<Checks> checks) {
    report.experiments.push_back({"", "", {"", checks, {{"far from the paper", 1, 100}}}, {}});
    return report.verdict();
  };
  EXPECT_EQ(verdict_after({}), checker::Verdict::holds);
  EXPECT_EQ(verdict_after(Checks{5, 0, 1}), checker::Verdict::undecided);
  EXPECT_EQ(verdict_after(Checks{5, 1, 0}), checker::Verdict::refuted);
  EXPECT_EQ(verdict_after(Checks{5, 0, 0}), checker::Verdict::refuted);
}

TEST(Rows, ARecordComesBackFromItsRow) {
  const Rows rows = to_rows<DetectionPlot::Interval>({{"ours", 0.5, 0.25, 0.75, 1}});
  EXPECT_EQ(rows.at(0).at(2).name, "low");
  const auto back = from_rows<DetectionPlot::Interval>(rows).at(0);
  EXPECT_EQ(back.valuator, "ours");
  EXPECT_EQ(back.high, 0.75);
}

tables::Dataset noisy_table(std::size_t rows, std::size_t classes = 0) {
  Random random(1, "table");
  tables::Dataset table{.train = {.features = {rows, {random_values(rows, random)}}},
                        .class_names = std::vector<std::string>(classes)};
  table.train.targets.resize(classes == 0 ? 1 : 0);
  for (const double x : table.train.features.numbers[0]) {
    if (classes == 0) table.train.targets[0].emplace_back(x + random.uniform());
    if (classes > 0) table.train.labels.push_back(x * classes);
  }
  return table;
}

Sample oracle_values(const Trial& trial, const games::ValueKind& value) {
  const auto games = ranked_games(trial);
  Sample values(trial.data.train.size());
  for (const auto& ranked : games) {
    const Values exact = oracles::subsets(ranked.game, value);
    for (std::size_t r = 0; r < exact.size(); ++r) {
      values[ranked.rows[r]] += to_double(exact[r]) / games.size();
    }
  }
  return values;
}

void expect_near(const Sample& got, const Sample& wanted, double tolerance) {
  ASSERT_EQ(got.size(), wanted.size());
  for (std::size_t i = 0; i < got.size(); ++i) EXPECT_NEAR(got[i], wanted[i], tolerance) << i;
}

TEST(Baselines, AgreeWithTheOracle) {
  for (const std::size_t k : {1, 3, 5}) {
    Random random(k, "baselines");
    const Trial trial = draw_trial(noisy_table(50), 7, 2, k, random);
    const auto queries = plain_games(trial);
    const Sample shapley = oracle_values(trial, {});
    expect_near(certified_values(trial).values, shapley, 1e-9);
    expect_near(leave_one_out(queries), oracle_values(trial, {games::ValueKind::Name::loo}), 1e-12);
    MonteCarlo sampler(queries, random);
    sampler.estimate(50'000);
    expect_near(sampler.estimate(200'000), shapley, 0.01);
    // The j-th arrival enters the window with chance min(1, k / j).
    double entries = 0;
    for (int j = 1; j <= 7; ++j) entries += std::min(1.0, 1.0 * k / j);
    EXPECT_NEAR(sampler.evaluations() / 400'000.0, entries, 0.01);
  }
}

TEST(Baselines, OutOfBagPredictsARowFromTheOthersAlone) {
  Random random(1, "bags");
  const Trial trial = draw_trial(noisy_table(50), 2, 1, 1, random);
  // Two standardised targets lie the root of 2 apart.
  expect_near(data_oob(trial, 100, random), {-2, -2}, 1e-12);
}

TEST(Trial, ASmallTableIsSplitFourToOneWithoutOverlap) {
  Random random(1, "split");
  const Trial trial = draw_trial(noisy_table(178), 400, 100, 3, random);
  std::set<std::size_t> rows(trial.data.train.file_rows.begin(), trial.data.train.file_rows.end());
  rows.insert(trial.data.test.file_rows.begin(), trial.data.test.file_rows.end());
  EXPECT_EQ(trial.data.test.size(), 35);
  EXPECT_EQ(rows.size(), 178);
}

TEST(Trial, ExactlyTheMarkedTenthIsCorrupted) {
  for (const std::size_t classes : {0, 3}) {
    Random random(1, "corrupt");
    const Trial clean = draw_trial(noisy_table(600, classes), 400, 100, 3, random);
    Trial spoiled = clean;
    corrupt(spoiled, random);
    EXPECT_EQ(std::count(spoiled.corrupted.begin(), spoiled.corrupted.end(), true), 40);
    const auto& before = clean.data.train;
    const auto& after = spoiled.data.train;
    for (std::size_t row = 0; row < 400; ++row) {
      if (classes > 0) {
        EXPECT_EQ(after.labels[row] != before.labels[row], spoiled.corrupted[row]);
      } else {
        const Rational shift = abs(after.targets[0][row] - before.targets[0][row]);
        EXPECT_TRUE(spoiled.corrupted[row] ? 1 <= shift && shift <= 3 : shift == 0);
      }
    }
  }
}

}  // namespace
}  // namespace shapcert::experiments
