#include "valuation/results/holdout.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/cancellation.hpp"
#include "base/random.hpp"
#include "data/contents.hpp"
#include "solve/tied_utility.hpp"
#include "valuation/checkpoint/fingerprint.hpp"
#include "valuation/estimate.hpp"
#include "valuation/queries/pool.hpp"
#include "valuation/queries/window.hpp"
#include "valuation/results/order.hpp"

namespace shapcert::valuation {
namespace {

using games::Kind;
using games::Loss;

constexpr std::size_t all_orders = 2 + Removal::random_orders;

/// A loss is `best` less the utility.
struct LossMeasure {
  const char* name;
  int best;
};

LossMeasure measure_of(Loss loss) {
  switch (loss) {
    case Loss::squared: return {"squared error", 0};
    case Loss::absolute: return {"absolute error", 0};
    case Loss::brier: return {"Brier loss", 0};
    case Loss::hard: return {"error rate", 1};
    case Loss::share: return {"probability of a wrong class", 1};
    case Loss::log: return {"log loss", 0};
  }
  return {};
}

LossMeasure measure_of(const games::Rules& rules) {
  switch (rules.kind) {
    case Kind::regression:
    case Kind::soft_label: return measure_of(rules.loss);
    case Kind::jia_regression: return measure_of(Loss::squared);
    case Kind::match: return {"share of neighbours that disagree", 1};
    case Kind::vote: return {"share of votes lost", 1};
    case Kind::majority:
    case Kind::bin: return {"negated payoff", 0};
  }
  return {};
}

/// The valued game, for all queries. Its tied rows come in a drawn order.
Settings for_holdout(const QueryGames& valued) {
  Settings settings = valued.settings();
  settings.queries.reset();
  settings.suggest = settings.spread = false;
  settings.bandwidth = valued.kernel().bandwidth;
  settings.offset = valued.kernel().offset;
  if (settings.tied_rows != TiedRows::first) settings.tied_rows = TiedRows::draw;
  return settings;
}

std::vector<std::size_t> counts_to_remove(std::size_t rows) {
  std::vector<std::size_t> counts{0};
  for (const std::size_t percent : {1, 2, 5, 10, 15, 20, 25, 30, 40, 50}) {
    if (rows * percent / 100 > counts.back()) counts.push_back(rows * percent / 100);
  }
  return counts;
}

std::vector<std::uint32_t> turns_of(const std::vector<std::size_t>& order) {
  std::vector<std::uint32_t> turns(order.size());
  for (std::uint32_t turn = 0; turn < order.size(); ++turn) turns[order[turn]] = turn;
  return turns;
}

std::size_t deciding_rows(const games::Rules& rules, std::size_t rows) {
  return games::traits_of(rules.kind).window_decides ? std::min(rules.k, rows) : rows;
}

/// How many tied rows the mean over orders can afford, for so many seats.
std::size_t most_tied_rows(const games::Rules& rules, std::size_t seats) {
  constexpr std::size_t most_rows = 1024;
  constexpr double most_windows = 256;
  if (!reference::lists_tied_windows(rules) || seats == 1) return std::max(seats, most_rows);
  std::size_t rows = seats;
  while (algorithms::binomial_estimate(static_cast<double>(rows + 1), static_cast<double>(seats)) <=
         most_windows)
    ++rows;
  return rows;
}

void add_means(Removal& removal, const std::vector<std::vector<double>>& by_query,
               const QueryWeights& weights) {
  const std::size_t steps = removal.removed.size();
  const Wide queries = weights.counted();
  const Wide all_parts = to_double(weights.all_parts());
  std::vector<Wide> parts(by_query.size());
  for (std::size_t query = 0; query < parts.size(); ++query)
    parts[query] = to_double(weights.part(query));
  const auto mean = [&](std::size_t first_order, std::size_t orders, std::size_t step) {
    Wide total = 0;
    for (std::size_t query = 0; query < parts.size(); ++query) {
      for (std::size_t o = 0; o < orders; ++o)
        total += parts[query] * by_query[query][(first_order + o) * steps + step];
    }
    return static_cast<double>(total / all_parts / orders);
  };
  for (std::size_t step = 0; step < steps; ++step) {
    removal.lowest.push_back(mean(0, 1, step));
    removal.highest.push_back(mean(1, 1, step));
    removal.random.push_back(mean(2, step == 0 ? 1 : Removal::random_orders, step));
    if (queries < 2) continue;
    const Wide change = removal.lowest[step] - removal.lowest[0];
    Wide squares = 0;
    for (std::size_t query = 0; query < parts.size(); ++query) {
      const Wide miss = parts[query] * (by_query[query][step] - by_query[query][0] - change);
      squares += miss * miss;
    }
    removal.lowest_standard_errors.push_back(
        static_cast<double>(sqrt(squares * queries / (queries - 1)) / all_parts));
  }
}

}  // namespace

std::vector<std::string> Holdout::notes(const tables::Dataset& valued) const {
  const auto& own = games_.data();
  std::vector<std::string> notes;
  for (const auto& note : own.notes) {
    if (std::find(valued.notes.begin(), valued.notes.end(), note) == valued.notes.end())
      notes.push_back("with the holdout, " + note);
  }
  if (!valued.test.query_weights.empty() && own.test.query_weights.empty())
    notes.emplace_back("the holdout has no query weights, so none enter its losses");
  const auto is_holdout = [&](tables::Samples samples) {
    samples.groups.clear();
    return samples.size() == own.test.size() && fingerprint_of(samples) == fingerprint_of(own.test);
  };
  if (is_holdout(valued.test) || is_holdout(valued.train)) {
    notes.emplace_back(
        "the holdout repeats rows that the values were made from, so it flatters them; use other "
        "rows");
  }
  return notes;
}

Holdout::Holdout(const tables::Dataset& data, const QueryGames& valued)
    : games_(data, for_holdout(valued)), removed_(counts_to_remove(data.train.size())) {
  if (std::abs(binary_exponent(games_.scale())) > 1000) {
    throw InputError("the losses are outside the range of a double; rescale the targets");
  }
  const std::size_t rows = deciding_rows(games_.rules(), games_.players(0).rows.size());
  const auto fractions = static_cast<double>((rows + data.class_names.size()) * data.outputs() *
                                             all_orders * removed_.size());
  const double steps = search_steps(games_) + steps_per_fraction * fractions;
  algorithms::enforce({steps * static_cast<double>(queries()), 0},
                      {most_steps(games_.settings()), 0}, "the holdout", "use fewer of its rows");
}

double Holdout::loss(std::size_t query, const Players& players,
                     const std::vector<std::size_t>& ranks) const {
  const Players kept = window_of(games_, query, players, ranks, most_steps(games_.settings()));
  const std::size_t outputs = games_.data().outputs();
  Rational utility;
  for (std::size_t output = 0; output < outputs; ++output) {
    utility += reference::whole_utility(games_.game(query, kept, ranks.size(), output), 64);
  }
  return to_double(measure_of(games_.rules()).best - utility / outputs);
}

std::vector<std::size_t> Holdout::candidates(const Players& players, const Turns& turns,
                                             std::size_t removed) const {
  const std::size_t window = deciding_rows(games_.rules(), players.rows.size());
  std::vector<std::size_t> ranks;
  for (std::size_t rank = 0; rank < players.rows.size() && ranks.size() < window;) {
    const games::Level level = games::level_of(players.ties, rank);
    const std::size_t most =
        level.size == 1 ? window
                        : ranks.size() + most_tied_rows(games_.rules(), window - ranks.size());
    for (; rank < level.end() && ranks.size() < most; ++rank) {
      if (turns[players.rows[rank]] >= removed) ranks.push_back(rank);
    }
  }
  return ranks;
}

std::vector<double> Holdout::losses(std::size_t query, const Players& players,
                                    const std::vector<Turns>& orders) const {
  const auto& rows = players.rows;
  const std::size_t window = deciding_rows(games_.rules(), rows.size());
  std::map<std::vector<std::size_t>, double> known;  // Most removals leave a window as it was.
  std::vector<double> found;
  for (const Turns& turns : orders) {
    for (const auto count : removed_) {
      stop_if_cancelled();
      const auto [entry, is_new] = known.try_emplace(candidates(players, turns, count));
      if (is_new) entry->second = loss(query, players, entry->first);
      found.push_back(entry->second);
    }
    if (window == rows.size()) known.clear();
  }
  return found;
}

Removal Holdout::removal(const Result& valued, const std::function<void()>& on_query) const {
  const std::size_t n = games_.data().train.size();
  if (valued.values.size() != n) throw InputError("the holdout goes with other training rows");
  const auto keys = games_.settings().tied_rows == TiedRows::first
                        ? std::vector<std::uint64_t>()
                        : training_keys(games_.data(), {}).keys;
  const auto rising = keys.empty() ? order_of(valued.values, valued.scale).rising
                                   : rising_by_keys(valued.values, valued.scale, keys);
  std::vector<Turns> orders{turns_of(rising), turns_of({rising.rbegin(), rising.rend()})};
  const std::size_t seed = games_.settings().seed.value_or(usual_seed);
  Random random(seed, "removal");
  while (orders.size() < all_orders)
    orders.push_back(turns_of(keys.empty()
                                  ? random.sample(n, n)
                                  : drawn_order(keys, tables::mixed(seed, orders.size()))));

  std::vector<std::vector<double>> by_query(queries());
  share_queries(games_, {}, Done(queries()), threads_for(games_, {}), [&](const Feed& feed) {
    feed([&](std::size_t query, Players& players) {
      by_query[query] = losses(query, players, orders);
      on_query();
    });
  });
  Removal removal{measure_of(games_.rules()).name, queries(), removed_};
  add_means(removal, by_query, games_.query_weights());
  return removal;
}

}  // namespace shapcert::valuation
