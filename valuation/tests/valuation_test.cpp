#include "valuation/valuation.hpp"

#include <gtest/gtest.h>
#include <tbb/global_control.h>

#include <random>

#include "base/cancellation.hpp"
#include "base/errors.hpp"
#include "oracles/oracles.hpp"
#include "solve/efficiency.hpp"
#include "solve/solve.hpp"
#include "valuation/error_budget.hpp"
#include "valuation/job.hpp"
#include "valuation/results/order.hpp"
#include "valuation/results/printed.hpp"

namespace shapcert::valuation {
namespace {

using games::Kind;
using games::Loss;
using tables::Dataset;

/// Targets are `offset` plus multiples of `unit`.
Dataset random_data(const Settings& settings, std::size_t rows, std::size_t queries,
                    const Rational& unit = Rational(1, 10), const Rational& offset = 0) {
  std::mt19937 random(rows);
  const bool is_threshold = settings.radius && !settings.loss;
  const bool numbers = !is_threshold && target_kind(settings) != tables::TargetKind::classes;
  Dataset data{.group_names = {"a", "b", "c"}};
  if (!numbers) data.class_names.resize(settings.game == Kind::majority ? 2 : 3);
  for (auto [samples, count] : {std::pair{&data.train, rows}, {&data.test, queries}}) {
    samples->features = {count, {{}, {}}};
    samples->targets.resize(numbers ? 1 : 0);
    for (std::size_t row = 0; row < count; ++row) {
      for (auto& column : samples->features.numbers) column.push_back(random() % 9 / 3.0);
      if (numbers) samples->targets[0].emplace_back(offset + unit * (random() % 100));
      if (!numbers) samples->labels.push_back(random() % data.class_names.size());
      if (settings.game == Kind::bin) samples->bins.push_back(random() % 2);
    }
  }
  return data;
}

Dataset with_providers(Dataset data) {
  for (std::size_t row = 0; row < data.train.size(); ++row) data.train.groups.push_back(row % 3);
  return data;
}

Result value_all(const Valuation& valuation) {
  return valuation.finish(valuation.run(0, valuation.games().data().test.size()));
}

/// By enumerating each query's coalitions.
Values enumerated(const Valuation& valuation) {
  const auto& games = valuation.games();
  const std::size_t queries = games.data().test.size();
  Values truth(games.data().train.size());
  for (std::size_t query = 0; query < queries; ++query) {
    const auto players = valuation.players(query);
    if (players.rows.empty()) continue;
    const auto values =
        oracles::subsets(games.game(query, players, players.rows.size()), games.settings().value);
    for (std::size_t r = 0; r < values.size(); ++r) {
      truth[players.rows[r]] +=
          values[r] / (valuation.strategy().aggregate == Aggregate::sum ? 1 : queries);
    }
  }
  return truth;
}

void expect_enclosed(const algorithms::PrintedValue& printed, const Rational& truth) {
  EXPECT_LE(abs(parse_number(printed.value) - truth), parse_number(printed.error)) << printed.value;
}

void expect_certified(const Dataset& data, const Settings& settings) {
  const Valuation valuation(data, settings);
  const Result result = value_all(valuation);
  const Values truth = enumerated(valuation);
  Values owed(result.providers.size());
  Values paid(result.providers.size());
  for (std::size_t row = 0; row < truth.size(); ++row) {
    expect_enclosed(printed_row(result, row), truth[row]);
    EXPECT_LE(parse_number(printed_row(result, row).error), valuation.strategy().epsilon);
    if (owed.empty()) continue;
    owed[data.train.groups[row]] += truth[row];
    paid[data.train.groups[row]] += parse_number(printed_row(result, row).value);
  }
  for (std::size_t g = 0; g < owed.size(); ++g) {
    expect_enclosed(printed_provider(result, g), owed[g]);
    EXPECT_TRUE(!valuation.strategy().pays ||
                paid[g] == parse_number(printed_provider(result, g).value));
  }
  EXPECT_TRUE(!settings.value.is_efficient() || result.gap <= result.allowed_gap);
  if (!result.pays || owed.empty()) return;
  expect_enclosed(printed_total(result), sum(truth));
  EXPECT_EQ(sum(paid), parse_number(printed_total(result).value));
  EXPECT_TRUE(!valuation.games().rules().has_payoffs() || sum(paid) == sum(truth));
}

std::vector<Settings> every_game() {
  const games::Payoffs payoffs{Rational(201, 2), -500, 3};
  return {{.k = 3},
          {.k = 20, .aggregate = Aggregate::sum},
          {.loss = Loss::squared, .radius = 1.5},
          {.loss = Loss::absolute, .k = 2, .kernel = tables::Kernel::Name::inverse_distance},
          {.loss = Loss::absolute, .weight_bits = 2, .target_bits = 3},
          {.k = 3, .bandwidth = 1e-3, .weight_floor = 1e-300},
          {.loss = Loss::brier, .k = 3},
          {.loss = Loss::hard, .k = 3},
          {.loss = Loss::share, .k = 2},
          {.radius = 1.0},
          {.game = Kind::match},
          {.game = Kind::vote, .k = 3, .weight_bits = 3},
          {.game = Kind::majority, .k = 3, .payoffs = payoffs},
          {.game = Kind::bin, .payoffs = payoffs}};
}

TEST(Valuation, PrintedValuesEncloseTheOracle) {
  int number = 0;
  for (Settings settings : every_game()) {
    const Dataset data = random_data(settings, 7, 3);
    for (const auto* value : {"shapley", "banzhaf", "owen"}) {
      SCOPED_TRACE(std::to_string(number++ / 3) + value);
      settings.value = games::parse_value_kind(value);
      // The claim valuation/tied-rows/draw holds drawn orders to the oracle.
      settings.tied_rows = settings.value.is_owen() ? TiedRows::first : TiedRows::share;
      if (settings.game == Kind::bin) settings.tied_rows.reset();
      for (const auto* epsilon : {"", "1e-2", "1e-11", "1e-40"}) {
        settings.epsilon = *epsilon == 0 ? std::nullopt : std::optional(parse_number(epsilon));
        if (!settings.value.is_owen()) expect_certified(data, settings);
        expect_certified(with_providers(data), settings);
      }
    }
  }
}

TEST(Valuation, TargetsMayHaveAnyScaleAndOffset) {
  for (const auto* unit : {"0", "1e-400", "1e-70", "1", "1e70", "1e400"}) {
    SCOPED_TRACE(unit);
    const Settings settings{.k = 2};
    expect_certified(random_data(settings, 6, 2, parse_number(unit), parse_number("1e30")),
                     settings);
  }
}

TEST(Valuation, ExactValuesEqualTheOracle) {
  for (Settings settings : every_game()) {
    settings.exact = true;
    if (!settings.game) settings.weight_bits = 2;
    const Dataset data = random_data(settings, 7, 3);
    const Valuation valuation(data, settings);
    EXPECT_EQ(value_all(valuation).values.values(), enumerated(valuation));
  }
}

TEST(Valuation, ThreadsAndBatchesChangeNoBit) {
  const Dataset data = random_data({}, 300, 240);
  const Valuation valuation(data, {});
  const Result together = value_all(valuation);
  const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
  Totals totals = valuation.run(17, 240);
  EXPECT_THROW(static_cast<void>(valuation.finish(totals)), InputError);
  totals.merge(valuation.run(0, 17));
  EXPECT_EQ(valuation.finish(totals).values.values(), together.values.values());
  EXPECT_EQ(valuation.finish(totals).values.errors(), together.values.errors());
}

TEST(ErrorBudget, SharesAddUpToAtMostEpsilon) {
  for (const bool has_real_weights : {false, true}) {
    for (const bool pays : {false, true}) {
      const ErrorBudget budget = error_budget(1, 1000, has_real_weights, pays);
      EXPECT_LE(budget.sum(), 1);
      EXPECT_GT(budget.sum(), Rational(9, 10));
    }
  }
}

TEST(Job, TakesBatchesOfItsOwnDataAndSettingsOnly) {
  const Dataset data = random_data({}, 30, 9);
  const Dataset other = random_data({}, 30, 9, 1, 1);
  const auto with_workers_on = [&](const Job& theirs) {
    const auto run = [&](const std::vector<QueryRange>& ranges, bool /*draws*/,
                         const Cluster::Take& take) {
      for (const auto& range : ranges) take(range, value_batch(theirs, range));
    };
    return run_job({data, {}}, {.cluster = Cluster{2, {}, {}, run}}).values.values();
  };
  EXPECT_EQ(with_workers_on({data, {}}), run_job({data, {}}).values.values());
  EXPECT_THROW(with_workers_on({other, {}}), InputError);
  EXPECT_THROW(with_workers_on({data, {.k = 2}}), InputError);
}

TEST(Valuation, SomeRowsAreValuedInDoublesToo) {
  const Settings settings{.loss = Loss::squared, .k = 2, .radius = 2};
  // Far from the first row's target, residuals cancel.
  Dataset data = random_data(settings, 9, 3);
  data.train.features.numbers[0][0] = 100;
  data.train.targets[0][0] = 1000;
  EXPECT_EQ(value_all(Valuation(data, settings)).engines, std::vector<std::string>{"exp-sum"});
  expect_certified(data, settings);
}

TEST(Valuation, TheDefaultIsTheExactMeanOfALongTable) {
  const Dataset data = random_data({}, 10'000, 1);
  const Valuation valuation(data, {});
  EXPECT_EQ(valuation.games().rules().default_target * 10'000, sum(data.train.targets[0]));
  const Result result = value_all(valuation);
  EXPECT_LE(result.gap, result.allowed_gap);
}

TEST(Valuation, TheEfficiencyCheckCanFail) {
  const Dataset data = random_data({}, 30, 4);
  const Valuation valuation(data, {});
  Totals totals = valuation.run(0, 4);
  EXPECT_NO_THROW(static_cast<void>(valuation.finish(totals)));
  totals.gain += Rational(1, 10'000);
  EXPECT_THROW(static_cast<void>(valuation.finish(totals)), reference::EfficiencyFault);
}

TEST(Valuation, StopsWhenCancelled) {
  const Dataset data = random_data({}, 30, 4);
  const std::atomic<bool> flag = true;
  const CancellationScope scope(&flag);
  EXPECT_THROW(value_all(Valuation(data, {})), Cancelled);
}

TEST(Order, OneWideIntervalUnprovesWhatItMeets) {
  const auto order =
      order_of(algorithms::Solution::doubles({{5, -1, 2, 3, 9}, {3.5, 0.5, 0, 0, 0}}), 9);
  EXPECT_EQ(order.rising, (std::vector<std::size_t>{1, 2, 3, 0, 4}));
  EXPECT_EQ(order.certified_ranks, 2);
  EXPECT_EQ(order.certified_negative, 1);
}

}  // namespace
}  // namespace shapcert::valuation
