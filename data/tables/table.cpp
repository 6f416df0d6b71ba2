#include "data/tables/table.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "data/tables/layout.hpp"
#include "data/tables/row_index.hpp"

namespace shapcert::tables {
namespace {

std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return text.starts_with(mark) ? text.substr(mark.size()) : text;
}

char separator_of(const std::string& name, std::string_view text, const ReadOptions& options) {
  if (text.find('\0') != std::string_view::npos) {
    throw InputError(name + ": this is not UTF-8 text; save the table as \"CSV UTF-8\"");
  }
  return options.separator ? *options.separator : find_separator(without_byte_order_mark(text));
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

Table::Table(const std::string& name, std::string_view text, const ReadOptions& options)
    : Table(name, without_byte_order_mark(text), options, separator_of(name, text, options)) {}

Table::Table(std::string name, std::string_view text, const ReadOptions& options, char separator)
    : name_(std::move(name)), records_(at_place(name_, [&] { return Records(text, separator); })) {
  at_place(name_, [&] {
    check_quotes();
    if (records_.size() == 0) throw InputError("the file is empty");
    const Layout layout = find_layout(records_, options);
    has_header_ = layout.has_header;
    first_row_ = layout.first_record + (has_header_ ? 1 : 0);
    if (rows() == 0) throw InputError("there are no rows below the header");
    // Between bare commas, the cell too many could also be the decimals of a number.
    const bool counted = separator == ',' && !text.starts_with('"');
    const bool is_short = has_header_ && has_row_names(records_, layout.first_record, counted);
    name_columns(records_.width(layout.first_record) + (is_short ? 1 : 0));
    if (columns_.size() < 2) {
      throw InputError(
          "there is only one column; separate the cells with commas, semicolons or tabs, or "
          "name the character with " +
          mention("separator"));
    }
  });
  style_ = options.decimal_mark ? NumberStyle{*options.decimal_mark, true}
                                : find_number_style(separator);
}

void Table::check_quotes() const {
  if (records_.broken_line() != 0) {
    throw InputError(fmt::format(
        "line {}: a quote is misplaced or never closed; put such a cell in quotes, and double "
        "the quotes inside it",
        records_.broken_line()));
  }
}

Table Table::of_targets(const std::string& name, std::string_view text, std::size_t rows,
                        const ReadOptions& options) {
  const char found = separator_of(name, text, options);
  const char separator = found == options.decimal_mark ? ';' : found;
  Table table(name,
              at_place(name, [&] { return Records(without_byte_order_mark(text), separator); }));
  at_place(name, [&] {
    table.check_quotes();
    const auto [first_row, column] = find_targets(table.records_, rows, options);
    table.first_row_ = first_row;
    table.positions_ = {column};
  });
  table.has_header_ = table.first_row_ > 0;
  table.columns_ = {"target"};
  table.style_ = options.decimal_mark ? NumberStyle{*options.decimal_mark, true}
                                      : table.find_number_style(separator);
  return table;
}

void Table::check_widths(std::size_t width) const {
  for (std::size_t r = first_row_; r < records_.size(); ++r) {
    std::size_t used = records_.width(r);
    while (used > width && records_.cell(r, used - 1).empty()) --used;
    if (used == width) continue;
    const bool header_is_short = has_header_ && r == first_row_ && used == width + 1;
    throw InputError(fmt::format(
        "row {} (line {}) has {} cells, and {} has {}; mend or remove that line, or check {}{}",
        r - first_row_ + 1, records_.line(r), used, has_header_ ? "the header" : "the first row",
        width, mention("separator"),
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
NumberStyle Table::find_number_style(char separator) const {
  if (separator != ';' && !records_.any_cell_has(',')) return {};
  struct Evidence {
    std::size_t cells = 0;
    bool certain = false;
    std::pair<std::size_t, std::size_t> example;
  };
  Evidence comma;
  Evidence point;
  for (std::size_t row = 0; row < rows(); ++row) {
    for (std::size_t c = 0; c < columns_.size(); ++c) {
      const auto text = cell(row, c);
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
      has_header_ ? "the header has " + listed(columns_)
                  : fmt::format("the file has no header, so give a number from 1 to {}, or {}",
                                columns_.size(), mention("header", "yes"))));
}

std::string Table::place(std::size_t row, std::size_t column) const {
  const bool named = has_header_ && !columns_[column].empty();
  return fmt::format("{}: row {} (line {}), column {}", name_, row + 1,
                     records_.line(first_row_ + row),
                     named ? quote(columns_[column]) : std::to_string(column + 1));
}

}  // namespace shapcert::tables
