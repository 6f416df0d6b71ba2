#include "data/tables/row_index.hpp"

#include <algorithm>
#include <unordered_set>

namespace shapcert::tables {
namespace {

using Cells = std::vector<std::string>;

Cells cells_of(const Table& table, std::size_t column) {
  Cells cells(table.rows());
  for (std::size_t row = 0; row < cells.size(); ++row) cells[row] = table.cell(row, column);
  return cells;
}

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// Most columns soon repeat a cell, and need not be spelled out then.
bool all_differ(const Table& table, std::size_t column) {
  std::unordered_set<std::string_view> seen;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (!seen.insert(table.stored(row, column)).second) return false;
  }
  return true;
}

bool all_differ(const Cells& cells) {
  std::unordered_set<std::string_view> seen;
  return std::ranges::all_of(cells, [&](const auto& cell) { return seen.insert(cell).second; });
}

bool counts_from_one(const Cells& cells) {
  std::size_t count = 0;
  return std::ranges::all_of(cells,
                             [&](const auto& cell) { return cell == std::to_string(++count); });
}

/// 0, 1, 2, 0, 1: the indices of several frames, one after another.
bool counts_in_runs(const Cells& cells) {
  std::size_t count = 0;
  const auto continues = [&](std::string_view cell) {
    if (cell == "0" && count > 1) count = 0;
    return cell == std::to_string(count++);
  };
  return std::ranges::all_of(cells, continues);
}

bool is_numbered(std::string_view name, std::string_view stem) {
  return name.starts_with(stem) && is_digits(name.substr(stem.size()));
}

/// What pandas, readr and Arrow call an index that they have read back, wherever it then moves.
bool is_name_of_a_saved_index(const std::string& name) {
  const std::string key = name_key(name);
  return key.starts_with("unnamed:0") || key == "...1" || is_numbered(key, "indexlevel");
}

bool is_no_name(const std::string& name) {
  return name.empty() || is_numbered(name_key(name), "unnamed:") || is_numbered(name, "...");
}

bool is_named_like_an_id(const std::string& name) {
  const std::string lower = lower_case(name);
  const auto last_word = lower.substr(lower.find_last_of(" _-.") + 1);
  return last_word == "id" || name.ends_with("Id") || lower == "index" || lower == "idx" ||
         lower == "row" || lower == "uuid" || lower == "#" || lower == "level_0";
}

/// R's read.csv calls a column without a name X, and so do people a coordinate.
IndexLikeness likeness_of_x(const Table& table, std::size_t column) {
  const Cells cells = cells_of(table, column);
  const bool has_other_features = table.columns().size() > column + 2;
  if (!has_other_features) return IndexLikeness::none;
  if (counts_from_one(cells) || (column > 0 && cells == cells_of(table, column - 1))) {
    return IndexLikeness::index;
  }
  return std::ranges::all_of(cells, is_digits) && all_differ(cells) ? IndexLikeness::possible
                                                                    : IndexLikeness::none;
}

IndexLikeness likeness_of(const Table& table, std::size_t column, bool leads) {
  const std::string& name = table.columns()[column];
  if (is_name_of_a_saved_index(name) || (leads && is_no_name(name))) return IndexLikeness::index;
  if (is_no_name(name)) {
    const Cells cells = cells_of(table, column);
    const bool counts = cells.size() > 1 && (counts_in_runs(cells) || counts_from_one(cells));
    return counts ? IndexLikeness::index : IndexLikeness::possible;
  }
  if (leads && (name == "X" || is_numbered(name, "X."))) return likeness_of_x(table, column);
  if (!is_named_like_an_id(name)) return IndexLikeness::none;
  const bool was_reset = name == "index" || name == "level_0";
  return all_differ(table, column) || (was_reset && counts_in_runs(cells_of(table, column)))
             ? IndexLikeness::id
             : IndexLikeness::none;
}

}  // namespace

std::vector<IndexLikeness> index_likeness(const Table& table) {
  std::vector<IndexLikeness> found;
  bool leads = true;
  for (std::size_t column = 0; column < table.columns().size(); ++column) {
    found.push_back(likeness_of(table, column, leads));
    leads = leads && found.back() != IndexLikeness::none;
  }
  return found;
}

bool has_row_names(const Records& records, std::size_t header, bool counted) {
  const std::size_t width = records.width(header);
  std::size_t named = width;  // Without the empty cells after trailing separators.
  while (records.cell(header, named - 1).empty()) --named;
  Cells names;
  bool fills_the_last = false;
  for (std::size_t r = header + 1; r < records.size(); ++r) {
    if (records.width(r) != width + 1) return false;
    fills_the_last = fills_the_last || !records.cell(r, named).empty();
    names.emplace_back(records.cell(r, 0));
  }
  if (!fills_the_last) return false;
  if (counted) return counts_from_one(names);
  // R names a repeated row 7 "7.1", so only a majority of fractions speaks for measurements.
  const auto is_fraction = [](const auto& cell) {
    return !is_digits(cell) && resembles_number(cell);
  };
  return all_differ(names) && 2 * std::ranges::count_if(names, is_fraction) <= std::ssize(names);
}

}  // namespace shapcert::tables
