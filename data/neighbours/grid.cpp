#include "data/neighbours/grid.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <tuple>

#include "base/cancellation.hpp"

namespace shapcert::tables {
namespace {

/// Entries take at most 16 MB, or else half the memory of an array of floats.
constexpr std::size_t entries_always_kept = 1'000'000;
constexpr std::size_t cells_per_entry = 8;
constexpr std::size_t most_place_bits = 1024;

}  // namespace

std::unique_ptr<const Grid> Grid::of(const Space& space, const Measure& measure) {
  const auto is_scaled = [](const Dimension& axis) {
    return sgn(axis.inverse_variance) != 0 && axis.inverse_variance != 1;
  };
  if (std::any_of(space.axes().begin(), space.axes().end(), is_scaled)) return nullptr;
  auto grid = std::make_unique<Grid>(space, measure);
  Values places;
  if (!grid->list_entries(places) || !grid->choose_step(places)) return nullptr;
  grid->sum_rows();
  return grid;
}

bool Grid::list_entries(Values& places) {
  std::map<std::tuple<std::int32_t, CellNumber::Form, bool>, std::uint32_t> known_places;
  const auto add = [&](const Features& features, std::size_t row, std::uint32_t column) {
    CellNumber cell = features.cell(row, column);
    if (cell.form == CellNumber::Form::binary && cell.digits != 0) {
      cell.exponent += std::countr_zero(cell.digits);
      cell.digits >>= std::countr_zero(cell.digits);
    }
    const auto next = static_cast<std::uint32_t>(places.size());
    if (cell.form == CellNumber::Form::listed) {
      places.push_back(features.exact(row, column));
      entries_.push_back({1, column, next});
    } else if (cell.digits != 0) {
      const auto [known, is_new] =
          known_places.try_emplace({cell.exponent, cell.form, cell.negative}, next);
      if (is_new) places.emplace_back((cell.negative ? -1 : 1) * cell.place());
      entries_.push_back({cell.digits, column, known->second});
    }
  };
  std::vector<std::uint32_t> columns;
  for (const Dimension& axis : space_.axes()) {
    if (axis.inverse_variance != 0) columns.push_back(static_cast<std::uint32_t>(axis.column));
  }
  std::sort(columns.begin(), columns.end());
  const std::size_t rows = space_.place(Side::queries, space_.features(Side::queries).rows);
  const std::size_t most = std::max(entries_always_kept, rows * columns.size() / cells_per_entry);
  std::vector<double> numbers(space_.features(Side::train).numeric_columns());
  for (std::size_t at = 0; at < rows && entries_.size() <= most; ++at) {
    stop_if_cancelled();
    const bool in_training = at < space_.rows();
    const Features& features = space_.features(in_training ? Side::train : Side::queries);
    const std::size_t row = in_training ? at : at - space_.rows();
    if (features.array) features.array->load(row, numbers.data());
    for (const auto column : columns) {
      if (!features.array || numbers[column] != 0) add(features, row, column);
    }
    starts_.push_back(entries_.size());
  }
  return entries_.size() <= most;
}

bool Grid::choose_step(const Values& places) {
  Integer steps_in_one = 1;
  for (const Rational& place : places) {
    steps_in_one = lcm(steps_in_one, place.get_den());
    if (bit_length(steps_in_one) + bit_length(abs(place.get_num())) > most_place_bits) return false;
  }
  for (const Rational& place : places)
    places_.emplace_back(steps_in_one / place.get_den() * place.get_num());
  add_shared(steps_in_one, steps_in_one, per_match_);
  return true;
}

void Grid::sum_rows() {
  Integer cell;
  own_sums_.assign(space_.rows(), per_match_ * space_.categories().size());
  for (std::size_t row = 0; row < own_sums_.size(); ++row) {
    stop_if_cancelled();
    for (const Entry& entry : entries(Side::train, row)) {
      write(entry, cell);
      add_shared(cell, cell, own_sums_[row]);
    }
    own_bits_ = std::max<std::size_t>(own_bits_, bit_length(own_sums_[row]));
  }
}

std::span<const Grid::Entry> Grid::entries(Side side, std::size_t row) const {
  const std::size_t at = space_.place(side, row);
  return {entries_.data() + starts_[at], entries_.data() + starts_[at + 1]};
}

void Grid::write(const Entry& entry, Integer& cell) const {
  cell = places_[entry.place] * static_cast<unsigned long>(entry.digits);
}

void Grid::add_shared(const Integer& cell, const Integer& other, Integer& sum) const {
  if (by_products_) {
    mpz_addmul(sum.get_mpz_t(), cell.get_mpz_t(), other.get_mpz_t());
  } else if (cell > 0 && other > 0) {
    sum += std::min(cell, other);
  } else if (cell < 0 && other < 0) {
    sum -= std::max(cell, other);
  }
}

GridSorter::GridSorter(const Grid& grid)
    : grid_(grid), query_cells_(grid.space_.features(Side::train).numeric_columns()) {}

void GridSorter::start(std::size_t query) {
  for (const auto& entry : grid_.entries(Side::queries, query_)) query_cells_[entry.column] = 0;
  query_ = query;
  for (const auto& entry : grid_.entries(Side::queries, query_))
    grid_.write(entry, query_cells_[entry.column]);
}

void GridSorter::write_key(std::uint32_t row, Integer& key) {
  const Space& space = grid_.space_;
  key = 0;
  if (const std::size_t categories = space.categories().size(); categories > 0)
    key = grid_.per_match_ * (categories - space.mismatches(row, Side::queries, query_));
  for (const auto& entry : grid_.entries(Side::train, row)) {
    const Integer& other = query_cells_[entry.column];
    if (sgn(other) == 0) continue;
    grid_.write(entry, cell_);
    grid_.add_shared(cell_, other, key);
  }
  grid_.measure_.to_whole_key(key, grid_.own_sums_[row], grid_.own_bits_);
}

void GridSorter::sort(std::span<std::uint32_t> rows, std::span<std::uint8_t> tied) {
  keys_.resize(std::max(keys_.size(), rows.size()));
  keyed_.clear();
  for (std::size_t r = 0; r < rows.size(); ++r) {
    if (r % 1024 == 0) stop_if_cancelled();
    write_key(rows[r], keys_[r]);
    keyed_.push_back({&keys_[r], rows[r]});
  }
  const auto by_key = [](const Keyed& a, const Keyed& b) { return *a.key < *b.key; };
  if (!std::is_sorted(keyed_.begin(), keyed_.end(), by_key))
    std::sort(keyed_.begin(), keyed_.end(), by_key);
  for (std::size_t first = 0, end = 0; first < rows.size(); first = end) {
    do {
      rows[end] = keyed_[end].row;
      tied[end] = end == first ? 0 : 1;
    } while (++end < rows.size() && *keyed_[end].key == *keyed_[first].key);
    const auto level = rows.subspan(first, end - first);
    if (!std::is_sorted(level.begin(), level.end())) std::sort(level.begin(), level.end());
  }
}

}  // namespace shapcert::tables
