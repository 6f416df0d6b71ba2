#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace shapcert::tables {

inline constexpr std::size_t cell_limit = 50'000'000;

/// The non-empty records of a CSV text, each with its own number of trimmed cells.
class Records {
 public:
  /// Stops at bad quoting, which broken_line() then reports. In a list, a line of "" is a record.
  Records(std::string_view text, char separator, bool is_list = false);
  Records() = default;

  [[nodiscard]] std::size_t size() const { return lines_.size(); }
  [[nodiscard]] std::size_t width(std::size_t record) const {
    return first_cells_[record + 1] - first_cells_[record];
  }
  [[nodiscard]] std::string_view cell(std::size_t record, std::size_t column) const {
    const std::size_t at = first_cells_[record] + column;
    return {text_.data() + starts_[at], starts_[at + 1] - starts_[at]};
  }
  /// How many cells of a record are not empty.
  [[nodiscard]] std::size_t filled(std::size_t record) const;
  /// The line of the file on which a record starts, from 1.
  [[nodiscard]] std::size_t line(std::size_t record) const { return lines_[record]; }
  /// The line of the record with a misplaced or unclosed quote, or 0.
  [[nodiscard]] std::size_t broken_line() const { return broken_line_; }
  [[nodiscard]] bool any_cell_has(char c) const { return text_.find(c) != std::string::npos; }

 private:
  void add_cell(std::string_view text);
  void end_record(std::size_t line, bool even_if_empty);
  void check_limits() const;

  std::string text_;
  std::vector<std::uint32_t> starts_{0};
  std::vector<std::uint32_t> first_cells_{0};
  std::vector<std::uint32_t> lines_;
  std::size_t broken_line_ = 0;
};

}  // namespace shapcert::tables
