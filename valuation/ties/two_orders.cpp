#include "valuation/ties/two_orders.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "algorithms/core/double_game.hpp"

namespace shapcert::valuation {
namespace {

void reverse_levels(std::vector<std::uint32_t>& by_rank, const games::TiedLevels& ties) {
  for (const games::Level level : ties)
    std::reverse(by_rank.data() + level.first, by_rank.data() + level.end());
}

}  // namespace

tables::Players in_one_order(tables::Players players, bool is_reversed, std::size_t most) {
  if (is_reversed) reverse_levels(players.rows, players.ties);
  players.ties.clear();
  players.keep_first(most);
  return players;
}

algorithms::Solution mean_of_orders(const tables::Players& players,
                                    const algorithms::Solution& listed,
                                    const algorithms::Solution& reversed) {
  const std::size_t n = players.rows.size();
  std::vector<std::uint32_t> mirror(n);
  std::iota(mirror.begin(), mirror.end(), 0);
  reverse_levels(mirror, players.ties);
  const auto& one = listed.enclosures();
  const auto& other = reversed.enclosures();
  if (one.values.size() == n && other.values.size() == n) {
    constexpr double u = algorithms::unit_roundoff;
    algorithms::Enclosures both{std::vector<double>(n), std::vector<double>(n)};
    for (std::size_t r = 0; r < n; ++r) {
      both.values[r] = (one.values[r] + other.values[mirror[r]]) / 2;
      const double error = (one.errors[r] + other.errors[mirror[r]]) / 2;
      both.errors[r] = (error + 2 * u * std::abs(both.values[r]) + 0x1p-1000) * (1 + 8 * u);
    }
    return algorithms::Solution::doubles(std::move(both));
  }
  Values values(n);
  Values errors(n);
  for (std::size_t r = 0; r < listed.size(); ++r) {
    values[r] += listed.value(r) / 2;
    errors[r] += listed.error(r) / 2;
    values[mirror[r]] += reversed.value(r) / 2;
    errors[mirror[r]] += reversed.error(r) / 2;
  }
  return algorithms::Solution::fractions(std::move(values), std::move(errors));
}

}  // namespace shapcert::valuation
