#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "data/neighbours/measure.hpp"

namespace shapcert::tables {

/// The cells that are not 0, as whole multiples of one step. An exact key then needs no fraction,
/// and only the columns that a row shares with the query. Thread-safe.
class Grid {
 public:
  /// Null if the columns are standardised, or their cells too many or too fine to be kept.
  static std::unique_ptr<const Grid> of(const Space& space, const Measure& measure);

  Grid(const Space& space, const Measure& measure) : space_(space), measure_(measure) {}

 private:
  friend class GridSorter;

  /// A cell is its digits times its place.
  struct Entry {
    std::uint64_t digits;
    std::uint32_t column;
    std::uint32_t place;
  };

  bool list_entries(Values& places);
  bool choose_step(const Values& places);
  void sum_rows();
  [[nodiscard]] std::span<const Entry> entries(Side side, std::size_t row) const;
  void write(const Entry& entry, Integer& cell) const;
  /// Adds what two cells of a column share: their product, or for absolute differences how far they
  /// go the same way from 0.
  void add_shared(const Integer& cell, const Integer& other, Integer& sum) const;

  const Space& space_;
  const Measure& measure_;
  bool by_products_ = measure_.pairing() == Pairing::product;
  std::vector<Entry> entries_;
  std::vector<std::size_t> starts_ = {0};  // By Space::place().
  std::vector<Integer> places_;            // In steps.
  Integer per_match_;                      // What equal categories share.
  std::vector<Integer> own_sums_;          // What each training row shares with itself.
  std::size_t own_bits_ = 0;
};

/// Orders rows by their exact keys on a grid. One thread uses it.
class GridSorter {
 public:
  explicit GridSorter(const Grid& grid);

  void start(std::size_t query);
  /// Sorts them, and marks each that is as far as the one before it.
  void sort(std::span<std::uint32_t> rows, std::span<std::uint8_t> tied);

 private:
  struct Keyed {
    const Integer* key;
    std::uint32_t row;
  };

  void write_key(std::uint32_t row, Integer& key);

  const Grid& grid_;
  std::size_t query_ = 0;
  std::vector<Integer> query_cells_;  // By column.
  Integer cell_;
  std::vector<Integer> keys_;
  std::vector<Keyed> keyed_;
};

}  // namespace shapcert::tables
