#include "algorithms/closed_forms/bax.hpp"
#include "base/cancellation.hpp"

namespace shapcert::algorithms {

Rational order_chance(Tally all, Tally before, bool marked) {
  const Integer ways = binomial(all.agreeing, before.agreeing) * binomial(all.other, before.other);
  if (ways == 0) return 0;
  const long extra = marked ? 1 : 0;
  return fraction(ways,
                  (all.size() + extra + 1) * binomial(all.size() + extra, before.size() + extra));
}

std::map<Tally, Rational> earlier_groups(const std::vector<Tally>& other_groups,
                                         bool first_is_ahead, std::optional<long> most) {
  // p[t][s][a][b] times (t + 1)!, so that it counts orders.
  using Orders = std::map<std::pair<Tally, long>, Integer>;
  Orders orders{{{Tally{}, 0}, 1}};
  long t = 0;
  for (const Tally& group : other_groups) {
    stop_if_cancelled();
    const bool forced = first_is_ahead && &group == other_groups.data();
    // A group that brings nothing may be left out of the order.
    if (group == Tally{} && !forced) continue;
    ++t;
    Orders next;
    for (const auto& [state, count] : orders) {
      const auto& [brought, ahead] = state;
      if (!forced) next[state] += count * (t - ahead);
      const Tally more = brought + group;
      if (most && (more.agreeing > *most || more.other > *most)) continue;
      next[{more, ahead + 1}] += count * (ahead + 1);
    }
    orders = std::move(next);
  }
  std::map<Tally, Rational> chances;
  for (const auto& [state, count] : orders) chances[state.first].get_num() += count;
  const Integer all_orders = factorial(t + 1);
  for (auto& chance : chances) chance.second /= all_orders;
  return chances;
}

}  // namespace shapcert::algorithms
