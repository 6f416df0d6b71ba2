#include "data/neighbours/ranker.hpp"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cfloat>
#include <cmath>

#include "data/neighbours/median_key.hpp"

namespace shapcert::tables {
namespace {

Scaling scaling_for(const MetricTraits& metric, bool standardize) {
  if (!metric.by_differences) return Scaling::none;
  return standardize ? Scaling::standardised : Scaling::centred;
}

Wide distance_of(const Measure& measure, Wide key, Wide common) {
  const Wide length = measure.length();
  return measure.key_is_square() ? sqrt(key * length * length + common) : key * length + common;
}

double finite(Wide x) { return static_cast<double>(std::min<Wide>(x, DBL_MAX)); }

/// Calls `visit` with the start and the length of each run of two or more that are `joined`.
template <class Joined, class Visit>
void for_each_run(std::size_t count, const Joined& joined, const Visit& visit) {
  for (std::size_t next = 1; next < count; ++next) {
    if (!joined(next)) continue;
    const std::size_t first = next - 1;
    while (++next < count && joined(next)) {
    }
    visit(first, next - first);
  }
}

void mark_tied(std::span<std::uint32_t> rows, std::span<std::uint8_t> tied) {
  if (!std::is_sorted(rows.begin(), rows.end())) std::sort(rows.begin(), rows.end());
  std::fill(tied.begin() + 1, tied.end(), 1);
}

}  // namespace

Distances::Distances(const Features& train, const Features& queries, Metric metric,
                     bool standardize)
    : traits(traits_of(metric)),
      space(train, queries, scaling_for(traits, standardize)),
      measure(traits.measure(space)) {}

double Distances::median() const {
  const auto key = median_key(space, *measure);
  return key ? finite(distance_of(*measure, *key, 0)) : 1;
}

const Grid* Distances::grid() const {
  const std::lock_guard lock(grid_mutex_);
  if (!grid_) grid_ = Grid::of(space, *measure);
  return grid_->get();
}

Ranker::Ranker(const Distances& distances)
    : distances_(distances),
      close_(distances.space, *distances.measure, distances.traits.by_differences),
      sort_keys_(distances.space.rows()),
      mismatches_(distances.space.categories().empty() ? 0 : distances.space.rows()) {}

void Ranker::prepare(std::span<const std::size_t> queries) {
  queries_.assign(queries.begin(), queries.end());
  if (queries.size() > capacity_) {
    sums_ = std::make_unique_for_overwrite<double[]>(queries.size() * distances_.space.rows());
    capacity_ = queries.size();
  }
  pair_sums(distances_.space, distances_.measure->pairing(), queries, sums_.get());
}

void Ranker::find_keys(std::size_t place) {
  const Space& space = distances_.space;
  const std::size_t n = space.rows();
  query_ = queries_[place];
  keys_ = {sums_.get() + place * n, n};
  close_.start(query_);
  std::fill(mismatches_.begin(), mismatches_.end(), 0);
  for (const auto c : space.categories()) {
    const int* const codes = space.features(Side::train).categories[c].data();
    const int own = space.features(Side::queries).categories[c][query_];
#pragma omp simd
    for (std::size_t r = 0; r < n; ++r) mismatches_[r] += codes[r] == own ? 0 : 1;
  }
  std::vector<double> buffer(space.axes().size());
  slack_ = distances_.measure->finish(space.load(Side::queries, query_, buffer.data()), 0,
                                      mismatches_, keys_);
}

bool Ranker::may_precede(double key, double other) const {
  return key - other <= 2.01 * (slack_.absolute + slack_.relative * key);
}

std::size_t Ranker::list_candidates(std::size_t wanted, std::uint64_t row_bits) {
  const std::size_t n = keys_.size();
  std::uint64_t* const listed = sort_keys_.data();
  const double* const keys = keys_.data();
  // Non-negative doubles sort as their bits do, and the row takes the place of the last bits.
  const auto sort_key = [=](std::size_t r) {
    return (std::bit_cast<std::uint64_t>(keys[r]) & ~row_bits) | r;
  };
  if (wanted == 0 || wanted > n / 2 || !std::isfinite(slack_.absolute)) {
#pragma omp simd
    for (std::size_t r = 0; r < n; ++r) listed[r] = sort_key(r);
    return n;
  }
  std::vector<double> least(wanted);
  std::partial_sort_copy(keys, keys + n, least.begin(), least.end());
  std::size_t count = 0;
  for (std::size_t r = 0; r < n; ++r) {
    if (may_precede(keys[r], least.back())) listed[count++] = sort_key(r);
  }
  return count;
}

Ranking Ranker::rank(std::size_t place, std::size_t wanted) {
  find_keys(place);
  const std::uint64_t row_bits = std::bit_ceil(keys_.size()) - 1;
  const std::size_t n = list_candidates(wanted, row_bits);
  std::uint64_t* const sorted = sort_keys_.data();
  hwy::Sorter()(sorted, n, hwy::SortAscending());
  Ranking ranking{std::vector<std::uint32_t>(n), {}, {}, std::vector<std::uint8_t>(n)};
  std::uint32_t* const rows = ranking.rows.data();
  std::uint8_t* const tied = ranking.tied.data();
#pragma omp simd
  for (std::size_t r = 0; r < n; ++r) rows[r] = static_cast<std::uint32_t>(sorted[r] & row_bits);

  const auto cut = 2 * roundoff * static_cast<double>(row_bits + 1);
  if (slack_.absolute == 0 && std::bit_cast<double>(sorted[n - 1]) * cut < 0.5) {
    for (std::size_t r = 1; r < n; ++r) tied[r] = (sorted[r] ^ sorted[r - 1]) <= row_bits ? 1 : 0;
    return ranking;
  }
  settle_close_keys(ranking, cut);
  sort_close_runs();
  return ranking;
}

void Ranker::settle_close_keys(Ranking& ranking, double cut) {
  const std::size_t n = ranking.rows.size();
  std::uint32_t* const rows = ranking.rows.data();
  std::uint8_t* const tied = ranking.tied.data();
  const auto key_at = [sorted = sort_keys_.data()](std::size_t rank) {
    return std::bit_cast<double>(sorted[rank]);
  };
  const double shrink = 1 - 2.01 * (slack_.relative + cut);
  const double margin = 2.01 * slack_.absolute + 0x1p-1000;
  const auto is_close = [=](std::size_t r) { return key_at(r) * shrink - margin <= key_at(r - 1); };
  close_runs_.clear();
  std::array<std::uint32_t, 512> listed{};
  for (std::size_t next = 1; next < n;) {
    while (next < n && !is_close(next)) ++next;
    // More ties may follow, in no pattern that a branch could predict.
    std::size_t count = 0;
    for (const std::size_t end = std::min(n, next + listed.size()); next < end; ++next) {
      listed[count] = static_cast<std::uint32_t>(next);
      count += is_close(next) ? 1 : 0;
    }
    for (std::span ranks(listed.data(), count); !ranks.empty();) {
      const std::size_t plain = slack_.absolute == 0 ? 0 : close_.count_plain_ties(rows, ranks);
      for (const auto r : ranks.first(plain)) tied[r] = 1;
      if (plain == ranks.size()) break;
      std::size_t first = ranks[plain] - 1;
      std::size_t end = first + 2;
      while (tied[first] != 0) tied[first--] = 0;
      while (end < n && is_close(end)) ++end;
      settle({rows + first, end - first}, {tied + first, end - first});
      ranks = ranks.subspan(std::min(ranks.size(), plain + end - ranks[plain]));
      next = std::max(next, end);
    }
  }
}

bool Ranker::are_plainly_tied(std::span<const std::uint32_t> rows) {
  return std::all_of(rows.begin() + 1, rows.end(), [&](std::uint32_t row) {
    const std::array pair{std::min(rows[0], row), std::max(rows[0], row)};
    return close_.count_plain_ties(pair.data(), std::array{1U}) == 1;
  });
}

void Ranker::settle(std::span<std::uint32_t> rows, std::span<std::uint8_t> tied) {
  const bool exact_keys = slack_.absolute == 0;
  if (!exact_keys && are_plainly_tied(rows)) return mark_tied(rows, tied);
  const auto by_key = [&](auto a, auto b) {
    return std::pair(keys_[a], a) < std::pair(keys_[b], b);
  };
  const auto [nearest, farthest] = std::minmax_element(rows.begin(), rows.end(), by_key);
  if (!exact_keys && may_precede(keys_[*farthest], keys_[*nearest]))
    return close_runs_.push_back({rows, tied});
  std::sort(rows.begin(), rows.end(), by_key);
  for_each_run(
      rows.size(), [&](std::size_t r) { return may_precede(keys_[rows[r]], keys_[rows[r - 1]]); },
      [&](std::size_t first, std::size_t count) {
        if (exact_keys) return mark_tied(rows.subspan(first, count), tied.subspan(first, count));
        close_runs_.push_back({rows.subspan(first, count), tied.subspan(first, count)});
      });
}

void Ranker::sort_close_runs() {
  std::size_t count = 0;
  for (const Run& run : close_runs_) count += run.rows.size();
  // A few rows that are close by chance do not pay for a grid.
  const bool pays =
      count >= std::max<std::size_t>(16, keys_.size() / 256) && !close_.suits_the_table();
  if (const Grid* grid = pays && !on_grid_ ? distances_.grid() : nullptr) on_grid_.emplace(*grid);
  if (pays && on_grid_) {
    close_.fallbacks.exact += count;
    on_grid_->start(query_);
    for (const auto& [rows, tied] : close_runs_) on_grid_->sort(rows, tied);
  } else {
    for (const auto& [rows, tied] : close_runs_) close_.sort(rows, tied);
  }
}

void Ranker::measure(Ranking& ranking, bool with_constant_columns) {
  const Space& space = distances_.space;
  const bool squared = distances_.measure->key_is_square();
  Rational common;
  for (const auto column : space.constant_columns()) {
    const Rational step = abs(space.features(Side::train).exact(0, column) -
                              space.features(Side::queries).exact(query_, column));
    common += squared ? step * step : step;
  }
  common_ = with_constant_columns || !squared ? to_wide(common) : 0;
  const std::size_t n = ranking.rows.size();
  ranking.distances.resize(n);
  ranking.errors.resize(n);
  const Wide wide_scale =
      distances_.measure->length() * (squared ? distances_.measure->length() : 1);
  if (wide_scale < 0x1p-400 || wide_scale > 0x1p400 || common_ > 0x1p400 ||
      !std::isfinite(slack_.absolute)) {
    for (std::size_t rank = 0; rank < n; ++rank) sharpen(ranking, rank);
    return;
  }
  const auto scale = static_cast<double>(wide_scale);
  const auto shared = static_cast<double>(common_);
  const double absolute = 1.01 * slack_.absolute * scale + 0x1p-900;
  const double relative = 1.01 * slack_.relative + 6 * roundoff;
  double* const found = ranking.distances.data();
  double* const errors = ranking.errors.data();
  const double* const keys = keys_.data();
  const std::uint32_t* const rows = ranking.rows.data();
  if (!squared) {
    for (std::size_t r = 0; r < n; ++r) {
      found[r] = keys[rows[r]] * scale + shared;
      errors[r] = absolute + relative * found[r];
    }
    return;
  }
  // |sqrt(a) - sqrt(b)| is at most |a - b|/sqrt(a), and at most sqrt |a - b|.
  const double root = std::sqrt(absolute);
#pragma omp simd
  for (std::size_t r = 0; r < n; ++r) {
    const double square = keys[rows[r]] * scale + shared;
    const double distance = std::sqrt(square);
    found[r] = distance;
    errors[r] = (absolute + relative * square) / (distance > root ? distance : root);
  }
}

void Ranker::sharpen(Ranking& ranking, std::size_t rank) {
  const auto [low_key, high_key] = close_.wide_key(ranking.rows[rank]);
  const Wide low = distance_of(*distances_.measure, low_key, common_);
  const Wide high = distance_of(*distances_.measure, high_key, common_);
  const double distance = ranking.distances[rank] = finite(low);
  ranking.errors[rank] =
      high == 0 ? 0 : static_cast<double>(abs(high - distance) + 2 * roundoff * high + 0x1p-1070);
}

}  // namespace shapcert::tables
