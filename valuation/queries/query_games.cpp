#include "valuation/queries/query_games.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

#include "algorithms/core/losses.hpp"
#include "algorithms/core/parallel.hpp"
#include "base/floating_point.hpp"
#include "base/pick.hpp"
#include "base/random.hpp"
#include "data/contents.hpp"
#include "valuation/queries/true_weights.hpp"

namespace shapcert::valuation {
namespace {

using games::Kind;

/// The least interval that holds the numbers it has seen.
struct Span {
  Rational least;
  Rational most;

  explicit Span(const Values& numbers) : least(numbers[0]), most(least) { cover(numbers); }
  void cover(const Values& numbers) {
    for (const auto& x : numbers) {
      if (x < least) least = x;
      if (x > most) most = x;
    }
  }
  [[nodiscard]] Rational length() const { return most - least; }
};

constexpr std::size_t chunk_rows = 4096;

/// With few queries, the exact work on the targets would otherwise leave the other threads idle.
void in_chunks(std::size_t rows, const std::function<void(std::size_t, std::size_t)>& body) {
  algorithms::parallel_for((rows + chunk_rows - 1) / chunk_rows, [&](std::size_t chunk) {
    body(chunk * chunk_rows, std::min(rows, (chunk + 1) * chunk_rows));
  });
}

Rational mean_of(const Values& numbers) {
  Values parts(numbers.size() / chunk_rows + 1);
  in_chunks(numbers.size(), [&](std::size_t first, std::size_t last) {
    FractionSum part;
    for (std::size_t row = first; row < last; ++row) part.add(numbers[row]);
    parts[first / chunk_rows] = part.total();
  });
  return sum(parts) / numbers.size();
}

}  // namespace

QueryGames::QueryGames(const tables::Dataset& data, Settings settings, PlayerSource source)
    : data_(&data),
      settings_(std::move(settings)),
      source_(std::move(source)),
      rules_(rules_for(data, settings_)),
      kernel_(kernel_for(rules_, settings_)),
      classes_(tables::classes_of(data)),
      outputs_(data.outputs()) {
  const StandardFloatingPoint mode;
  find_neighbours();
  choose_queries();
  Rational reach = rules_.has_targets() ? Rational(0) : rules_.classes / rules_.smoothing;
  for (std::size_t output = 0; output < outputs_.size() && rules_.has_targets(); ++output)
    reach = std::max(reach, prepare_targets(output));
  rules_.default_target = outputs_[0].default_target;
  if (rules_.kind == Kind::jia_regression) scale_ = reach * reach;
  if (rules_.has_loss()) scale_ = games::traits_of(rules_.loss).range(reach);
  if (rules_.has_payoffs()) {
    scale_ = Span({rules_.payoffs.correct, rules_.payoffs.wrong, rules_.payoffs.none}).length();
  }
  if (scale_ == 0) scale_ = 1;
}

void QueryGames::find_neighbours() {
  if (!rules_.has_k()) {
    neighbours_ = tables::by_bin(*data_);
  } else if (source_) {
    neighbours_ = tables::by_query(source_);
  } else if (data_->graph) {
    neighbours_ = tables::by_graph(*data_);
  } else {
    neighbours_ = tables::by_distance(*data_, settings_.metric.value_or(tables::Metric::euclidean),
                                      settings_.standardize);
  }
  const bool fitted =
      kernel_.name == tables::Kernel::Name::uniform || kernel_.bandwidth || kernel_.offset;
  kernel_ = kernel_.fitted(fitted ? 1 : neighbours_.median_distance());
}

void QueryGames::choose_queries() {
  const std::size_t rows = data_->test.size();
  const std::size_t count = std::min(settings_.queries.value_or(rows), rows);
  if (settings_.tied_rows != TiedRows::first) {
    const bool draws = draws_orders() || settings_.confidence;
    if (draws || count < rows) query_keys_ = test_keys(*data_, source_).keys;
    if (draws || (count < rows && !data_->has_test_set)) row_keys_ = training_keys(*data_, source_);
  }
  const std::size_t seed = settings_.seed.value_or(usual_seed);
  test_rows_ = query_keys_.empty() ? Random(seed, "queries").sample(count, rows)
                                   : drawn_order(query_keys_, seed);
  test_rows_.resize(count);
  std::sort(test_rows_.begin(), test_rows_.end());
  places_.resize(count);
  std::iota(places_.begin(), places_.end(), 0);
  if (settings_.suggest && classes_.count > 0)
    std::ranges::stable_sort(places_, {}, [&](auto at) { return classes_.test[test_rows_[at]]; });
  test_rows_ = pick(test_rows_, places_);
  query_weights_ = {*data_, classes_, test_rows_, settings_.balance};
  if (settings_.spread && query_weights_.counted() < 2)
    throw InputError(mention("spread") + " needs at least two queries that weigh more than 0");
}

void QueryGames::list_ties(std::size_t query, Players& players) const {
  const auto& tied = players.tied;
  if (settings_.tied_rows == TiedRows::first || tied.empty() ||
      std::memchr(tied.data(), 1, tied.size()) == nullptr)
    return;
  players.ties = games::tied_levels(tied.size(), [&](std::size_t r) { return tied[r] != 0; });
  if (!draws_orders() && !settings_.confidence) return;
  const auto seed = tables::mixed(settings_.seed.value_or(usual_seed), query_key(query));
  for (const games::Level level : players.ties)
    shuffle_by_keys(std::span(players.rows).subspan(level.first, level.size), row_keys_.keys, seed);
}

Rational QueryGames::prepare_targets(std::size_t output) {
  Output& own = outputs_[output];
  const Values& given = data_->train.targets[output];
  if (rules_.has_loss())
    own.default_target = settings_.default_target ? *settings_.default_target : mean_of(given);
  Span span(given);
  if (settings_.target_bits) own.step = span.length() / (power(2, *settings_.target_bits) - 1);
  if (own.step != 0) {
    for (const auto& y : given) own.rounded.emplace_back(round_nearest(y / own.step) * own.step);
    span = Span(own.rounded);
  }
  span.cover(data_->test.targets[output]);
  span.cover({own.default_target});
  own.centred.resize(given.size());
  const Values& used = targets(output);
  in_chunks(given.size(), [&](std::size_t first, std::size_t last) {
    Rational difference;
    for (std::size_t row = first; row < last; ++row) {
      difference = used[row] - used[0];
      own.centred[row] = to_double(difference);
    }
  });
  return span.length();
}

bool QueryGames::has_real_weights() const {
  return rules_.has_weights() && !source_ && kernel_.name != tables::Kernel::Name::uniform &&
         !settings_.weight_bits;
}

std::function<void(std::size_t, std::size_t, const QueryGames::Visit&)> QueryGames::search(
    const Need& need) const {
  const tables::Reach reach{settings_.radius,
                            rules_.has_weights() ? std::optional(kernel_) : std::nullopt,
                            to_double(need.weight_tolerance), need.rows};
  return [this, need, search = neighbours_.search(reach)](std::size_t first, std::size_t last,
                                                          const Visit& visit) {
    const StandardFloatingPoint mode;
    search(std::span(test_rows_).subspan(first, last - first), [&](Players& players) {
      if (players.weights.error != 0) refine_weights(players, kernel_, need.weight_tolerance);
      // A logarithm sees the other rows' share in relation to the least probability.
      if (rules_.is_logarithmic() && has_real_weights())
        raise_infinite_weights(players.weights, rules_.classes / rules_.smoothing);
      // Only the vote game may have a weight of 0.
      if (const auto bits = settings_.weight_bits)
        round_weights(players, kernel_, *bits, rules_.kind == Kind::vote ? 0 : 1);
      list_ties(first, players);
      players.keep_first(players.whole_levels(need.rows));
      visit(first++, players);
    });
  };
}

Players QueryGames::players(std::size_t query, const Need& need) const {
  Players found;
  search(need)(query, query + 1,
               [&](std::size_t, Players& players) { found = std::move(players); });
  return found;
}

games::Game QueryGames::game(std::size_t query, const Players& players, std::size_t count,
                             std::size_t output) const {
  const auto& train = data_->train;
  const bool regression = rules_.has_targets();
  games::Game game{rules_};
  if (regression) {
    game.default_target = default_target(output);
    game.query_target = data_->test.targets[output][test_rows_[query]];
    game.targets.reserve(count);
  } else {
    game.query_label = data_->test.labels[test_rows_[query]];
  }
  if (rules_.has_weights()) {
    const auto& weights = players.weights;
    if (weights.precise.empty()) {
      game.weights.assign(weights.by_rank.begin(),
                          weights.by_rank.begin() + static_cast<long>(count));
    } else {
      game.weights.assign(weights.precise.begin(),
                          weights.precise.begin() + static_cast<long>(count));
    }
  }
  const bool has_ties = !players.ties.empty() && players.ties[0].first + 1 < count;
  for (std::size_t rank = 0; rank < count; ++rank) {
    const std::size_t row = players.rows[rank];
    if (regression) game.targets.push_back(targets(output)[row]);
    if (!regression) game.labels.push_back(train.labels[row]);
    if (!train.groups.empty()) game.groups.push_back(train.groups[row]);
    if (has_ties)
      game.levels.push_back(rank == 0 ? 0 : game.levels.back() + 1 - players.tied[rank]);
  }
  return game;
}

std::vector<double> QueryGames::residuals(const Players& players, const Rational& query_target,
                                          std::size_t output) const {
  const double centred_query = to_double(query_target - targets(output)[0]);
  const auto& centred = outputs_[output].centred;
  std::vector<double> by_rank(players.rows.size());
  double largest = 0;
  for (std::size_t r = 0; r < by_rank.size(); ++r) {
    by_rank[r] = centred[players.rows[r]] - centred_query;
    largest = std::max(largest, std::abs(by_rank[r]));
  }
  // If the centred query is at most the largest residual R, a centred target is at most 2R. Three
  // roundings then cost 4uR + 2uR + uR, within DoubleGame's 8uR.
  if (std::isfinite(largest) && std::abs(centred_query) <= largest) return by_rank;
  for (std::size_t r = 0; r < by_rank.size(); ++r)
    by_rank[r] = algorithms::residual_of(targets(output)[players.rows[r]], query_target);
  return by_rank;
}

std::optional<algorithms::DoubleGame> QueryGames::double_game(std::size_t query,
                                                              const Players& players,
                                                              std::size_t output) const {
  const auto& train = data_->train;
  const games::Game empty = game(query, players, 0, output);
  const auto by_rank = [&](const auto& by_row) {
    std::remove_cvref_t<decltype(by_row)> picked(by_row.empty() ? 0 : players.rows.size());
    for (std::size_t r = 0; r < picked.size(); ++r) picked[r] = by_row[players.rows[r]];
    return picked;
  };
  if (!rules_.has_loss())
    return algorithms::DoubleGame{
        .labels = by_rank(train.labels), .query_label = empty.query_label, .ties = players.ties};
  auto result = algorithms::rules_in_doubles(empty, players.rows.size());
  result.weights = players.weights.by_rank;
  result.weight_error = players.weights.error;
  result.ties = players.ties;
  result.stream = query_key(query) * outputs_.size() + output;
  if (settings_.value.is_owen()) result.groups = by_rank(train.groups);
  if (rules_.has_targets()) {
    result.residuals = residuals(players, empty.query_target, output);
  } else {
    result.labels = by_rank(train.labels);
  }
  if (!result.in_range()) return std::nullopt;
  return result;
}

}  // namespace shapcert::valuation
