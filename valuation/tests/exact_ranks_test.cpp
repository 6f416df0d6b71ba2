#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <functional>
#include <numeric>
#include <random>
#include <tuple>

#include "data/neighbours/ranker.hpp"
#include "oracles/distances.hpp"

// The tests of data/neighbours that need the oracles, which come after it.
namespace shapcert::tables {
namespace {

constexpr std::array all_metrics{Metric::euclidean, Metric::manhattan, Metric::cosine};
constexpr std::size_t checked_queries = 3;

Features table_of(std::size_t rows, const std::function<std::vector<double>()>& draw_row) {
  Features features{rows};
  for (std::size_t row = 0; row < rows; ++row) {
    const auto cells = draw_row();
    features.numbers.resize(cells.size());
    for (std::size_t c = 0; c < cells.size(); ++c) features.numbers[c].push_back(cells[c]);
  }
  return features;
}

/// Rows of unit length in that metric. Few kinds of cells make rows tie that share columns too.
Features sparse_rows(std::size_t rows, Metric metric, unsigned kinds, std::mt19937& random) {
  return table_of(rows, [&] {
    std::vector<double> cells(20);
    for (auto count = 2 + random() % 3; count > 0; --count) {
      const double sign = random() % 4 == 0 ? -1 : 1;
      const double size = 1.0 + static_cast<double>(random() % kinds);
      cells[random() % cells.size()] = sign * size;
    }
    double length = 0;
    for (const double x : cells) length += metric == Metric::manhattan ? std::abs(x) : x * x;
    for (double& x : cells) x /= metric == Metric::manhattan ? length : std::sqrt(length);
    return cells;
  });
}

/// As a file gives them: with 17 digits, and a filled gap.
void write_in_decimals(Features& features) {
  for (const auto& column : features.numbers) {
    auto& cells = features.written.emplace_back().cells;
    for (const double x : column) {
      const auto digits = static_cast<std::uint64_t>(std::abs(x) * 1e17L);
      cells.push_back({digits, digits == 0 ? 0 : -17, x < 0, CellNumber::Form::decimal});
    }
  }
  features.assign({1}, 0, fraction(-1, static_cast<long>(features.rows)));
}

oracles::Row exact_row(const Features& features, std::size_t row) {
  oracles::Row exact;
  for (std::size_t c = 0; c < features.numeric_columns(); ++c)
    exact.numbers.push_back(features.exact(row, c));
  for (const auto& codes : features.categories) exact.categories.push_back(codes[row]);
  return exact;
}

struct Seen {
  std::size_t ties = 0;
  Fallbacks fallbacks;
};

/// Holds the first queries' ranks and ties to the oracle, after other queries and alone.
Seen expect_exact_ranks(const Features& train, const Features& queries, Metric metric,
                        bool standardize = false) {
  SCOPED_TRACE(name_of(metric));
  std::vector<oracles::Row> rows;
  for (std::size_t row = 0; row < train.rows; ++row) rows.push_back(exact_row(train, row));
  const Distances distances(train, queries, metric, standardize);
  Ranker ranker(distances);
  std::array<std::size_t, checked_queries> block{};
  std::iota(block.begin(), block.end(), 0);
  ranker.prepare(block);
  Seen seen;
  for (const auto query : block) {
    const auto exact =
        oracles::distances(rows, exact_row(queries, query), name_of(metric), standardize);
    const Ranking ranking = ranker.rank(query);
    EXPECT_EQ(ranking.rows.size(), train.rows);
    EXPECT_EQ(ranking.tied[0], 0);
    for (std::size_t r = 1; r < train.rows; ++r) {
      const int order = oracles::compare(exact[ranking.rows[r - 1]], exact[ranking.rows[r]]);
      EXPECT_TRUE(order < 0 || (order == 0 && ranking.rows[r - 1] < ranking.rows[r])) << r;
      EXPECT_EQ(ranking.tied[r], order == 0 ? 1 : 0) << r;
      seen.ties += ranking.tied[r];
    }
    const Fallbacks fallbacks = ranker.fallbacks();
    seen.fallbacks += fallbacks;

    Ranker alone(distances);
    alone.prepare(std::array{query});
    const Ranking again = alone.rank(0);
    EXPECT_EQ(std::tie(again.rows, again.tied), std::tie(ranking.rows, ranking.tied));
    EXPECT_EQ(alone.fallbacks().exact, fallbacks.exact);
  }
  return seen;
}

void expect_exact_on_grid(const Features& train, const Features& queries, Metric metric) {
  const Seen seen = expect_exact_ranks(train, queries, metric);
  EXPECT_EQ(seen.fallbacks.recomputed, 0);
  EXPECT_GT(seen.fallbacks.exact, train.rows);
}

TEST(SparseRows, AreRankedExactlyOnAGrid) {
  std::mt19937 random(1);
  for (const auto metric : all_metrics) {
    for (const unsigned kinds : {1, 3, 1000}) {
      Features train = sparse_rows(100, metric, kinds, random);
      Features queries = sparse_rows(checked_queries, metric, kinds, random);
      expect_exact_on_grid(train, queries, metric);
      expect_exact_on_grid(train, train, metric);
      write_in_decimals(train);
      expect_exact_on_grid(train, queries, metric);
      write_in_decimals(queries);
      expect_exact_on_grid(train, queries, metric);
    }
  }
}

TEST(SparseRows, MayBeAnArrayWithAConstantColumn) {
  std::mt19937 random(2);
  for (const auto metric : all_metrics) {
    Features drawn = sparse_rows(100, metric, 2, random);
    drawn.numbers.emplace_back(drawn.rows, 0.1);
    std::vector<double> cells;
    for (const auto& column : drawn.numbers)
      cells.insert(cells.end(), column.begin(), column.end());
    const Features train{.rows = drawn.rows,
                         .array = Array{reinterpret_cast<const std::byte*>(cells.data()),
                                        Array::Type::parse("=f8"), drawn.numbers.size(), 8, 800}};
    std::vector<std::size_t> picked(80);
    std::iota(picked.rbegin(), picked.rend(), 10);
    expect_exact_on_grid(train.select(picked), train, metric);
  }
}

TEST(SparseRows, TieAcrossNumbersAndCategories) {
  std::mt19937 random(3);
  for (const auto metric : all_metrics) {
    // A cell of 1 in another column is as far as another category.
    Features train = sparse_rows(100, metric, 1, random);
    train.categories.emplace_back();
    train.numbers.resize(22, std::vector<double>(train.rows));
    for (std::size_t row = 0; row < train.rows; ++row) {
      train.categories[0].push_back(static_cast<int>(random() % 2));
      train.numbers[20 + random() % 2][row] = 1;
    }
    expect_exact_on_grid(train, train, metric);
  }
}

TEST(SparseRows, CosinesThatDifferFarBeyondADoubleAreToldApart) {
  // Against (1, 0), the row (n + 1, n) has nearly the same cosine for every large n.
  double n = 0x1p50;
  const Features train = table_of(40, [&] {
    n -= 1;
    return std::vector{n + 1, n};
  });
  const Features queries{3, {{1, -1, 0}, {0, 0, 1}}};
  expect_exact_on_grid(train, queries, Metric::cosine);
}

TEST(SparseRows, AreRankedExactlyWhereThereIsNoGrid) {
  std::mt19937 random(4);
  Features train = sparse_rows(60, Metric::euclidean, 1, random);
  expect_exact_ranks(train, train, Metric::euclidean, true);
  EXPECT_EQ(Distances(train, train, Metric::euclidean, true).grid(), nullptr);
  train.numbers[0][0] = 0x1p-1070;
  for (const auto metric : all_metrics) {
    expect_exact_ranks(train, train, metric);
    EXPECT_EQ(Distances(train, train, metric, false).grid(), nullptr);
  }
}

TEST(FlagsAndCounts, TieExactlyInLevelsOfAnySize) {
  std::mt19937 random(5);
  for (const unsigned counts : {2, 9}) {
    Features train = table_of(1200, [&] {
      return std::vector<double>{random() % 2 == 0 ? 1.0 : 0, random() % 5 == 0 ? 1.0 : 0,
                                 static_cast<double>(1 + random() % counts)};
    });
    // Equal variances make ties that no comparison of columns shows.
    train.numbers.emplace_back(train.numbers[0].rbegin(), train.numbers[0].rend());
    for (const auto metric : all_metrics) {
      // The oracle is slow on the many roots of standardised Manhattan distances.
      const bool standardize = metric == Metric::euclidean;
      EXPECT_GT(expect_exact_ranks(train, train, metric, standardize).ties, 2 * train.rows);
    }
    train.categories.emplace_back();
    train.numbers.emplace_back();
    for (std::size_t row = 0; row < train.rows; ++row) {
      train.categories[0].push_back(static_cast<int>(random() % 2));
      train.numbers.back().push_back(row % 300 == 7 ? 0.1 + 0x1p-50 : 0.1);
    }
    EXPECT_GT(expect_exact_ranks(train, train, Metric::euclidean).ties, 2 * train.rows);
  }
}

}  // namespace
}  // namespace shapcert::tables
