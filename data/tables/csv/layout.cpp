#include "data/tables/csv/layout.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace shapcert::tables {
namespace {

constexpr std::size_t sample_bytes = std::size_t{1} << 18U;
constexpr std::size_t sample_records = 200;

std::size_t sample_size(const Records& records) { return std::min(records.size(), sample_records); }

/// The commonest width above 1 among the first records, after how many have it.
std::pair<std::size_t, std::size_t> usual_width(const Records& records) {
  std::map<std::size_t, std::size_t> counts;
  std::pair<std::size_t, std::size_t> best{0, 1};
  for (std::size_t r = 0; r < sample_size(records); ++r) {
    const std::size_t width = records.width(r);
    if (width > 1) best = std::max(best, {++counts[width], width});
  }
  return best;
}

bool is_word(std::string_view cell) { return !is_missing_number(cell) && !resembles_number(cell); }

template <class Test>
bool any_cell(const Records& records, std::size_t record, const Test& test) {
  for (std::size_t c = 0; c < records.width(record); ++c) {
    if (test(records.cell(record, c))) return true;
  }
  return false;
}

/// A title has words, and fewer cells than the table, unless a spreadsheet padded it.
bool is_title(const Records& records, std::size_t record, std::size_t width) {
  if (record + 1 == records.size() || !any_cell(records, record, is_word)) return false;
  return records.width(record) < width || records.cell(record, 0).starts_with('#') ||
         (records.filled(record) == 1 && !records.cell(record, 0).empty());
}

/// The first record that has this name in it, and is not a shorter title of the next that does.
std::optional<std::size_t> record_with(const Records& records, std::string_view name,
                                       std::size_t width) {
  const std::string key = name_key(name);
  std::optional<std::size_t> found;
  for (std::size_t r = 0; r < sample_size(records); ++r) {
    const bool has_name = any_cell(records, r, [&](auto cell) { return name_key(cell) == key; });
    if (has_name && (!found || records.filled(r) > records.filled(*found))) found = r;
    // No header comes after a full record with a number in it.
    const bool is_data = records.filled(r) >= width && any_cell(records, r, resembles_number);
    if ((found && !is_title(records, *found, width)) || (is_data && width > 2)) break;
  }
  return found;
}

/// 0, 1, 2, ..., which is how pandas names the columns of an array.
bool counts_columns(const Records& records, std::size_t record) {
  for (std::size_t c = 0; c < records.width(record); ++c) {
    if (records.cell(record, c) != std::to_string(c)) return false;
  }
  return records.width(record) > 1;
}

/// Words above numbers speak for a header. Numbers above numbers, and words that recur, for a row.
bool is_header(const Records& records, std::size_t first) {
  std::size_t for_header = 0;
  std::size_t for_row = 0;
  for (std::size_t c = 0; c < records.width(first); ++c) {
    const auto top = records.cell(first, c);
    long lead = 0;  // Of numbers over words.
    bool recurs = false;
    for (std::size_t r = first + 1; r < sample_size(records) && c < records.width(r); ++r) {
      const auto below = records.cell(r, c);
      if (!is_missing_number(below)) lead += is_word(below) ? -1 : 1;
      recurs = recurs || (!top.empty() && below == top);
    }
    for_header += is_word(top) && lead > 0 ? 1 : 0;
    for_row += recurs || resembles_number(top) ? 1 : 0;
  }
  if (for_header + for_row > 0 && !counts_columns(records, first)) return for_header >= for_row;
  throw InputError(
      fmt::format("line {} could be a header or the first row; say which with {} or {}",
                  records.line(first), mention("header", "yes"), mention("header", "no")));
}

/// Whether a list that seems to have no header may have one, and lack a target instead.
bool starts_with_a_name(const Records& records, std::size_t column) {
  std::map<std::string_view, std::size_t> counts;
  for (std::size_t r = 0; r < records.size(); ++r) ++counts[records.cell(r, column)];
  const auto top = records.cell(0, column);
  if (!is_word(top) || counts[top] > 1 || records.size() == 1) return false;
  counts.erase(top);
  const auto none_below = [&](const auto& test) {
    return std::none_of(counts.begin(), counts.end(), test);
  };
  const bool has_empty_lines = records.line(records.size() - 1) - records.line(0) >= records.size();
  return has_empty_lines || none_below([](const auto& entry) { return is_word(entry.first); }) ||
         (records.size() >= 20 && none_below([](const auto& entry) { return entry.second == 1; }));
}

}  // namespace

char find_separator(std::string_view text) {
  const auto sample = text.substr(0, text.find_first_of("\r\n", sample_bytes));
  char best = ',';
  std::size_t most = 0;
  for (const char separator : {'\t', ';', ',', '|'}) {
    const std::size_t count = usual_width(Records(sample, separator)).first;
    if (count > most) best = separator;
    most = std::max(most, count);
  }
  // R's write.table puts a space between quoted names.
  const auto first_line = sample.substr(0, sample.find_first_of("\r\n"));
  if (most == 0 && first_line.find("\" \"") != std::string_view::npos) return ' ';
  return best;
}

Layout find_layout(const Records& records, const ReadOptions& options) {
  const std::size_t width = usual_width(records).second;
  const bool named = is_word(options.known_column) && options.header.value_or(true);
  if (named) {
    if (const auto header = record_with(records, options.known_column, width)) {
      return {*header, true};
    }
  }
  std::size_t first = 0;
  while (is_title(records, first, width)) ++first;
  const bool has_header = options.header ? *options.header : is_header(records, first);
  // Without a header below it, a short line that holds a number may be a damaged row.
  for (std::size_t r = 0; r < first && !has_header; ++r) {
    if (records.filled(r) > 1 && any_cell(records, r, resembles_number)) return {r, false};
  }
  return {first, has_header};
}

std::pair<std::size_t, std::size_t> find_targets(const Records& records, std::size_t rows,
                                                 const ReadOptions& options) {
  const auto miscounted = [&] {
    return InputError(fmt::format("there are {} lines that are not empty, for an array of {} rows",
                                  records.size(), rows));
  };
  if (records.size() < rows || (options.header == false && records.size() > rows) ||
      (options.header == true && records.size() == rows))
    throw miscounted();
  const std::size_t first = records.size() - rows;
  // pandas and R leave the name of a row index empty.
  const bool indexed = first > 0 && records.width(first - 1) == 2 &&
                       records.cell(first - 1, 0).empty() && records.filled(first) == 2;
  std::size_t column = indexed ? 1 : 0;
  while (records.cell(first, column).empty() && column + 1 < records.width(first)) ++column;
  std::set<std::string_view> below;
  for (std::size_t r = first; r < records.size(); ++r) {
    if (column >= records.width(r) || records.filled(r) > (indexed ? 2 : 1) ||
        (!indexed && records.filled(r) > 0 && records.cell(r, column).empty())) {
      throw InputError(
          fmt::format("line {} does not hold one target alone; name the targets' column with {}, "
                      "or for decimal commas give {}",
                      records.line(r), mention("target"), mention("decimal", "comma")));
    }
    if (r < first + sample_records || records.filled(r) == 0) below.insert(records.cell(r, column));
  }
  if (first == 0 && !options.header && starts_with_a_name(records, column)) {
    throw InputError(
        fmt::format("line {} looks like a header, but then a target is missing; write NA for one "
                    "that is, or use {}",
                    records.line(0), mention("header", "no")));
  }
  // What stands above the targets must look like no target, or the counts differ.
  for (std::size_t r = 0; r < first && !options.header; ++r) {
    const bool is_name =
        any_cell(records, r, [&](auto cell) { return is_word(cell) && !below.contains(cell); });
    // pandas writes a gap as "", and 0 above a series that has no name.
    const bool is_of_pandas = indexed || (below.contains("") && records.cell(r, 0) == "0");
    if (!is_name && !(is_of_pandas && r + 1 == first)) throw miscounted();
  }
  return {first, column};
}

}  // namespace shapcert::tables
