#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <string>

#include "base/cancellation.hpp"
#include "base/errors.hpp"
#include "oracles/oracles.hpp"

namespace shapcert::oracles {
namespace {

using games::ValueKind;

void limit_points(std::size_t n, std::size_t limit, const std::string& oracle) {
  if (n <= limit) return;
  throw LimitError("the " + oracle + " oracle is limited to " + std::to_string(limit) +
                   " points and this game has " + std::to_string(n) + "; use " +
                   mention("engine", "auto") + " or fewer points");
}

Values all_utilities(std::size_t n, const Utility& u) {
  Values table(std::size_t{1} << n);
  for (Coalition s = 0; s < table.size(); ++s) {
    stop_if_cancelled();
    table[s] = u(s);
  }
  return table;
}

/// For each point i, the sum of weight(i, S) (U(S + i) - U(S)) over the coalitions S without i.
template <class Weight>
Values weighted_marginals(std::size_t n, const Utility& u, const Weight& weight) {
  const Values table = all_utilities(n, u);
  Values values;
  for (std::size_t i = 0; i < n; ++i) {
    FractionSum value;
    for (Coalition s = 0; s <= everyone(n); ++s) {
      if (contains(s, i) || table[s | only(i)] == table[s]) continue;
      stop_if_cancelled();
      value.add(weight(i, s) * (table[s | only(i)] - table[s]));
    }
    values.push_back(value.total());
  }
  return values;
}

/// For each i and S, the share of the admitted orders in which exactly S comes before i.
template <class Admit>
std::vector<Values> predecessor_shares(std::size_t n, const Admit& admit) {
  std::vector<std::vector<long>> counts(n, std::vector<long>(everyone(n) + 1));
  long orders = 0;
  Points order(n);
  std::iota(order.begin(), order.end(), 0);
  do {
    if (!admit(order)) continue;
    ++orders;
    Coalition before = 0;
    for (const auto i : order) {
      ++counts[i][before];
      before |= only(i);
    }
  } while (std::next_permutation(order.begin(), order.end()));
  std::vector<Values> shares(n);
  for (std::size_t i = 0; i < n; ++i) {
    for (const long count : counts[i]) shares[i].push_back(fraction(count, orders));
  }
  return shares;
}

Rational rising(const Rational& x, std::size_t factors) {
  Rational product = 1;
  for (std::size_t j = 0; j < factors; ++j) product *= x + j;
  return product;
}

/// A value is a mean of differences of two utilities.
Utility utility_for_values_within(const games::Game& game, std::size_t bits) {
  return [&game, bits](Coalition s) { return utility_within(game, members(s), bits + 1); };
}

}  // namespace

Rational coalition_weight(const ValueKind& value, std::size_t n, std::size_t s) {
  const std::size_t absent = n - 1 - s;
  switch (value.name) {
    case ValueKind::Name::shapley: return fraction(factorial(s) * factorial(absent), factorial(n));
    case ValueKind::Name::banzhaf: return fraction(1, power(2, n - 1));
    case ValueKind::Name::loo: return absent == 0 ? 1 : 0;
    case ValueKind::Name::beta:
      return rising(value.beta, s) * rising(value.alpha, absent) /
             rising(value.alpha + value.beta, n - 1);
    case ValueKind::Name::owen: break;
  }
  throw std::invalid_argument("the Owen value is not a semivalue");
}

Values by_subsets(std::size_t n, const Utility& u, const ValueKind& value) {
  limit_points(n, subsets_limit, "subsets");
  Values weights;
  for (std::size_t s = 0; s < n; ++s) weights.push_back(coalition_weight(value, n, s));
  return weighted_marginals(n, u, [&](std::size_t, Coalition s) { return weights[size_of(s)]; });
}

Values by_permutations(std::size_t n, const Utility& u, const ValueKind& value) {
  limit_points(n, permutations_limit, "permutations");
  const auto shares = predecessor_shares(n, [](const Points&) { return true; });
  Values emphasis(n, 1);
  for (std::size_t s = 0; s < n && !value.is_shapley(); ++s) {
    emphasis[s] = coalition_weight(value, n, s) / coalition_weight({}, n, s);
  }
  return weighted_marginals(n, u, [&](std::size_t i, Coalition s) -> Rational {
    return shares[i][s] * emphasis[size_of(s)];
  });
}

Values owen_by_subsets(const std::vector<long>& groups, const Utility& u) {
  limit_points(groups.size(), subsets_limit, "subsets");
  std::vector<Coalition> unions;
  for (const auto& group : games::group_members(groups)) {
    unions.push_back(0);
    for (const auto j : group) unions.back() |= only(j);
  }
  return weighted_marginals(groups.size(), u, [&](std::size_t i, Coalition s) -> Rational {
    Coalition own = 0;
    std::size_t whole_groups = 0;
    for (const Coalition group : unions) {
      if (contains(group, i)) {
        own = group;
      } else if ((s & group) == group) {
        ++whole_groups;
      } else if ((s & group) != 0) {
        return 0;
      }
    }
    return coalition_weight({}, unions.size(), whole_groups) *
           coalition_weight({}, size_of(own), size_of(s & own));
  });
}

Values owen_by_orders(const std::vector<long>& groups, const Utility& u) {
  limit_points(groups.size(), permutations_limit, "permutations");
  const std::size_t group_count = games::group_members(groups).size();
  const auto shares = predecessor_shares(groups.size(), [&](const Points& order) {
    std::size_t runs = 1;
    for (std::size_t j = 1; j < order.size(); ++j) {
      if (groups[order[j]] != groups[order[j - 1]]) ++runs;
    }
    return runs == group_count;
  });
  return weighted_marginals(groups.size(), u,
                            [&](std::size_t i, Coalition s) { return shares[i][s]; });
}

Values subsets(const games::Game& game, const ValueKind& value) {
  if (value.is_owen()) return owen_by_subsets(game.groups, utility_of(game));
  return by_subsets(game.size(), utility_of(game), value);
}

Values permutations(const games::Game& game, const ValueKind& value) {
  if (value.is_owen()) return owen_by_orders(game.groups, utility_of(game));
  return by_permutations(game.size(), utility_of(game), value);
}

Values subsets_within(const games::Game& game, const ValueKind& value, std::size_t bits) {
  const Utility u = utility_for_values_within(game, bits);
  return value.is_owen() ? owen_by_subsets(game.groups, u) : by_subsets(game.size(), u, value);
}

Values permutations_within(const games::Game& game, const ValueKind& value, std::size_t bits) {
  const Utility u = utility_for_values_within(game, bits);
  return value.is_owen() ? owen_by_orders(game.groups, u) : by_permutations(game.size(), u, value);
}

}  // namespace shapcert::oracles
