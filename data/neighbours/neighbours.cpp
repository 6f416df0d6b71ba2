#include "data/neighbours/neighbours.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "data/neighbours/ranker.hpp"

namespace shapcert::tables {
namespace {

using Visit = std::function<void(Players&)>;

bool needs_distances(const Reach& reach) {
  return reach.radius || (reach.kernel && reach.kernel->name != Kernel::Name::uniform);
}

/// The players within the radius, with their weights. `sharpen` may improve some ranks' distances.
void fill_players(Players& players, Ranking ranking, const Reach& reach,
                  const std::function<void(Ranking&, std::size_t)>& sharpen) {
  const auto exact = [&](std::size_t rank) {
    ++players.fallbacks.exact;
    return players.exact_distance(ranking.rows[rank], rank);
  };
  if (reach.radius) ranking.keep_first(count_within(ranking, *reach.radius, exact));
  if (const auto& kernel = reach.kernel) {
    const std::size_t infinite = has_pole(*kernel) ? count_within(ranking, 0, exact) : 0;
    players.weights = weigh(*kernel, ranking, infinite);
    if (sharpen && players.weights.error > reach.tolerance) {
      for (const auto rank : blurred_ranks(*kernel, ranking, infinite, reach.tolerance))
        sharpen(ranking, rank);
      players.weights = weigh(*kernel, ranking, infinite);
    }
  }
  players.rows = std::move(ranking.rows);
  players.tied = std::move(ranking.tied);
}

std::shared_ptr<const Distances> distances_of(const Dataset& data, Metric metric,
                                              bool standardize) {
  const Features& train = data.train.features;
  try {
    return std::make_shared<const Distances>(train, data.has_test_set ? data.test.features : train,
                                             metric, standardize);
  } catch (const NoDistance& fault) {
    const bool in_training = fault.side == Side::train;
    const auto& rows = (in_training ? data.train : data.test).file_rows;
    throw InputError(fmt::format("{} row {} (counting from 1) {}; remove it, or choose another {}",
                                 in_training ? "training" : "test",
                                 (rows.empty() ? fault.row : rows[fault.row]) + 1, fault.why,
                                 mention("metric")));
  }
}

/// Many queries share the conversion of a wide row, as far as memory allows.
std::size_t block_for(const Space& space) {
  const std::size_t width = space.axes().size();
  if (width <= 16) return std::clamp<std::size_t>(400'000 / space.rows(), 4, query_lanes);
  const std::size_t fitting = std::max(8'000'000 / space.rows(), width / 16);
  const std::size_t block = std::min(fitting, 8 * query_lanes);
  return block < 2 * query_lanes ? std::min(block, query_lanes) : block - block % (2 * query_lanes);
}

std::vector<std::string> notes_on(const Space& space) {
  constexpr std::size_t most = 10;
  auto names = space.left_out();
  if (names.empty()) return {};
  const std::string more =
      names.size() > most ? fmt::format(" and {} more", names.size() - most) : "";
  names.resize(std::min(names.size(), most));
  return {fmt::format("constant in the training rows, and left out: column{} {}{}",
                      names.size() == 1 ? "" : "s", fmt::join(names, ", "), more)};
}

Ranking listed_ranking(const Graph& graph, std::size_t query) {
  Ranking ranking;
  for (std::size_t at = graph.starts[query]; at < graph.starts[query + 1]; ++at) {
    const double distance = graph.distances[at];
    ranking.tied.push_back(!ranking.distances.empty() && ranking.distances.back() == distance ? 1
                                                                                              : 0);
    ranking.rows.push_back(graph.rows[at]);
    ranking.distances.push_back(distance);
  }
  ranking.errors.resize(ranking.rows.size());
  return ranking;
}

double median_of(const Graph& graph) {
  std::vector<double> apart = graph.distances;
  std::erase_if(apart, [](double distance) { return distance <= 0; });
  if (apart.empty()) return 1;
  const auto middle = apart.begin() + static_cast<long>(apart.size() / 2);
  std::nth_element(apart.begin(), middle, apart.end());
  return *middle;
}

}  // namespace

void Players::keep_first(std::size_t count) {
  if (count >= rows.size()) return;
  const auto cut = [count](auto& list) { list.resize(std::min(count, list.size())); };
  weights.floored -= std::min(weights.floored, rows.size() - count);
  weights.raised -= std::min(weights.raised, rows.size() - count);
  weights.infinite = std::min(weights.infinite, count);
  weights.capped = std::min(weights.capped, count);
  cut(rows);
  cut(weights.by_rank);
  cut(weights.precise);
  cut(tied);
  std::erase_if(ties, [count](games::Level level) { return level.first + 1 >= count; });
  if (!ties.empty()) ties.back().size = std::min(ties.back().size, count - ties.back().first);
}

std::size_t Players::whole_levels(std::size_t count) const {
  count = std::min(count, rows.size());
  return count == 0 ? 0 : games::level_of(ties, count - 1).end();
}

Neighbours by_query(std::function<Players(std::size_t test_row)> players_of) {
  return {[players_of = std::move(players_of)](const Reach& /*reach*/) -> Search {
            return [&](std::span<const std::size_t> test_rows, const Visit& visit) {
              for (const auto query : test_rows) {
                Players players = players_of(query);
                visit(players);
              }
            };
          },
          [] { return 1.0; }, 16};
}

Neighbours by_distance(const Dataset& data, Metric metric, bool standardize) {
  const auto distances = distances_of(data, metric, standardize);
  const auto search = [&data, distances](const Reach& reach) -> Search {
    return [&data, distances, reach, ranker = std::make_shared<Ranker>(*distances)](
               std::span<const std::size_t> test_rows, const Visit& visit) {
      // The Gaussian kernel sees only differences of squares, which constant columns would drown.
      const bool whole_distances =
          reach.radius || !reach.kernel || reach.kernel->name != Kernel::Name::gaussian;
      ranker->prepare(test_rows);
      for (std::size_t place = 0; place < test_rows.size(); ++place) {
        const std::size_t query = test_rows[place];
        // One more, since the query's own row may be among them.
        Ranking ranking = ranker->rank(place, std::min(reach.most_rows, data.train.size()) + 1);
        if (!data.has_test_set) ranking.remove(static_cast<std::uint32_t>(query));
        ranking.keep_first(reach.most_rows);
        if (needs_distances(reach)) ranker->measure(ranking, whole_distances);
        Players players{{}, {}, {}, [distances, query](std::uint32_t row, std::size_t /*rank*/) {
                          return distances->measure->exact_distance(row, query);
                        }};
        fill_players(players, std::move(ranking), reach,
                     [&](Ranking& ranks, std::size_t rank) { ranker->sharpen(ranks, rank); });
        players.fallbacks += ranker->fallbacks();
        visit(players);
      }
    };
  };
  const std::size_t block = block_for(distances->space);
  return {search,
          [distances] { return distances->median(); },
          block,
          8.0 * static_cast<double>(block * data.train.size()),
          notes_on(distances->space),
          sums_in_shorts(distances->space, distances->measure->pairing())};
}

Neighbours by_graph(const Dataset& data) {
  const Graph& graph = data.graph.value();
  const auto search = [&data, &graph](const Reach& reach) -> Search {
    if (needs_distances(reach) && std::any_of(graph.distances.begin(), graph.distances.end(),
                                              [](double distance) { return distance < 0; })) {
      throw InputError("a distance in " + mention("neighbours") + " is negative; clip them at 0");
    }
    return [&data, &graph, reach](std::span<const std::size_t> test_rows, const Visit& visit) {
      for (const auto query : test_rows) {
        Ranking ranking = listed_ranking(graph, query);
        if (!data.has_test_set) ranking.remove(static_cast<std::uint32_t>(query));
        ranking.keep_first(reach.most_rows);
        Players players;
        if (needs_distances(reach)) {
          players.exact_distance = [listed = ranking.distances](std::uint32_t /*row*/,
                                                                std::size_t rank) {
            return Surd(listed[rank]);
          };
        }
        fill_players(players, std::move(ranking), reach, {});
        visit(players);
      }
    };
  };
  return {search, [&graph] { return median_of(graph); }, 256};
}

Neighbours by_bin(const Dataset& data) {
  return by_query([&data](std::size_t query) {
    Players players;
    for (std::uint32_t row = 0; row < data.train.size(); ++row) {
      const bool plays = data.has_test_set || row != query;
      if (plays && data.train.bins[row] == data.test.bins[query]) players.rows.push_back(row);
    }
    return players;
  });
}

}  // namespace shapcert::tables
