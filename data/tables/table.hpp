#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "data/tables/cell.hpp"
#include "data/tables/columns/typed_column.hpp"
#include "data/tables/csv/records.hpp"

namespace shapcert::tables {

/// What is left empty is found from the text.
struct ReadOptions {
  std::string known_column = {};  ///< A name that the header has, which tells it from a title.
  std::optional<char> separator = {};
  std::optional<char> decimal_mark = {};
  std::optional<bool> header = {};
  bool allows_one_column = false;  ///< Otherwise that is taken for an unknown separator.
};

/// What a frame or an array supplies. Its rows and columns count from 0.
struct TypedColumns {
  std::size_t rows;
  std::vector<TypedColumn> columns = {};
  std::optional<Array> array = {};      ///< In place of `columns`, if all have one type.
  std::vector<std::string> names = {};  ///< Empty if it has none.
  bool is_list = false;                 ///< It has one dimension.
  bool is_frame = false;                ///< For the columns of `array`, as TypedColumn::is_printed.
};

/// A rectangle of cells: CSV as people save it (docs/guide/tables.md), or typed columns.
class Table {
 public:
  /// From the bytes of a file. `name` is for messages. Throws InputError or LimitError.
  Table(std::string name, std::string_view bytes, const ReadOptions& options = {});
  Table(std::string name, TypedColumns given, const ReadOptions& options = {});
  /// The targets for `rows` rows of an array: a table with the known column, or else a list, which
  /// may have a row index. Its column is then the known one, or "target".
  static Table of_targets(const std::string& name, std::string_view bytes, std::size_t rows,
                          const ReadOptions& options);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool has_header() const { return has_header_; }
  /// The names in the header, or without one "1", "2" and so on.
  [[nodiscard]] const std::vector<std::string>& columns() const { return columns_; }
  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] bool is_file() const { return typed_.empty(); }
  [[nodiscard]] bool is_list() const { return is_list_; }
  /// Null in a file.
  [[nodiscard]] const TypedColumn* typed(std::size_t column) const {
    return is_file() ? nullptr : &typed_[column];
  }
  [[nodiscard]] const std::optional<Array>& array() const { return array_; }
  /// As it stands in a file, or would.
  [[nodiscard]] std::string cell(std::size_t row, std::size_t column) const {
    return is_file() ? std::string(stored(row, column)) : typed_[column].text(row);
  }
  /// The same without a copy, but for a binary number its bytes.
  [[nodiscard]] std::string_view stored(std::size_t row, std::size_t column) const {
    return is_file() ? records_.cell(first_row_ + row, positions_[column])
                     : typed_[column].stored(row);
  }
  [[nodiscard]] NumberStyle number_style() const { return style_; }
  /// The lines above the table that were passed over as a title.
  [[nodiscard]] std::size_t title_lines() const {
    return first_row_ - (has_header_ && is_file() ? 1 : 0);
  }

  /// The column of this name, in any letter case. Throws InputError unless there is exactly one.
  [[nodiscard]] std::size_t column(std::string_view name) const;
  /// For messages: the file, the row with its line, and the column.
  [[nodiscard]] std::string place(std::size_t row, std::size_t column) const;

 private:
  explicit Table(std::string name) : name_(std::move(name)) {}
  void read_rows(char separator, bool starts_quoted, const ReadOptions& options);
  void check_quotes() const;
  void check_widths(std::size_t width) const;
  void name_columns(std::size_t width);
  [[nodiscard]] NumberStyle find_number_style(char separator, const ReadOptions& options) const;

  std::string name_;
  Records records_;
  std::vector<TypedColumn> typed_;
  std::optional<Array> array_;
  bool has_header_ = false;
  bool is_list_ = false;
  std::size_t rows_ = 0;
  std::size_t first_row_ = 0;
  std::vector<std::string> columns_;
  std::vector<std::size_t> positions_;  // In the records, which may also have blank columns.
  NumberStyle style_;
};

}  // namespace shapcert::tables
