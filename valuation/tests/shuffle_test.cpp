#include <gtest/gtest.h>

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "base/errors.hpp"
#include "base/pick.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "valuation/job.hpp"
#include "valuation/options/describe.hpp"
#include "valuation/options/options.hpp"

namespace shapcert::valuation {
namespace {

using Picked = std::vector<std::size_t>;

/// From options as the command takes them, such as "loss=hard k=3".
Settings settings_from(const std::string& words) {
  Choices choices;
  std::istringstream stream(words);
  for (std::string name, text; std::getline(stream >> std::ws, name, '=') && stream >> text;)
    option_named(name).read(choices, text);
  return choices.settings;
}

/// A flag and a count up to `most`, so that many rows are equal and more are tied.
tables::Samples tied_samples(std::size_t rows, const Settings& settings, std::size_t classes,
                             std::size_t most, Random& random) {
  tables::Samples samples{.features = {rows, {{}, {}}}};
  samples.targets.resize(classes == 0 ? 1 : 0);
  for (std::size_t row = 0; row < rows; ++row) {
    samples.features.numbers[0].push_back(static_cast<double>(random.below(2)));
    samples.features.numbers[1].push_back(static_cast<double>(random.below(most + 1)));
    if (classes == 0) samples.targets[0].emplace_back(random.below(most + 1));
    if (classes > 0) samples.labels.push_back(static_cast<games::Label>(random.below(classes)));
    if (settings.game == games::Kind::bin)
      samples.bins.push_back(static_cast<int>(random.below(2)));
  }
  return samples;
}

tables::Dataset tied_table(const Settings& settings, std::size_t rows, Random& random,
                           std::size_t most = 2) {
  const bool has_classes = target_kind(settings) == tables::TargetKind::classes;
  const std::size_t classes = !has_classes ? 0 : settings.game == games::Kind::majority ? 2 : 3;
  tables::Dataset data{tied_samples(rows, settings, classes, most, random),
                       tied_samples(5, settings, classes, most, random),
                       std::vector<std::string>(classes),
                       {"a", "b", "c"}};
  for (std::size_t row = 0; row < rows; ++row)
    data.train.groups.push_back(row < 3 ? row : random.below(3));
  return data;
}

tables::Samples picked(const tables::Samples& all, const Picked& rows) {
  tables::Samples some{all.features.select(rows),
                       {},
                       pick(all.labels, rows),
                       pick(all.bins, rows),
                       pick(all.groups, rows)};
  for (const auto& targets : all.targets) some.targets.push_back(pick(targets, rows));
  return some;
}

tables::Dataset shuffled(tables::Dataset data, const Picked& rows, Random& random) {
  data.train = picked(data.train, rows);
  data.test = data.has_test_set
                  ? picked(data.test, random.sample(data.test.size(), data.test.size()))
                  : data.train;
  return data;
}

/// Sampled errors are wide, and the draws themselves must be the same.
void expect_same(const Result& one, std::size_t row, const Result& other, std::size_t other_row) {
  const Rational errors = one.values.error(row) + other.values.error(other_row);
  EXPECT_LE(abs(one.values.value(row) - other.values.value(other_row)),
            std::min<Rational>(errors, one.scale / 1'000'000'000))
      << "row " << row;
}

void expect_equal_rows_alike(const tables::Dataset& data, const Settings& settings,
                             const Result& result) {
  const auto& train = data.train;
  std::map<Values, std::size_t> firsts;
  for (std::size_t row = 0; row < train.size(); ++row) {
    const Values contents{
        train.features.numbers[0][row], train.features.numbers[1][row],
        train.labels.empty() ? train.targets[0][row] : Rational(train.labels[row]),
        train.bins.empty() ? 0 : train.bins[row], settings.value.is_owen() ? train.groups[row] : 0};
    expect_same(result, row, result, firsts.try_emplace(contents, row).first->second);
  }
}

/// Returns the result in the table's own order.
Result expect_no_shuffle_matters(const tables::Dataset& data, const Settings& settings,
                                 Random& random, bool with_holdout = false) {
  const Picked rows = random.sample(data.train.size(), data.train.size());
  const auto other = shuffled(data, rows, random);
  const auto value = [&](const tables::Dataset& table) {
    return run_job(
        {.data = table, .settings = settings, .holdout = with_holdout ? &table : nullptr});
  };
  Result before = value(data);
  const Result after = value(other);
  EXPECT_EQ(settings_json(before.settings), settings_json(after.settings));
  for (std::size_t row = 0; row < rows.size(); ++row) expect_same(after, row, before, rows[row]);
  EXPECT_LE(abs(before.gain.value - after.gain.value), before.gain.error + after.gain.error);
  expect_equal_rows_alike(data, settings, before);
  for (std::size_t g = 0; g < 3 && settings.decimals; ++g)
    EXPECT_EQ(before.provider(g).value, after.provider(g).value);
  for (const auto curve : {&Removal::lowest, &Removal::highest, &Removal::random}) {
    if (!before.removal || !after.removal) break;
    for (std::size_t step = 0; step < before.removal->removed.size(); ++step)
      EXPECT_NEAR((*before.removal.*curve)[step], (*after.removal.*curve)[step], 1e-12);
  }
  return before;
}

std::string tied_rows_of(const Result& result) {
  return settings_json(result.settings).at("tied_rows");
}

class EveryGame : public testing::TestWithParam<const char*> {};

TEST_P(EveryGame, NoShuffleMovesAValue) {
  Random random(1, GetParam());
  for (const std::string value : {"shapley", "banzhaf", "loo", "beta:4,1", "owen"}) {
    for (const std::string more :
         {"", "queries=3", "tied-rows=draw", "without a test set", "holdout"}) {
      SCOPED_TRACE(fmt::format("{}, {}", value, more));
      const bool is_option = more.find('=') != std::string::npos;
      Settings settings =
          settings_from(fmt::format("{} value={} {}", GetParam(), value, is_option ? more : ""));
      auto data = tied_table(settings, 12 + random.below(4), random);
      if (more == "without a test set") {
        data.test = data.train;
        data.has_test_set = false;
        if (random.below(2) == 0) settings.queries = 4;
      }
      const Result result = expect_no_shuffle_matters(data, settings, random, more == "holdout");
      if (settings.game == games::Kind::bin) continue;
      EXPECT_EQ(tied_rows_of(result), value == "owen" || settings.tied_rows ? "draw" : "share");
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Shuffles, EveryGame,
                         testing::Values("loss=squared k=3", "loss=absolute k=2", "loss=brier k=3",
                                         "loss=hard k=3", "loss=share k=2", "loss=log k=2",
                                         "loss=hard k=2 kernel=inverse-distance offset=0",
                                         "loss=share radius=1.5",
                                         "loss=squared k=2 weight-bits=3 exact=true",
                                         "loss=squared k=2 epsilon=1e-20", "game=match k=3",
                                         "game=vote k=3", "game=majority k=3", "game=bin",
                                         "game=jia-regression k=2"));

TEST(Shuffles, MoveNoSampledValue) {
  Random random(1, "sampled");
  for (const std::string value : {"shapley", "beta:4,1", "owen"}) {
    const Settings settings =
        settings_from("loss=absolute k=3 confidence=0.99 engine=sampling value=" + value);
    expect_no_shuffle_matters(tied_table(settings, 40, random), settings, random);
  }
}

TEST(Shuffles, MoveNoBandwidthOrOffset) {
  Random random(1, "kernels");
  for (const char* options : {"loss=squared", "loss=brier kernel=inverse-distance"}) {
    const Settings settings = settings_from(options);
    expect_no_shuffle_matters(tied_table(settings, 700, random, 100'000), settings, random);
  }
}

TEST(Shuffles, MoveNoRoundedPayout) {
  Random random(1, "payouts");
  for (const char* options :
       {"loss=squared k=2 decimals=2", "game=majority k=3 decimals=0 exact=true"}) {
    const Settings settings = settings_from(options);
    for (int turn = 0; turn < 10; ++turn)
      expect_no_shuffle_matters(tied_table(settings, 20, random), settings, random);
  }
}

TEST(Shuffles, MoveValuesIfTheEarlierRowWins) {
  Random random(1, "first");
  const Settings settings = settings_from("game=match k=3 tied-rows=first");
  const auto data = tied_table(settings, 40, random);
  const auto other = shuffled(data, random.sample(40, 40), random);
  EXPECT_NE(run_job({data, settings}).gain.value, run_job({other, settings}).gain.value);
}

TEST(Ties, ProvidersWithTheSameRowsGetTheSameOwenValues) {
  Random random(1, "twins");
  const Settings settings = settings_from("loss=brier k=2 value=owen");
  auto data = tied_table(settings, 12, random);
  data.train = picked(data.train, {0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 4, 5});
  data.train.groups = {0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2};
  const Result result = run_job({data, settings});
  for (std::size_t row = 0; row < 4; ++row)
    EXPECT_EQ(result.values.value(row), result.values.value(row + 4));
  EXPECT_NE(result.values.value(0), result.values.value(8));
}

/// Absolute loss, with 200 different targets in each of two levels.
tables::Dataset out_of_reach(const Settings& settings) {
  Random random(1, "reach");
  auto data = tied_table(settings, 400, random, 1'000'000'000);
  for (auto* samples : {&data.train, &data.test})
    samples->features.numbers[1].assign(samples->size(), 0);
  return data;
}

TEST(Ties, AreDrawnWhereTheirMeanIsOutOfReach) {
  Settings settings = settings_from("loss=absolute k=9 value=loo max-steps=1e8");
  const auto data = out_of_reach(settings);
  Random random(2, "reach");
  const Result result = expect_no_shuffle_matters(data, settings, random, true);
  EXPECT_EQ(tied_rows_of(result), "draw");
  EXPECT_NE(result.covers.find("one drawn order"), std::string::npos);
  settings.tied_rows = TiedRows::draw;
  EXPECT_EQ(run_job({data, settings}).values.values(), result.values.values());
  settings.tied_rows = TiedRows::share;
  EXPECT_THROW(run_job({data, settings}), LimitError);
}

TEST(Ties, AreDrawnByWorkersAndFromCheckpointsToo) {
  Settings settings = settings_from("loss=absolute k=9 value=loo");
  const auto data = out_of_reach(settings);
  const Values expected = run_job({data, settings}).values.values();
  settings.max_steps = 1e8;  // The usual limit takes seconds to reach.
  std::size_t batches = 0;
  const auto run = [&](const std::vector<QueryRange>& ranges, bool draws,
                       const Cluster::Take& take) {
    Job theirs{data, settings};
    if (draws) theirs.settings.tied_rows = TiedRows::draw;
    for (const auto& range : ranges) take(range, value_batch(theirs, range));
    batches += ranges.size();
  };
  const Job job{
      .data = data, .settings = settings, .checkpoint = testing::TempDir() + "drawn-ties"};
  std::filesystem::remove(job.checkpoint.value());
  for (const std::size_t batches_so_far : {10, 10}) {
    EXPECT_EQ(run_job(job, {.cluster = Cluster{2, {}, 1, run}}).values.values(), expected);
    EXPECT_EQ(batches, batches_so_far);
  }
  std::filesystem::remove(job.checkpoint.value());
}

}  // namespace
}  // namespace shapcert::valuation
