#include "data/neighbours/close_rows.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <map>
#include <utility>

#include "base/cancellation.hpp"

namespace shapcert::tables {
namespace {

/// Such coordinates can be mirrored in 16 bits, and their sums of squares are exact.
constexpr double small_coordinate = 0x1p13;
constexpr std::size_t small_lanes = 8;
constexpr std::size_t few_columns = 64;
constexpr std::size_t most_small_cells = 16'000'000;

using Lanes = std::int16_t __attribute__((vector_size(2 * small_lanes)));

Lanes lanes_at(const std::int16_t* place) {
  Lanes lanes;
  std::memcpy(&lanes, place, sizeof(lanes));
  return lanes;
}

bool is_exact_difference(Wide a, Wide b) { return (a - b) + b == a && a - (a - b) == b; }

}  // namespace

CloseRows::CloseRows(const Space& space, const Measure& measure, bool by_differences)
    : space_(space),
      measure_(measure),
      by_differences_(by_differences),
      query_coordinates_(space.axes().size()),
      buffer_(space.axes().size()) {
  std::map<Rational, std::vector<std::uint32_t>> by_weight;
  for (std::uint32_t j = 0; j < space.axes().size(); ++j) {
    const Dimension& axis = space.axes()[j];
    if (axis.reach == 0) continue;
    if (axis.whole && axis.reach <= small_coordinate) {
      by_weight[axis.unit * axis.unit * axis.inverse_variance].push_back(j);
    } else {
      other_columns_.push_back(axis.column);
    }
  }
  std::size_t small_axes = 0;
  for (auto& entry : by_weight) small_axes += classes_.emplace_back(std::move(entry.second)).size();
  small_query_.resize((small_axes + small_lanes - 1) / small_lanes * small_lanes);
  if (!other_columns_.empty()) patterns_.resize(space.rows());
}

bool CloseRows::suits_the_table() const {
  return small_query_.size() <= few_columns && 2 * other_columns_.size() <= space_.axes().size();
}

void CloseRows::start(std::size_t query) {
  query_ = query;
  has_query_point_ = false;
  fallbacks = {};
  std::copy_n(space_.load(Side::queries, query, buffer_.data()), buffer_.size(),
              query_coordinates_.begin());
  write_small(query_coordinates_.data(), small_query_.data());
}

std::uint32_t CloseRows::pattern_of(std::uint32_t row) {
  if (patterns_[row] != 0) return patterns_[row];
  const Features& train = space_.features(Side::train);
  std::uint64_t hash = 0;
  for (const auto column : other_columns_) {
    const CellNumber cell = train.cell(row, column);
    hash = (std::rotl(hash, 29) ^ cell.digits ^
            (2 * static_cast<std::uint64_t>(cell.exponent) + (cell.negative ? 1 : 0))) *
           0x9E3779B97F4A7C15U;
  }
  for (auto [at, end] = rows_by_hash_.equal_range(hash); at != end; ++at) {
    const std::uint32_t known = at->second;
    const auto same = [&](auto column) {
      return train.cell(row, column) == train.cell(known, column);
    };
    if (std::all_of(other_columns_.begin(), other_columns_.end(), same))
      return patterns_[row] = known + 1;
  }
  rows_by_hash_.emplace(hash, row);
  return patterns_[row] = row + 1;
}

void CloseRows::write_signature(std::uint32_t row, double* signature) {
  *signature++ = patterns_.empty() ? 0 : pattern_of(row);
  *signature++ = space_.mismatches(row, Side::queries, query_);
  if (classes_.empty()) return;
  const double* const coordinates = space_.load(Side::train, row, buffer_.data());
  for (const auto& axes : classes_) {
    const auto sums = measure_.whole_part(coordinates, query_coordinates_.data(), axes);
    signature = std::copy(sums.begin(), sums.end(), signature);
  }
}

void CloseRows::write_small(const double* coordinates, std::int16_t* small) const {
  for (const auto& axes : classes_) {
    for (const auto j : axes) *small++ = static_cast<std::int16_t>(coordinates[j]);
  }
}

std::size_t CloseRows::count_plain_ties(const std::uint32_t* rows,
                                        std::span<const std::uint32_t> ranks) {
  const std::size_t width = small_query_.size();
  if (width * space_.rows() > most_small_cells) return 0;
  if (!std::exchange(has_small_rows_, true)) {
    small_rows_.resize(width * space_.rows());
    for (std::size_t row = 0; row < space_.rows() && width > 0; ++row) {
      write_small(space_.load(Side::train, row, buffer_.data()), &small_rows_[row * width]);
    }
  }
  const std::int16_t* const small = small_rows_.data();
  const std::int16_t* const query = small_query_.data();
  const bool mirrors = by_differences_;
  const bool has_categories = !space_.categories().empty();
  const bool has_patterns = !patterns_.empty();
  for (std::size_t i = 0; i < ranks.size(); ++i) {
    const std::uint32_t ahead = ranks[std::min(i + 12, ranks.size() - 1)];
    __builtin_prefetch(small + rows[ahead - 1] * width);
    __builtin_prefetch(small + rows[ahead] * width);
    const std::uint32_t before = rows[ranks[i] - 1];
    const std::uint32_t row = rows[ranks[i]];
    if (row < before) return i;
    for (std::size_t j = 0; j < width;) {
      Lanes unequal{};
      for (const std::size_t end = std::min(width, j + few_columns); j < end; j += small_lanes) {
        const Lanes own = lanes_at(small + row * width + j);
        const Lanes other = lanes_at(small + before * width + j);
        const Lanes opposite = mirrors ? 2 * lanes_at(query + j) - own : own;
        unequal |= (other != own) & (other != opposite);
      }
      if (std::bit_cast<__uint128_t>(unequal) != 0) return i;
    }
    if (has_patterns && pattern_of(row) != pattern_of(before)) return i;
    if (has_categories && space_.mismatches(row, Side::queries, query_) !=
                              space_.mismatches(before, Side::queries, query_))
      return i;
  }
  return ranks.size();
}

Interval CloseRows::wide_key(std::size_t row) {
  stop_if_cancelled();
  ++fallbacks.recomputed;
  if (!std::exchange(has_query_point_, true)) space_.load(Side::queries, query_, query_point_);
  space_.load(Side::train, row, point_);
  return measure_.wide_key(point_, query_point_, space_.mismatches(row, Side::queries, query_));
}

std::vector<CloseRows::Group> CloseRows::by_signature(std::span<const std::uint32_t> rows) {
  std::map<std::vector<double>, Group> found;
  signatures_.resize(signature_size());
  for (const auto row : rows) {
    write_signature(row, signatures_.data());
    found[signatures_].rows.push_back(row);
  }
  std::vector<Group> groups;
  groups.reserve(found.size());
  for (auto& entry : found) groups.push_back(std::move(entry.second));
  // The numbers of patterns depend on earlier queries, and nothing that follows may.
  std::sort(groups.begin(), groups.end(),
            [](const Group& a, const Group& b) { return a.rows[0] < b.rows[0]; });
  return groups;
}

/// Whether in each column they are equal, or equally far on either side of the query.
bool CloseRows::mirror_each_other(std::uint32_t row, std::uint32_t other) {
  if (!by_differences_ || !has_query_point_ ||
      space_.mismatches(row, Side::queries, query_) !=
          space_.mismatches(other, Side::queries, query_))
    return false;
  space_.load(Side::train, row, point_);
  space_.load(Side::train, other, other_point_);
  for (std::size_t j = 0; j < point_.slack.size(); ++j) {
    if (point_.slack[j] != 0 || other_point_.slack[j] != 0 || query_point_.slack[j] != 0)
      return false;
  }
  for (std::size_t j = 0; j < point_.at.size(); ++j) {
    const Wide a = point_.at[j];
    const Wide b = other_point_.at[j];
    const Wide q = query_point_.at[j];
    if (a != b && !(a - q == q - b && is_exact_difference(a, q) && is_exact_difference(b, q)))
      return false;
  }
  return true;
}

void CloseRows::sort_overlapping(std::vector<Group>& groups) {
  const auto merge_neighbours = [&](const auto& equally_far) {
    auto last = groups.begin();
    for (auto next = last + 1; next != groups.end(); ++next) {
      if (equally_far(*last, *next)) {
        last->rows.insert(last->rows.end(), next->rows.begin(), next->rows.end());
      } else if (++last != next) {
        *last = std::move(*next);
      }
    }
    groups.erase(last + 1, groups.end());
  };
  merge_neighbours([&](const Group& a, const Group& b) {
    return a.key.low == b.key.low && a.key.high == b.key.high &&
           (a.key.low == a.key.high || mirror_each_other(a.rows[0], b.rows[0]));
  });
  if (groups.size() == 1) return;
  fallbacks.exact += groups.size();
  for (Group& group : groups) {
    stop_if_cancelled();
    group.distance = measure_.exact_distance(group.rows[0], query_);
  }
  std::sort(groups.begin(), groups.end(),
            [](const Group& a, const Group& b) { return compare(a.distance, b.distance) < 0; });
  merge_neighbours(
      [](const Group& a, const Group& b) { return compare(a.distance, b.distance) == 0; });
}

void CloseRows::sort(std::span<std::uint32_t> rows, std::span<std::uint8_t> tied) {
  auto groups = by_signature(rows);
  for (Group& group : groups) {
    if (groups.size() > 1) group.key = wide_key(group.rows[0]);
  }
  std::stable_sort(groups.begin(), groups.end(),
                   [](const Group& a, const Group& b) { return a.key.low < b.key.low; });
  std::size_t place = 0;
  std::vector<Group> overlapping;
  for (auto next = groups.begin(); next != groups.end(); overlapping.clear()) {
    for (Wide reach = next->key.high; next != groups.end() && next->key.low <= reach; ++next) {
      reach = std::max(reach, next->key.high);
      overlapping.push_back(std::move(*next));
    }
    sort_overlapping(overlapping);
    for (Group& group : overlapping) {
      std::sort(group.rows.begin(), group.rows.end());
      for (const auto row : group.rows) {
        tied[place] = row == group.rows[0] ? 0 : 1;
        rows[place++] = row;
      }
    }
  }
}

}  // namespace shapcert::tables
