#include <algorithm>
#include <array>
#include <cmath>

#include "algorithms/closed_forms/bax.hpp"
#include "algorithms/core/coefficients.hpp"
#include "base/cancellation.hpp"

namespace shapcert::algorithms {
namespace {

using games::Game;
using Chances = std::map<Tally, Rational>;

/// The chance that the earlier groups and a point's own group together put `wanted` before it.
Rational chance_of(const Chances& earlier, Tally own, Tally wanted, bool marked = false) {
  Rational total;
  for (const auto& [brought, chance] : earlier) {
    total += chance * order_chance(own, wanted - brought, marked);
  }
  return total;
}

/// Lemma 5.6, which is Lemma 5.1 when there are no other groups. `own` is without the point.
Rational creating_value(const Game& game, const Chances& earlier, Tally own, bool agrees) {
  const auto k = static_cast<long>(game.k);
  Rational total;
  for (long a = 0; a < k; ++a) {
    stop_if_cancelled();
    const bool wins = 2 * (a + (agrees ? 1 : 0)) > k;
    total += ((wins ? game.payoffs.correct : game.payoffs.wrong) - game.payoffs.none) *
             chance_of(earlier, own, {a, k - 1 - a});
  }
  return total;
}

Rational flip_gain(const Game& game, bool agrees) {
  return (game.payoffs.correct - game.payoffs.wrong) * (agrees ? 1 : -1);
}

/// The tables of Lemma 5.4 as the displaced point j moves inward. A tally past h can never be
/// ahead, so tallies are capped at h + 1 and the tables change only while some count is below that.
class EarlierTables {
 public:
  EarlierTables(std::size_t groups, long half) : half_(half), capped_(groups) {}

  void set_tally(std::size_t group, Tally tally) {
    const bool too_large = tally.agreeing > half_ || tally.other > half_;
    const Tally capped = too_large ? Tally{half_ + 1, half_ + 1} : tally;
    if (std::exchange(capped_[group], capped) != capped) known_.clear();
  }

  /// q_j for a point of the group `own`, when j is in the group `displaced`.
  const Chances& table(std::size_t own, std::size_t displaced) {
    const bool forced = own != displaced;
    const auto [entry, is_new] = known_.try_emplace({capped_[own], capped_[displaced], forced});
    if (is_new) {
      std::vector<Tally> others;
      if (forced) others.push_back(capped_[displaced]);
      for (std::size_t g = 0; g < capped_.size(); ++g) {
        if (g != own && g != displaced) others.push_back(capped_[g]);
      }
      entry->second = earlier_groups(others, forced, half_);
    }
    return entry->second;
  }

 private:
  long half_;
  std::vector<Tally> capped_;
  std::map<std::tuple<Tally, Tally, bool>, Chances> known_;
};

/// `group[r]` counts from 0. Points of one group and label share their creating value, and their
/// flipping values are suffix sums of one series.
MajorityValues majority_values(const Game& game, const std::vector<std::size_t>& group,
                               const Integer& grid) {
  const std::size_t n = game.size();
  MajorityValues result{Values(n), Values(n)};
  if (n < game.k) return result;
  std::vector<Tally> tallies(*std::max_element(group.begin(), group.end()) + 1);
  for (std::size_t r = 0; r < n; ++r)
    tallies[group[r]] = tallies[group[r]] + Tally::of(game.agrees(r));

  std::map<std::pair<Tally, bool>, Rational> creating;
  for (std::size_t r = 0; r < n; ++r) {
    const auto [entry, is_new] = creating.try_emplace({tallies[group[r]], game.agrees(r)});
    if (is_new) {
      auto others = tallies;
      others.erase(others.begin() + static_cast<long>(group[r]));
      const Chances earlier = earlier_groups(others, false, static_cast<long>(game.k) - 1);
      const Tally own = tallies[group[r]] - Tally::of(game.agrees(r));
      entry->second = on_grid(creating_value(game, earlier, own, game.agrees(r)), grid);
    }
    result.creating[r] = entry->second;
  }

  const auto half = static_cast<long>(game.k / 2);
  EarlierTables tables(tallies.size(), half);
  for (std::size_t g = 0; g < tallies.size(); ++g) tables.set_tally(g, tallies[g]);
  std::vector<std::array<Rational, 2>> flips(tallies.size());
  for (std::size_t j = n; j-- > 0;) {
    stop_if_cancelled();
    result.flipping[j] = flips[group[j]][game.agrees(j) ? 1 : 0];
    tallies[group[j]] = tallies[group[j]] - Tally::of(game.agrees(j));
    tables.set_tally(group[j], tallies[group[j]]);
    // Point j is now the one displaced, by a nearer point with the other label (Lemma 5.5).
    const bool agrees = !game.agrees(j);
    const Rational gain = flip_gain(game, agrees);
    for (std::size_t g = 0; g < tallies.size(); ++g) {
      const Tally own = tallies[g] - Tally::of(agrees);
      if (own.agreeing < 0 || own.other < 0) continue;
      const Rational chance =
          chance_of(tables.table(g, group[j]), own, {half, half}, g == group[j]);
      if (chance != 0) flips[g][agrees ? 1 : 0] += on_grid(gain * chance, grid);
    }
  }
  return result;
}

}  // namespace

Values MajorityValues::total() const {
  Values values = creating;
  for (std::size_t r = 0; r < values.size(); ++r) values[r] += flipping[r];
  return values;
}

MajorityValues majority_shapley(const Game& game, const Integer& grid) {
  return majority_values(game, std::vector<std::size_t>(game.size(), 0), grid);
}

MajorityValues majority_owen(const Game& game, const Integer& grid) {
  std::vector<std::size_t> group(game.size());
  const auto members = games::group_members(game.groups);
  for (std::size_t g = 0; g < members.size(); ++g) {
    for (const auto point : members[g]) group[point] = g;
  }
  return majority_values(game, group, grid);
}

Cost majority_cost(const Game& game, const games::ValueKind& value, bool on_grid) {
  const auto n = static_cast<double>(game.size());
  if (game.size() < game.k) return {100 * n, 200 * n};
  const auto k = static_cast<double>(game.k);
  double m = 1;
  double largest_group = n;
  if (value.is_owen()) {
    const auto members = games::group_members(game.groups);
    m = static_cast<double>(members.size());
    largest_group = 0;
    for (const auto& points : members) {
      largest_group = std::max(largest_group, static_cast<double>(points.size()));
    }
  }
  const double subsets = std::exp2(std::min(m - 1, 500.0));
  const double tallies = std::min({subsets, (k + 1) * (k + 1) / 4, n * n});
  const double tables = std::min(n, m * (k + 1)) * std::min({m, tallies + 1, 3 * largest_group});
  const double term_bits = std::min(n, k * std::log2(n));
  const double value_bits = on_grid ? 128 : 1.45 * (largest_group + m);
  Cost cost = fractions_cost(n, value_bits);
  cost.steps += n * m * (500 + value_bits / 4) +
                std::min(n * m, n + m * m * k) * tallies * (500 + 3 * gcd_steps(term_bits)) +
                tables * m * std::min(subsets, tallies * k / 2) * (150 + m / 4);
  cost.bytes *= 2;
  return cost;
}

}  // namespace shapcert::algorithms
