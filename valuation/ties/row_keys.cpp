#include "valuation/ties/row_keys.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "data/contents.hpp"

namespace shapcert::valuation {
namespace {

using tables::mixed;
using tables::word_of;
using Hashes = std::vector<std::uint64_t>;
/// Negative, zero or positive, and zero only for rows that can swap places unnoticed.
using CompareRows = std::function<int(std::size_t, std::size_t)>;

Hashes target_hashes(const tables::Samples& samples) {
  Hashes hashes(samples.size());
  for (std::size_t row = 0; row < hashes.size(); ++row) {
    auto& hash = hashes[row];
    for (const auto& targets : samples.targets)
      hash = mixed(hash, word_of(to_double(targets[row])));
    if (!samples.labels.empty()) hash = mixed(hash, samples.labels[row]);
    if (!samples.bins.empty()) hash = mixed(hash, samples.bins[row]);
  }
  return hashes;
}

int compare_targets(const tables::Samples& samples, std::size_t a, std::size_t b) {
  for (const auto& targets : samples.targets) {
    if (const int sign = cmp(targets[a], targets[b])) return sign;
  }
  const auto classes = [&](std::size_t row) {
    return std::pair(samples.labels.empty() ? 0 : samples.labels[row],
                     samples.bins.empty() ? 0 : samples.bins[row]);
  };
  return classes(a) < classes(b) ? -1 : classes(b) < classes(a) ? 1 : 0;
}

/// Equal hashes only make rows candidates, and `compare_rest` decides.
RowKeys keys_from(const tables::Samples& samples, const Hashes& hashes,
                  const CompareRows& compare_rest) {
  const std::size_t n = hashes.size();
  const auto group = [&](std::size_t row) {
    return samples.groups.empty() ? 0 : samples.groups[row];
  };
  const auto compare = [&](std::size_t a, std::size_t b) {
    const int sign = compare_targets(samples, a, b);
    return sign != 0 ? sign : compare_rest(a, b);
  };
  std::vector<std::uint32_t> order(n);
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](auto a, auto b) {
    if (hashes[a] != hashes[b]) return hashes[a] < hashes[b];
    if (group(a) != group(b)) return group(a) < group(b);
    // Weights only order the copies of a row, so they change no draw among other rows.
    const auto& weights = samples.query_weights;
    const int sign = weights.empty() ? 0 : cmp(weights[a], weights[b]);
    return sign != 0 ? sign < 0 : a < b;
  });
  RowKeys found{Hashes(n), std::vector<std::uint32_t>(n)};
  std::uint32_t kinds = 0;
  for (auto first = order.begin(); first != order.end();) {
    const auto end =
        std::find_if(first, order.end(), [&](auto row) { return hashes[row] != hashes[*first]; });
    const bool are_equal =
        std::all_of(first + 1, end, [&](auto row) { return compare(*first, row) == 0; });
    if (!are_equal) std::stable_sort(first, end, [&](auto a, auto b) { return compare(a, b) < 0; });
    std::size_t variant = 0;
    std::size_t copy = 0;
    for (auto row = first; row != end; ++row, ++copy) {
      const bool is_new = row != first && !are_equal && compare(row[-1], *row) != 0;
      if (is_new || (row != first && group(row[-1]) != group(*row))) copy = 0;
      variant += is_new ? 1 : 0;
      found.kinds[*row] = kinds + variant;
      found.keys[*row] = mixed(mixed(mixed(hashes[*row], variant), group(*row)), copy);
    }
    kinds += variant + 1;
    first = end;
  }
  return found;
}

RowKeys keys_by_features(const tables::Samples& samples) {
  Hashes hashes = target_hashes(samples);
  for (std::size_t row = 0; row < hashes.size(); ++row)
    hashes[row] = mixed(hashes[row], hash_of(samples.features, row));
  return keys_from(samples, hashes, [&](std::size_t a, std::size_t b) {
    return compare_rows(samples.features, a, b);
  });
}

/// A graph as seen from its training rows and its queries, which are numbered after those.
class GraphLinks {
 public:
  explicit GraphLinks(const tables::Dataset& data)
      : data_(data), rows_(data.train.size()), links_(rows_ + data.test.size()) {
    const tables::Graph& graph = data.graph.value();
    for (std::size_t query = 0; query < data.test.size(); ++query) {
      double nearest = HUGE_VAL;
      for (std::size_t at = graph.starts[query]; at < graph.starts[query + 1]; ++at) {
        if (!data.has_test_set && graph.rows[at] == query) continue;
        link(graph.rows[at], query, graph.distances[at]);
        nearest = std::min(nearest, graph.distances[at]);
      }
      // Equal rows list each other as nearest, and this makes their links the same.
      if (!data.has_test_set) link(query, query, nearest);
    }
    for (auto& links : links_) std::sort(links.begin(), links.end());
  }

  [[nodiscard]] RowKeys keys(bool of_queries) const {
    const Hashes all = hashes();
    const auto middle = all.begin() + static_cast<long>(rows_);
    const std::size_t first = of_queries ? rows_ : 0;
    return keys_from(of_queries ? data_.test : data_.train,
                     of_queries ? Hashes(middle, all.end()) : Hashes(all.begin(), middle),
                     [&](std::size_t a, std::size_t b) {
                       const int sign = compare(first + a, first + b);
                       return sign != 0 || data_.has_test_set ? sign
                                                              : compare(rows_ + a, rows_ + b);
                     });
  }

 private:
  void link(std::size_t row, std::size_t query, double distance) {
    links_[row].emplace_back(rows_ + query, distance);
    links_[rows_ + query].emplace_back(row, distance);
  }

  [[nodiscard]] int compare(std::size_t a, std::size_t b) const {
    return links_[a] < links_[b] ? -1 : links_[b] < links_[a] ? 1 : 0;
  }

  /// Each round takes in what the neighbours held after the one before.
  [[nodiscard]] Hashes hashes() const {
    Hashes known = target_hashes(data_.train);
    for (const auto hash : target_hashes(data_.test)) known.push_back(hash);
    for (int round = 0; round < 3; ++round) {
      Hashes next = known;
      for (std::size_t at = 0; at < links_.size(); ++at) {
        for (const auto& [other, distance] : links_[at])
          next[at] += mixed(known[other], word_of(distance));
      }
      for (std::size_t row = 0; row < rows_ && !data_.has_test_set; ++row)
        next[row] = next[rows_ + row] = mixed(next[row], next[rows_ + row]);
      known = std::move(next);
    }
    return known;
  }

  const tables::Dataset& data_;
  std::size_t rows_;
  std::vector<std::vector<std::pair<std::size_t, double>>> links_;
};

RowKeys keys_by_position(const tables::Samples& samples, const Hashes& hashes) {
  return keys_from(samples, hashes, [](std::size_t a, std::size_t b) {
    return a < b ? -1 : a > b ? 1 : 0;
  });
}

}  // namespace

RowKeys training_keys(const tables::Dataset& data, const PlayerSource& source) {
  if (source) return keys_by_position(data.train, target_hashes(data.train));
  return data.graph ? GraphLinks(data).keys(false) : keys_by_features(data.train);
}

RowKeys test_keys(const tables::Dataset& data, const PlayerSource& source) {
  if (!source && !data.has_test_set) return training_keys(data, source);
  if (!source) return data.graph ? GraphLinks(data).keys(true) : keys_by_features(data.test);
  const Hashes rows = target_hashes(data.train);
  Hashes queries = target_hashes(data.test);
  for (std::size_t query = 0; query < queries.size(); ++query) {
    const tables::Players players = source(query);
    for (const auto row : players.rows) queries[query] = mixed(queries[query], rows[row]);
    for (const double weight : players.weights.by_rank)
      queries[query] = mixed(queries[query], word_of(weight));
  }
  return keys_by_position(data.test, queries);
}

void shuffle_by_keys(std::span<std::uint32_t> rows, std::span<const std::uint64_t> keys,
                     std::uint64_t seed) {
  thread_local std::vector<std::pair<std::uint64_t, std::uint32_t>> drawn;
  drawn.clear();
  for (const auto row : rows) drawn.emplace_back(mixed(seed, keys[row]), row);
  std::sort(drawn.begin(), drawn.end());
  for (std::size_t at = 0; at < rows.size(); ++at) rows[at] = drawn[at].second;
}

std::vector<std::size_t> drawn_order(std::span<const std::uint64_t> keys, std::uint64_t seed) {
  std::vector<std::uint32_t> rows(keys.size());
  std::iota(rows.begin(), rows.end(), 0);
  shuffle_by_keys(rows, keys, seed);
  return {rows.begin(), rows.end()};
}

}  // namespace shapcert::valuation
