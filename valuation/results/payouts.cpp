#include "valuation/results/payouts.hpp"

#include <algorithm>
#include <numeric>

#include "base/pick.hpp"
#include "valuation/results/order.hpp"

namespace shapcert::valuation {
namespace {

using Members = std::vector<std::vector<std::size_t>>;

/// The rows of each provider. Without providers, all rows are in one group.
Members members_of(const tables::Dataset& data) {
  const auto& groups = data.train.groups;
  Members members(groups.empty() ? 1 : data.group_names.size());
  for (std::size_t row = 0; row < data.train.size(); ++row) {
    members[groups.empty() ? 0 : groups[row]].push_back(row);
  }
  return members;
}

/// Each share rounded down or up, so that they add up to `total`, which is their sum so rounded.
/// Among remainders that differ by no more than `noise`, the least keys are raised, or the first.
std::vector<Integer> largest_remainders(Values shares, Integer total, const Rational& noise,
                                        const std::vector<std::uint64_t>& keys = {}) {
  std::vector<Integer> wholes;
  for (auto& share : shares) {
    wholes.push_back(round_down(share));
    share -= wholes.back();
    total -= wholes.back();
  }
  std::vector<std::size_t> order(shares.size());
  std::iota(order.begin(), order.end(), 0);
  const auto raised = order.begin() + total.get_si();
  std::nth_element(order.begin(), raised, order.end(), [&](auto a, auto b) {
    const int sign = cmp(shares[a], shares[b]);
    return sign != 0 ? sign > 0 : a < b;
  });
  if (noise != 0 || !keys.empty()) {
    const Rational least = raised == order.end() ? Rational(0) : shares[*raised] - noise;
    const Rational most = least + 2 * noise;
    const auto first =
        std::partition(order.begin(), raised, [&](auto i) { return shares[i] > most; });
    const auto end =
        std::partition(raised, order.end(), [&](auto i) { return shares[i] >= least; });
    std::sort(first, end, [&](auto a, auto b) { return keys.empty() ? a < b : keys[a] < keys[b]; });
  }
  std::for_each(order.begin(), raised, [&](auto i) { ++wholes[i]; });
  return wholes;
}

/// Enough places for a hundredth of epsilon, and for the whole gain if it is a decimal.
std::size_t places_for(const Rational& epsilon, const Amount& gain) {
  const auto places =
      static_cast<std::size_t>(std::max(0L, (8 - binary_exponent(epsilon)) * 30103 / 100000 + 1));
  const Integer& below = gain.value.get_den();
  for (std::size_t more = places; gain.error == 0 && more <= bit_length(below); ++more) {
    if (power(10, more) % below == 0) return more;
  }
  return places;
}

}  // namespace

algorithms::Solution provider_sums(const algorithms::Solution& values,
                                   const tables::Dataset& data) {
  if (data.train.groups.empty()) return {};
  Values sums;
  Values errors;
  for (const auto& rows : members_of(data)) {
    FractionSum value;
    FractionSum error;
    for (const auto row : rows) {
      value.add(values.value(row));
      error.add(values.error(row));
    }
    sums.push_back(value.total());
    errors.push_back(error.total());
  }
  return algorithms::Solution::decimals(std::move(sums), std::move(errors));
}

Payouts apportion(const Result& result, const QueryGames& games, const Rational& epsilon) {
  const auto& data = games.data();
  const auto decimals = games.settings().decimals;
  Payouts payouts{decimals ? *decimals : places_for(epsilon, result.gain), decimals.has_value()};
  const Integer per_one = power(10, payouts.places);
  payouts.total = round_nearest(result.gain.value * per_one);
  // The values miss the gain by no more than their errors, so each takes its part of the miss.
  // Their sum then rounds to the total.
  Values shares = result.values.values();
  const Values errors = result.values.errors();
  const Rational all_errors = sum(errors);
  const Rational slope =
      all_errors == 0 ? Rational(0) : (result.gain.value - sum(shares)) / all_errors;
  for (std::size_t row = 0; row < shares.size(); ++row)
    shares[row] = (shares[row] + slope * errors[row]) * per_one;

  const Members members = members_of(data);
  Values group_shares;
  for (const auto& rows : members) group_shares.push_back(sum(pick(shares, rows)));
  // Without decimals, a unit is far below the errors.
  const bool by_contents = decimals && games.settings().tied_rows != TiedRows::first;
  const auto keys =
      by_contents ? training_keys(data, games.source()).keys : std::vector<std::uint64_t>();
  const Rational noise =
      by_contents && all_errors != 0
          ? std::min<Rational>(rounding_noise(result.values, result.scale) * per_one,
                               fraction(1, 1000))
          : 0;
  payouts.providers = largest_remainders(
      group_shares, payouts.total, std::min<Rational>(noise * shares.size(), fraction(1, 1000)));
  payouts.rows.resize(shares.size());
  for (std::size_t g = 0; g < members.size(); ++g) {
    auto units = largest_remainders(pick(shares, members[g]), payouts.providers[g], noise,
                                    pick(keys, members[g]));
    for (std::size_t i = 0; i < units.size(); ++i)
      payouts.rows[members[g][i]] = std::move(units[i]);
  }
  return payouts;
}

}  // namespace shapcert::valuation
