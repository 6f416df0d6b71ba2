#include "data/tables/csv/records.hpp"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <exception>

#include "base/errors.hpp"
#include "base/limits.hpp"
#include "data/tables/cell.hpp"

namespace shapcert::tables {

class Records::Parser {
 public:
  Parser(Records& records, char separator, bool is_list) : records_(records), is_list_(is_list) {
    csv_init(&parser_, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    csv_set_delim(&parser_, separator);
    csv_set_blk_size(&parser_, piece_bytes);
  }
  ~Parser() { csv_free(&parser_); }
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;

  void parse(std::string_view text) {
    for (std::size_t at = 0; at < text.size() && csv_error(&parser_) == 0; at += piece_bytes) {
      const auto piece = text.substr(at, piece_bytes);
      csv_parse(&parser_, piece.data(), piece.size(), on_cell, on_record, this);
      check_progress();
    }
    if (csv_error(&parser_) != 0 || csv_fini(&parser_, on_cell, on_record, this) != 0) {
      records_.broken_line_ = line_;
    }
    check_progress();
  }

 private:
  static constexpr std::size_t piece_bytes = std::size_t{1} << 16U;

  void check_progress() {
    if (failure_) std::rethrow_exception(failure_);
    if (csv_error(&parser_) == CSV_ENOMEM) throw std::bad_alloc();
    if (records_.starts_.size() > cell_limit || records_.size() > limits::points) {
      throw LimitError(
          fmt::format("the table is past the limit of {} rows or {} cells; use a sample",
                      limits::points, cell_limit));
    }
  }

  /// No exception may pass through libcsv.
  template <class Action>
  static void call(void* self, const Action& action) {
    auto& parser = *static_cast<Parser*>(self);
    try {
      if (!parser.failure_) action(parser);
    } catch (...) {
      parser.failure_ = std::current_exception();
    }
  }
  static void on_cell(void* text, std::size_t size, void* self) {
    call(self, [&](Parser& parser) { parser.add_cell({static_cast<const char*>(text), size}); });
  }
  static void on_record(int ending, void* self) {
    call(self, [&](Parser& parser) { parser.end_record(ending); });
  }

  void add_cell(std::string_view text) {
    records_.text_ += trimmed(text);
    is_quoted_ = text.empty();  // An empty line has no cell.
    records_.starts_.push_back(records_.text_.size());
    after_return_ = false;
  }

  void end_record(int ending) {
    auto& starts = records_.starts_;
    const std::size_t first = records_.first_cells_.back();
    const auto content = std::string_view(records_.text_).substr(starts[first]);
    if (content.empty() && !(is_list_ && is_quoted_ && starts.size() == first + 2)) {
      starts.resize(first + 1);
    } else {
      records_.first_cells_.push_back(starts.size() - 1);
      records_.lines_.push_back(line_);
    }
    if (content.find('\n') != std::string_view::npos) {
      line_ += std::count(content.begin(), content.end(), '\n');
    }
    if (ending != '\n' || !after_return_) ++line_;
    after_return_ = ending == '\r';
  }

  Records& records_;
  bool is_list_;
  csv_parser parser_{};
  std::exception_ptr failure_;
  std::size_t line_ = 1;
  bool after_return_ = false;
  bool is_quoted_ = false;
};

Records::Records(std::string_view text, char separator, bool is_list) {
  if (text.size() > limits::file_bytes) {
    throw LimitError("the table is past the limit of 256 MiB; use a sample");
  }
  text_.reserve(text.size());
  Parser(*this, separator, is_list).parse(text);
}

std::size_t Records::filled(std::size_t record) const {
  std::size_t count = 0;
  for (std::size_t c = 0; c < width(record); ++c) count += cell(record, c).empty() ? 0 : 1;
  return count;
}

}  // namespace shapcert::tables
