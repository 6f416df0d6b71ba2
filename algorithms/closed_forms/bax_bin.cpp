#include <algorithm>
#include <cmath>
#include <set>

#include "algorithms/closed_forms/bax.hpp"
#include "algorithms/core/coefficients.hpp"
#include "base/cancellation.hpp"

namespace shapcert::algorithms {
namespace {

using games::Game;

std::vector<Integer> binomial_row(long n) {
  std::vector<Integer> row{1};
  for (long j = 0; j < n; ++j) row.emplace_back(row.back() * (n - j) / (j + 1));
  return row;
}

/// H(A, B; a, b) for one (A, B), as integers over lcm(1..A+B+1).
class OrderWeights {
 public:
  explicit OrderWeights(Tally all)
      : agreeing_(binomial_row(all.agreeing)), other_(binomial_row(all.other)) {
    const long n = all.size() + 1;
    for (long j = 2; j <= n; ++j) denominator_ = lcm(denominator_, Integer(j));
    by_size_.emplace_back(denominator_ / n);
    for (long s = 1; s < n; ++s) by_size_.emplace_back(by_size_.back() * s / (n - s));
  }

  [[nodiscard]] Integer at(long a, long b) const {
    return agreeing_[a] * other_[b] * by_size_[a + b];
  }
  [[nodiscard]] const Integer& denominator() const { return denominator_; }

 private:
  std::vector<Integer> agreeing_;
  std::vector<Integer> other_;
  std::vector<Integer> by_size_;
  Integer denominator_ = 1;
};

/// The mean of d_i under the majority rule, when the earlier groups lead by `lead`. Only the
/// critical set counts: a tie, which i breaks, and a deficit of one, which i levels.
Rational critical_marginal(const games::Payoffs& payoffs, const OrderWeights& weights, Tally own,
                           long lead, bool agrees) {
  const auto weight_of_lead = [&](long wanted) {
    Integer total;
    for (long a = std::max(0L, wanted - lead); a <= own.agreeing; ++a) {
      const long b = a + lead - wanted;
      if (b > own.other) break;
      total += weights.at(a, b);
    }
    return total;
  };
  const Rational& for_own_side = agrees ? payoffs.correct : payoffs.wrong;
  const Rational& for_other_side = agrees ? payoffs.wrong : payoffs.correct;
  return (for_own_side - payoffs.none) * weight_of_lead(0) +
         (payoffs.none - for_other_side) * weight_of_lead(agrees ? -1 : 1);
}

Rational table_marginal(const std::vector<Values>& v, const OrderWeights& weights, Tally own,
                        Tally earlier, bool agrees) {
  FractionSum total;
  for (long a = 0; a <= own.agreeing; ++a) {
    stop_if_cancelled();
    for (long b = 0; b <= own.other; ++b) {
      const Tally before = earlier + Tally{a, b};
      const Tally after = before + Tally::of(agrees);
      const Rational marginal = v[after.agreeing][after.other] - v[before.agreeing][before.other];
      if (marginal != 0) total.add(marginal * weights.at(a, b));
    }
  }
  return total.total();
}

/// The value of a point whose group has the tally `group`, itself included.
Rational bin_value(const Game& game, std::vector<Tally> others, Tally group, bool agrees) {
  others.erase(std::find(others.begin(), others.end(), group));
  const bool by_majority = game.table.empty();
  for (auto& tally : others) {
    if (by_majority) tally = {tally.agreeing - tally.other, 0};  // Only the lead matters.
  }
  const Tally own = group - Tally::of(agrees);
  const OrderWeights weights(own);
  FractionSum total;
  for (const auto& [earlier, chance] : earlier_groups(others)) {
    stop_if_cancelled();
    total.add(chance *
              (by_majority ? critical_marginal(game.payoffs, weights, own, earlier.agreeing, agrees)
                           : table_marginal(game.table, weights, own, earlier, agrees)));
  }
  return total.total() / weights.denominator();
}

long group_of(const Game& game, const games::ValueKind& value, std::size_t point) {
  return value.is_owen() ? game.groups[point] : 0;
}

std::map<long, Tally> bin_tallies(const Game& game, const games::ValueKind& value) {
  std::map<long, Tally> tallies;
  for (std::size_t r = 0; r < game.size(); ++r) {
    if (game.labels[r] == games::outside_bin) continue;
    Tally& tally = tallies[group_of(game, value, r)];
    tally = tally + Tally::of(game.agrees(r));
  }
  return tallies;
}

}  // namespace

Values bin_values(const Game& game, const games::ValueKind& value, const Integer& grid) {
  const auto tallies = bin_tallies(game, value);
  std::vector<Tally> groups;
  groups.reserve(tallies.size());
  for (const auto& tally : tallies) groups.push_back(tally.second);
  std::map<std::pair<Tally, bool>, Rational> known;
  Values values(game.size());
  for (std::size_t r = 0; r < game.size(); ++r) {
    if (game.labels[r] == games::outside_bin) continue;
    const Tally group = tallies.at(group_of(game, value, r));
    const auto [entry, is_new] = known.try_emplace({group, game.agrees(r)});
    if (is_new) entry->second = on_grid(bin_value(game, groups, group, game.agrees(r)), grid);
    values[r] = entry->second;
  }
  return values;
}

Cost bin_cost(const Game& game, const games::ValueKind& value, bool on_grid) {
  const auto tallies = bin_tallies(game, value);
  const bool by_majority = game.table.empty();
  const auto m = static_cast<double>(tallies.size());
  std::set<Tally> kinds;
  Tally all;
  double leads = 1;
  for (const auto& tally : tallies) {
    kinds.insert(tally.second);
    all = all + tally.second;
    leads += static_cast<double>(std::abs(tally.second.agreeing - tally.second.other));
  }
  const auto cells = [](Tally t) { return static_cast<double>((t.agreeing + 1) * (t.other + 1)); };
  const double subsets = std::exp2(std::min(m - 1, 500.0));
  const double sums = std::min(subsets, by_majority ? leads : cells(all));
  const double order_bits = m * std::log2(m + 1);
  const double states = std::min(subsets, m * sums);
  Cost cost{100 * static_cast<double>(game.size()), 0};
  double widest = 0;
  for (const Tally& own : kinds) {
    const auto size = static_cast<double>(own.size());
    const double terms = by_majority ? size : cells(own);
    widest = std::max(widest, 1.45 * size + order_bits);
    cost += {2 * (m * states * (100 + order_bits / 32) +
                  sums * (terms * (300 + product_steps(size, size)) + gcd_steps(widest))),
             2 * size * integer_bytes(size) + 2 * states * (100 + integer_bytes(order_bits))};
  }
  cost.bytes += 2 * static_cast<double>(game.size()) * integer_bytes(on_grid ? 64 : widest);
  return cost;
}

}  // namespace shapcert::algorithms
