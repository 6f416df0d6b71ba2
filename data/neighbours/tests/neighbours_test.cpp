#include "data/neighbours/neighbours.hpp"
#include "data/neighbours/median_key.hpp"
#include "data/neighbours/ranker.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <numeric>
#include <random>

namespace shapcert::tables {
namespace {

using Reals = std::vector<double>;
using Rows = std::vector<std::uint32_t>;

/// The players of one training row's game, with the weights exp(-d^2).
Players players_of(const Features& train, bool standardize, std::size_t query) {
  const Dataset data{{train}, {train}};
  const auto neighbours = by_distance(data, Metric::euclidean, standardize);
  Players found;
  neighbours.search({.kernel = Kernel{}.fitted(1)})(std::array{query}, [&](Players& players) {
    found = {players.rows, players.weights};
  });
  return found;
}

Weights weights_at(const Kernel& kernel, const Reals& distances) {
  Dataset data{{{distances.size()}}, {{1}}};
  data.graph = {{0, distances.size()}, Rows(distances.size()), distances};
  std::iota(data.graph->rows.begin(), data.graph->rows.end(), 0);
  Weights found;
  by_graph(data).search({.kernel = kernel})(std::array<std::size_t, 1>{},
                                            [&](Players& players) { found = players.weights; });
  return found;
}

TEST(Geometry, TiesGoToTheEarlierRowAtAnyScale) {
  for (const double unit : {1.0, 0x1p-1000, 0x1p1000}) {
    for (const bool standardize : {false, true}) {
      const Features train{4, {{9 * unit, 3 * unit, 1 * unit, 2 * unit}}};
      EXPECT_EQ(players_of(train, standardize, 3).rows, (Rows{3, 1, 2, 0})) << unit;
    }
  }
}

TEST(Geometry, TheLastBitDecides) {
  const Features train{5, {{1 + 0x1p-51, 1 + 0x1p-52, 0, 1, 1 + 0x1p-52}}};
  EXPECT_EQ(players_of(train, false, 2).rows, (Rows{2, 3, 1, 4, 0}));
}

TEST(Geometry, AnOutlierDoesNotFlattenTheRest) {
  const Features train{4, {{1e300, 3, 2, 1}}};
  EXPECT_EQ(players_of(train, true, 3).rows, (Rows{3, 2, 1, 0}));
}

TEST(Geometry, NumbersAreStandardisedAndCategoriesAreOneHot) {
  const Features train{2, {{0, 10}, {7, 7}}, {{0, 1}}};
  EXPECT_NEAR(players_of(train, true, 0).weights.by_rank[1], std::exp(-(4.0 + 2.0)), 1e-15);
  EXPECT_DOUBLE_EQ(Distances(train, train, Metric::euclidean, true).median(), std::sqrt(6.0));
}

std::vector<Wide> positive_keys(const Distances& distances) {
  std::vector<Point> points(distances.space.rows());
  std::vector<Wide> keys;
  for (std::size_t i = 0; i < points.size(); ++i) {
    distances.space.load(Side::train, i, points[i]);
    for (std::size_t j = 0; j < i; ++j) {
      const int mismatches = distances.space.mismatches(j, Side::train, i);
      const auto [low, high] = distances.measure->wide_key(points[j], points[i], mismatches);
      if (low > 0) keys.push_back((low + high) / 2);
    }
  }
  return keys;
}

TEST(Geometry, TheMedianIsThatOfAllWideKeys) {
  std::mt19937 random(1);
  // Ties; keys that doubles cannot order; and keys that underflow beside an outlier's.
  for (const auto& [step, outlier] : {std::pair(1.0, 2.0), {0x1p-50, 2.0}, {0.1, 1e300}}) {
    Features train{40, std::vector<Reals>(3, Reals(40)), {std::vector<int>(40)}};
    for (auto& column : train.numbers) {
      for (double& x : column) x = 1 + step * static_cast<double>(random() % 4);
    }
    train.numbers[0][0] = outlier;
    train.categories[0][1] = train.categories[0][2] = 1;
    for (const Metric metric : {Metric::euclidean, Metric::manhattan, Metric::cosine}) {
      const Distances distances(train, train, metric, false);
      auto keys = positive_keys(distances);
      std::sort(keys.begin(), keys.end());
      const auto found = median_key(distances.space, *distances.measure);
      EXPECT_EQ(found, keys.empty() ? std::nullopt : std::optional(keys[keys.size() / 2])) << step;
    }
  }
}

TEST(Geometry, IntegersBeyondDoublesKeepTheirLastDigit) {
  constexpr std::int64_t far = std::int64_t{1} << 62;
  const std::array<std::int64_t, 8> cells{far + 9, 0, far + 3, 1, far + 1, 0, far + 2, 0};
  Features train{4};
  train.array = {reinterpret_cast<const std::byte*>(cells.data()), {'i', 8, false}, 2, 16, 8};
  EXPECT_EQ(players_of(train, false, 3).rows, (Rows{3, 2, 1, 0}));
}

TEST(Geometry, TheOrderOfColumnsChangesNoBit) {
  std::mt19937 random(1);
  Features train{50, std::vector<Reals>(5, Reals(50))};
  for (auto& column : train.numbers) {
    for (auto& x : column) x = std::generate_canonical<double, 53>(random);
  }
  const Features reversed{50, {train.numbers.rbegin(), train.numbers.rend()}};
  EXPECT_EQ(players_of(train, true, 0).weights.by_rank,
            players_of(reversed, true, 0).weights.by_rank);
}

TEST(Ranker, TheNearestFewAreThoseOfTheWholeRanking) {
  std::mt19937 random(1);
  // Clusters far from the origin, within which the matrix product cannot order the rows.
  Features train{300, std::vector<Reals>(2, Reals(300))};
  for (auto& column : train.numbers) {
    for (auto& x : column)
      x = 1e9 * static_cast<double>(1 + random() % 3) + 0.1 * static_cast<double>(random() % 5);
  }
  for (const auto metric : {Metric::euclidean, Metric::manhattan, Metric::cosine}) {
    const Distances distances(train, train, metric, true);
    Ranker ranker(distances);
    for (std::size_t query = 0; query < 20; ++query) {
      const auto nearest = [&](std::size_t wanted) {
        ranker.prepare(std::array{query});
        Ranking ranking = ranker.rank(0, wanted);
        EXPECT_EQ(ranking.rows.size() == train.rows, wanted == SIZE_MAX);
        ranking.keep_first(query + 1);
        return std::pair(ranking.rows, ranking.tied);
      };
      EXPECT_EQ(nearest(query + 1), nearest(SIZE_MAX)) << query;
    }
  }
}

TEST(Kernel, WeightsNeverVanishOrOverflow) {
  const auto far = weights_at(Kernel{}.fitted(1), {1000, 1000.001, 2000, 1e308});
  EXPECT_NEAR(far.by_rank[1], std::exp(-2.000001), 1e-9);
  EXPECT_EQ(far.by_rank[3], 1e-30);
  EXPECT_EQ(far.raised, 2);
  Kernel inverse{.name = Kernel::Name::inverse_distance, .offset = 0};
  EXPECT_EQ(weights_at(inverse, {0, 0, 1}).by_rank, (Reals{0x1p75, 0x1p75, 1}));
  inverse.cap = 2;
  EXPECT_EQ(weights_at(inverse, {0, 0.25, 2}).by_rank, (Reals{1, 1, 0.25}));
}

TEST(Neighbours, ABlockHasTheRowsWithinTheRadiusOfEachQuery) {
  const Samples rows{{4, {{0, 1, 3, 7}}}};
  const Dataset data{rows, rows};
  std::vector<Rows> block;
  by_distance(data, Metric::euclidean, false)
      .search({2})(std::vector<std::size_t>{1, 2, 3},
                   [&](Players& players) { block.push_back(players.rows); });
  EXPECT_EQ(block, (std::vector<Rows>{{1, 0, 2}, {2, 1}, {3}}));
}

}  // namespace
}  // namespace shapcert::tables
