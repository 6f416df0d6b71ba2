#include "valuation/scores/providers.hpp"

#include <algorithm>
#include <set>

#include "base/cancellation.hpp"
#include "solve/tied_utility.hpp"
#include "valuation/estimate.hpp"
#include "valuation/queries/window.hpp"
#include "valuation/ties/equal_rows.hpp"
#include "valuation/ties/two_orders.hpp"

namespace shapcert::valuation {
namespace {

constexpr long no_provider = -1;

/// The ranks that the utility of all rows but this provider's depends on.
std::vector<std::size_t> deciding_ranks(const QueryGames& games, const Players& players,
                                        long absent) {
  const auto& train = games.data().train;
  const auto& rules = games.rules();
  const std::size_t seats = rules.has_k() ? rules.k : SIZE_MAX;
  // A vote is among the nearest rows of two classes, so each class has seats of its own.
  const bool by_class = rules.kind == games::Kind::vote;
  struct Bench {
    std::size_t taken = 0;
    std::size_t end = SIZE_MAX;  ///< Of the level that has filled it.
  };
  std::vector<Bench> benches(by_class ? rules.classes : 1);
  std::vector<std::size_t> ranks;
  for (std::size_t rank = 0; rank < players.rows.size(); ++rank) {
    const std::uint32_t row = players.rows[rank];
    Bench& bench = benches[by_class ? train.labels[row] : 0];
    if (rank >= bench.end && !by_class) break;
    if (rank >= bench.end || train.groups[row] == absent) continue;
    ranks.push_back(rank);
    if (++bench.taken == seats) bench.end = games::level_of(players.ties, rank).end();
  }
  return ranks;
}

/// For players whose orders make up this `part` of a query. Throws LimitError.
void add_without_in_order(const QueryGames& games, const Strategy& strategy, std::size_t query,
                          const Players& players, const Rational& part, Totals& totals) {
  const auto& data = games.data();
  const auto all = deciding_ranks(games, players, no_provider);
  std::set<long> present;
  for (const auto rank : all) present.insert(data.train.groups[players.rows[rank]]);
  const double most =
      most_steps_without(games, players.rows.size(), strategy.double_engine.has_value());
  const std::size_t bits = std::max(0L, -totals.arithmetic.unit_exponent) + 1;
  double steps = 0;
  const auto utility = [&](const std::vector<std::size_t>& ranks) {
    stop_if_cancelled();
    steps += steps_per_fraction * static_cast<double>(ranks.size());
    if (steps > most) throw LimitError("too many rows decide");
    const Players kept = window_of(games, query, players, ranks, most);
    Rational found;
    for (std::size_t output = 0; output < data.outputs(); ++output)
      found += reference::whole_utility(games.game(query, kept, ranks.size(), output), bits, most);
    return found;
  };
  const Rational whole = utility(all);
  Rational error = 2 * utility_error(games, strategy, players);
  if (games.rules().is_logarithmic()) error += totals.arithmetic.unit();
  error *= part * data.outputs();
  for (const long provider : present) {
    auto& [value, bound] = totals.without.by_provider[provider];
    totals.arithmetic.add(part * (whole - utility(deciding_ranks(games, players, provider))), value,
                          bound);
    if (error != 0) bound += round_up(error / totals.arithmetic.unit()) * totals.arithmetic.unit();
  }
}

}  // namespace

void add_without(const QueryGames& games, const Strategy& strategy, std::size_t query,
                 const Players& players, Totals& totals) {
  if (games.data().train.groups.empty()) return;
  ++totals.without.queries;
  const Rational& part = games.query_weights().part(query);
  if (totals.without.is_given_up || part == 0 || players.rows.empty()) return;
  try {
    if (players.ties.empty() || !games.draws_orders())
      return add_without_in_order(games, strategy, query, players, part, totals);
    for (const bool is_reversed : {false, true})
      add_without_in_order(games, strategy, query, in_one_order(players, is_reversed, SIZE_MAX),
                           part / 2, totals);
  } catch (const LimitError&) {
    totals.without.is_given_up = true;
  }
}

algorithms::Solution providers_without(const QueryGames& games, const Totals& totals,
                                       const Rational& divisor) {
  if (totals.without.is_given_up) return {};
  Values values(games.data().group_names.size());
  Values errors(values.size());
  const Integer decimals = power(10, 20);
  for (const auto& [provider, sums] : totals.without.by_provider) {
    const Rational& value = values.at(provider) = sums.first / divisor;
    errors[provider] = sums.second / divisor;
    // Only those who ask for fractions get them.
    if (!games.settings().exact && decimals % value.get_den() != 0)
      errors[provider] += abs(value) * signed_power(2, -50);
  }
  return algorithms::Solution::decimals(std::move(values), std::move(errors));
}

std::vector<std::size_t> shared_rows(const QueryGames& games) {
  const auto& data = games.data();
  const auto& groups = data.train.groups;
  if (groups.empty() || !games.can_tie() || data.graph) return {};
  const auto& known = games.row_keys().kinds;
  std::vector<std::size_t> counts(data.group_names.size());
  for (const auto& rows : equal_rows(known.empty() ? training_keys(data, {}).kinds : known, {})) {
    if (std::ranges::all_of(rows, [&](auto row) { return groups[row] == groups[rows[0]]; }))
      continue;
    for (const auto row : rows) ++counts[groups[row]];
  }
  return counts;
}

}  // namespace shapcert::valuation
