#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "data/tables/cell.hpp"
#include "data/tables/records.hpp"

namespace shapcert::tables {

/// What is left empty is found from the text.
struct ReadOptions {
  std::string known_column = {};  ///< A name that the header has, which tells it from a title.
  std::optional<char> separator = {};
  std::optional<char> decimal_mark = {};
  std::optional<bool> header = {};
};

/// A rectangle of text cells, read from CSV as people save it (docs/guide/tables.md).
class Table {
 public:
  /// `name` is for messages. Throws InputError or LimitError.
  Table(const std::string& name, std::string_view text, const ReadOptions& options = {});
  /// A table of one column, called "target", for `rows` rows of an array. It is the last column of
  /// a file that has no other but a row index.
  static Table of_targets(const std::string& name, std::string_view text, std::size_t rows,
                          const ReadOptions& options);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool has_header() const { return has_header_; }
  /// The names in the header, or without one "1", "2" and so on.
  [[nodiscard]] const std::vector<std::string>& columns() const { return columns_; }
  [[nodiscard]] std::size_t rows() const { return records_.size() - first_row_; }
  [[nodiscard]] std::string_view cell(std::size_t row, std::size_t column) const {
    return records_.cell(first_row_ + row, positions_[column]);
  }
  [[nodiscard]] NumberStyle number_style() const { return style_; }
  /// The lines above the table that were passed over as a title.
  [[nodiscard]] std::size_t title_lines() const { return first_row_ - (has_header_ ? 1 : 0); }

  /// The column of this name, in any letter case. Throws InputError unless there is exactly one.
  [[nodiscard]] std::size_t column(std::string_view name) const;
  /// For messages: the file, the row with its line, and the column.
  [[nodiscard]] std::string place(std::size_t row, std::size_t column) const;

 private:
  Table(std::string name, std::string_view text, const ReadOptions& options, char separator);
  Table(std::string name, Records records) : name_(std::move(name)), records_(std::move(records)) {}
  void check_quotes() const;
  void check_widths(std::size_t width) const;
  void name_columns(std::size_t width);
  [[nodiscard]] NumberStyle find_number_style(char separator) const;

  std::string name_;
  Records records_;
  bool has_header_ = false;
  std::size_t first_row_ = 0;
  std::vector<std::string> columns_;
  std::vector<std::size_t> positions_;  // In the records, which may also have blank columns.
  NumberStyle style_;
};

}  // namespace shapcert::tables
