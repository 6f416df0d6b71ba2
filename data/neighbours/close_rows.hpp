#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "data/neighbours/measure.hpp"
#include "data/neighbours/ranking.hpp"

namespace shapcert::tables {

/// Orders rows whose keys in doubles are too close to tell apart. It takes the cheapest step that
/// decides: equal sums of whole numbers, then Wides, then exact distances. One thread uses it.
class CloseRows {
 public:
  CloseRows(const Space& space, const Measure& measure, bool by_differences);

  void start(std::size_t query);
  /// Counts the listed ranks up to the first whose row does not plainly tie with the one before it,
  /// or is the earlier row. Such rows differ from the query by the same small whole numbers, and
  /// are otherwise equal.
  std::size_t count_plain_ties(const std::uint32_t* rows, std::span<const std::uint32_t> ranks);
  /// Whether the columns are few, and mostly small and whole. Their sums then settle most ties.
  [[nodiscard]] bool suits_the_table() const;
  /// Sorts them, and marks each that is as far as the one before it.
  void sort(std::span<std::uint32_t> rows, std::span<std::uint8_t> tied);
  Interval wide_key(std::size_t row);

  Fallbacks fallbacks;

 private:
  /// Rows that are known to be equally far.
  struct Group {
    std::vector<std::uint32_t> rows;
    Interval key = {};
    Surd distance = {};
  };

  [[nodiscard]] std::size_t signature_size() const { return 2 + 2 * classes_.size(); }
  /// Rows with equal signatures are equally far.
  void write_signature(std::uint32_t row, double* signature);
  void write_small(const double* coordinates, std::int16_t* small) const;
  std::uint32_t pattern_of(std::uint32_t row);
  std::vector<Group> by_signature(std::span<const std::uint32_t> rows);
  bool mirror_each_other(std::uint32_t row, std::uint32_t other);
  void sort_overlapping(std::vector<Group>& groups);

  const Space& space_;
  const Measure& measure_;
  bool by_differences_;
  std::vector<std::vector<std::uint32_t>> classes_;  // Of small whole axes, by their exact weight.
  std::vector<std::int16_t> small_rows_;  // Those axes alone, padded with zeros, if they are few.
  std::vector<std::int16_t> small_query_;
  std::vector<std::size_t> other_columns_;
  std::vector<std::uint32_t> patterns_;  // A row with the same other columns, plus 1, once known.
  std::unordered_multimap<std::uint64_t, std::uint32_t> rows_by_hash_;

  bool has_small_rows_ = false;
  std::size_t query_ = 0;
  std::vector<double> query_coordinates_;
  std::vector<double> buffer_;
  std::vector<double> signatures_;
  bool has_query_point_ = false;
  Point query_point_;
  Point point_;
  Point other_point_;
};

}  // namespace shapcert::tables
