#include "data/tables/table.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/errors.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "data/tables/csv/file_format.hpp"
#include "data/tables/csv/layout.hpp"
#include "data/tables/row_index.hpp"

namespace shapcert::tables {
namespace {

/// Whether the records are one column, below this name.
bool is_list_of(const Records& records, std::string_view name) {
  constexpr std::size_t most_title_lines = 20;
  for (std::size_t r = 0; r < std::min(records.size(), most_title_lines); ++r) {
    if (records.filled(r) == 1 && name_key(records.cell(r, 0)) == name_key(name))
      return records.filled(records.size() - 1) <= 1;
  }
  return false;
}

std::string listed(const std::vector<std::string>& columns) {
  constexpr std::size_t most = 40;
  std::vector<std::string> names;
  for (std::size_t c = 0; c < std::min(most, columns.size()); ++c) {
    names.push_back(quote(columns[c]));
  }
  return fmt::format("{}{}", fmt::join(names, ", "), columns.size() > most ? ", ..." : "");
}

}  // namespace

Table::Table(std::string name, std::string_view bytes, const ReadOptions& options)
    : name_(std::move(name)) {
  const char separator = at_place(name_, [&] {
    std::string buffer;
    const auto text = text_in(bytes, buffer);
    const char found = options.separator ? *options.separator : find_separator(text);
    records_ = Records(text, found);
    read_rows(found, text.starts_with('"'), options);
    return found;
  });
  style_ = find_number_style(separator, options);
}

Table::Table(std::string name, TypedColumns given, const ReadOptions& options)
    : name_(std::move(name)),
      typed_(std::move(given.columns)),
      array_(std::move(given.array)),
      has_header_(!given.names.empty()),
      is_list_(given.is_list),
      rows_(given.rows),
      columns_(std::move(given.names)) {
  for (std::size_t c = 0; array_ && c < array_->columns; ++c) {
    Array cells = *array_;
    cells.data += static_cast<std::ptrdiff_t>(c) * cells.column_stride;
    cells.columns = 1;
    typed_.push_back({.cells = std::move(cells), .is_printed = given.is_frame});
  }
  if (rows_ == 0 || typed_.empty())
    throw InputError(fmt::format("{} has no {}", name_, rows_ == 0 ? "rows" : "columns"));
  if (rows_ > limits::points) {
    throw LimitError(
        fmt::format("{} is past the limit of {} rows; use a sample", name_, limits::points));
  }
  for (auto& column : columns_) column = std::string(trimmed(column));
  while (columns_.size() < typed_.size())
    columns_.push_back(is_list_ ? name_ : std::to_string(columns_.size()));
  style_ = find_number_style(',', options);
}

void Table::read_rows(char separator, bool starts_quoted, const ReadOptions& options) {
  check_quotes();
  if (records_.size() == 0) throw InputError("the file is empty");
  const Layout layout = find_layout(records_, options);
  has_header_ = layout.has_header;
  first_row_ = layout.first_record + (has_header_ ? 1 : 0);
  rows_ = records_.size() - first_row_;
  if (rows_ == 0) throw InputError("there are no rows below the header");
  // Between bare commas, the cell too many could also be the decimals of a number.
  const bool counted = separator == ',' && !starts_quoted;
  const bool is_short = has_header_ && has_row_names(records_, layout.first_record, counted);
  name_columns(records_.width(layout.first_record) + (is_short ? 1 : 0));
  if (columns_.size() < 2 && !options.allows_one_column) {
    throw InputError(
        "there is only one column; separate the cells with commas, semicolons or tabs, or "
        "name the character with " +
        mention("separator"));
  }
}

void Table::check_quotes() const {
  if (records_.broken_line() != 0) {
    throw InputError(fmt::format(
        "line {}: a quote is misplaced or never closed; put such a cell in quotes, and double "
        "the quotes inside it",
        records_.broken_line()));
  }
}

Table Table::of_targets(const std::string& name, std::string_view bytes, std::size_t rows,
                        const ReadOptions& options) {
  std::string buffer;
  const auto text = at_place(name, [&] { return text_in(bytes, buffer); });
  const char found = options.separator ? *options.separator : find_separator(text);
  const char separator = found == options.decimal_mark ? ';' : found;
  Table table(name);
  table.records_ = at_place(name, [&] { return Records(text, separator, true); });
  const bool named = !options.known_column.empty();
  if (named && !is_list_of(table.records_, options.known_column)) return {name, text, options};
  ReadOptions reading = options;
  if (named) reading.header = true;
  at_place(name, [&] {
    table.check_quotes();
    const auto [first_row, column] = find_targets(table.records_, rows, reading);
    // Lines too many would otherwise pass for a title.
    if (named && name_key(table.records_.cell(first_row - 1, 0)) != name_key(options.known_column))
      throw InputError(fmt::format("there are more targets than the array's {} rows", rows));
    table.first_row_ = first_row;
    table.positions_ = {column};
  });
  table.has_header_ = table.first_row_ > 0;
  table.is_list_ = true;
  table.rows_ = rows;
  table.columns_ = {named ? options.known_column : "target"};
  table.style_ = table.find_number_style(separator, options);
  return table;
}

void Table::check_widths(std::size_t width) const {
  for (std::size_t r = first_row_; r < records_.size(); ++r) {
    std::size_t used = records_.width(r);
    while (used > width && records_.cell(r, used - 1).empty()) --used;
    if (used == width) continue;
    const bool header_is_short = has_header_ && r == first_row_ && used == width + 1;
    throw InputError(fmt::format(
        "row {} (line {}) has {} cell{}, and {} has {}; mend or remove that line, or check {}{}",
        r - first_row_ + 1, records_.line(r), used, used == 1 ? "" : "s",
        has_header_ ? "the header" : "the first row", width, mention("separator"),
        header_is_short ? "; if each row starts with its name, start the header with a separator"
                        : ""));
  }
}

void Table::name_columns(std::size_t width) {
  const std::size_t top = title_lines();
  const std::size_t unnamed = width - records_.width(top);
  const auto name_of = [&](std::size_t c) {
    return c < unnamed ? std::string_view() : records_.cell(top, c - unnamed);
  };
  const auto is_blank = [&](std::size_t c) {
    for (std::size_t r = top + 1; r < records_.size(); ++r) {
      if (c < records_.width(r) && !records_.cell(r, c).empty()) return false;
    }
    return name_of(c).empty();
  };
  while (is_blank(width - 1)) --width;
  check_widths(width);
  for (std::size_t c = 0; c < width; ++c) {
    if (has_header_ && is_blank(c)) continue;
    positions_.push_back(c);
    columns_.push_back(has_header_ ? std::string(name_of(c)) : std::to_string(c + 1));
  }
}

/// Cells that do not fit the style are refused later, so only 1,234 and 1.234 could be misread.
NumberStyle Table::find_number_style(char separator, const ReadOptions& options) const {
  if (options.decimal_mark) return {*options.decimal_mark, true};
  const auto has_comma = [](const TypedColumn& column) {
    return std::ranges::any_of(column.texts,
                               [](auto& text) { return text.find(',') != text.npos; });
  };
  if (separator != ';' && !records_.any_cell_has(',') && std::ranges::none_of(typed_, has_comma))
    return {};
  struct Evidence {
    std::size_t cells = 0;
    bool certain = false;
    std::pair<std::size_t, std::size_t> example;
  };
  Evidence comma;
  Evidence point;
  for (std::size_t row = 0; row < rows(); ++row) {
    for (std::size_t c = 0; c < columns_.size(); ++c) {
      if (!is_file() && typed_[c].is_binary()) {
        point.cells += typed_[c].cells.type.kind == 'f' ? 1 : 0;
        continue;
      }
      const auto text = stored(row, c);
      const auto mark = text.find_first_of(",.");
      if (mark == std::string_view::npos || !read_double(text, {text[mark]})) continue;
      Evidence& evidence = text[mark] == ',' ? comma : point;
      if (evidence.cells++ == 0) evidence.example = {row, c};
      evidence.certain = evidence.certain || !could_be_thousands(text, text[mark]);
    }
  }
  if (comma.cells > point.cells && (comma.certain || separator == ';')) return {','};
  if (separator != ';' || point.cells == 0 || point.certain) return {};
  const auto [row, c] = point.example;
  throw InputError(fmt::format(
      "{}: the point in {} could mark decimals or thousands; name the decimal mark with {} or {}",
      place(row, c), quote(cell(row, c)), mention("decimal", "point"),
      mention("decimal", "comma")));
}

std::size_t Table::column(std::string_view name) const {
  std::vector<std::size_t> found;
  const std::string key = name_key(name);
  for (std::size_t c = 0; c < columns_.size(); ++c) {
    if (name_key(columns_[c]) == key) found.push_back(c);
  }
  const auto differs = [&](std::size_t c) { return columns_[c] != name; };
  if (!std::all_of(found.begin(), found.end(), differs)) std::erase_if(found, differs);
  if (found.size() == 1) return found[0];
  if (!found.empty()) {
    throw InputError(fmt::format("{}: columns {} and {} are both named {}; rename one", name_,
                                 found[0] + 1, found[1] + 1, quote(name)));
  }
  throw InputError(fmt::format(
      "{}: there is no column {}; {}", name_, quote(name),
      has_header_  ? "the header has " + listed(columns_)
      : !is_file() ? "only the columns of a frame have names"
                   : fmt::format("the file has no header, so give a number from 1 to {}, or {}",
                                 columns_.size(), mention("header", "yes"))));
}

std::string Table::place(std::size_t row, std::size_t column) const {
  if (!is_file()) {
    return is_list_      ? fmt::format("{}[{}]", name_, row)
           : has_header_ ? fmt::format("{}[{}][{}]", name_, quote(columns_[column]), row)
                         : fmt::format("{}[{}, {}]", name_, row, column);
  }
  const bool named = has_header_ && !columns_[column].empty();
  return fmt::format("{}: row {} (line {}), column {}", name_, row + 1,
                     records_.line(first_row_ + row),
                     named ? quote(columns_[column]) : std::to_string(column + 1));
}

}  // namespace shapcert::tables
