#include "audit/cases/coalitions.hpp"

#include <algorithm>
#include <numeric>

namespace shapcert::audit {
namespace {

constexpr std::size_t most_pairs = 4;

/// Spread over the ranks, from the nearest pair to the farthest.
auto pairs_of_equal_rows(const Case& test) {
  std::vector<std::pair<std::size_t, std::size_t>> all;
  const Order order = test.order(test.queries[0]);
  for (const auto& level : levels_in(test, test.queries[0], order)) {
    const Point& first = test.rows[order[level.first]];
    const Point& last = test.rows[order[level.end() - 1]];
    if (first.x != last.x || first.y != last.y || first.group != last.group) continue;
    all.emplace_back(order[level.first], order[level.end() - 1]);
  }
  if (all.size() <= most_pairs) return all;
  decltype(all) few;
  for (std::size_t i = 0; i < most_pairs; ++i) {
    few.push_back(all[i * (all.size() - 1) / (most_pairs - 1)]);
  }
  return few;
}

}  // namespace

Coalitions coalitions_of(const Case& test) {
  Order everyone(test.size());
  std::iota(everyone.begin(), everyone.end(), 0);
  Coalitions asked{{{}, everyone}, pairs_of_equal_rows(test)};
  for (const auto& pair : asked.equal_rows) {
    // With none of the other rows, with every second one, and with all.
    for (std::size_t halves = 0; halves < Coalitions::swaps; ++halves) {
      for (const auto member : {pair.first, pair.second}) {
        Order rows = everyone;
        std::erase_if(rows, [&](std::size_t row) {
          return row == pair.first || row == pair.second ? row != member : row % 2 >= halves;
        });
        asked.listed.push_back(std::move(rows));
      }
    }
  }
  return asked;
}

}  // namespace shapcert::audit
