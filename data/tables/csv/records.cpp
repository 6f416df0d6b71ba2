#include "data/tables/csv/records.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/spirit/home/x3.hpp>

#include "base/errors.hpp"
#include "base/limits.hpp"
#include "data/tables/cell.hpp"

namespace shapcert::tables {
namespace {

namespace x3 = boost::spirit::x3;

/// A record of RFC 4180, with any line ending, and with blanks allowed around its cells. `take`
/// gets each cell as it stands, with its quotes.
template <class Take>
auto record_grammar(char separator, const Take& take) {
  const auto blanks = *((x3::lit(' ') | '\t') - separator);
  const auto quoted = '"' >> *(~x3::char_('"') | "\"\"") >> '"';
  const auto plain = *~x3::char_(std::string{'"', '\r', '\n', separator});
  const auto on_cell = [take](auto& context) {
    take(std::string_view(x3::_attr(context).begin(), x3::_attr(context).end()));
  };
  const auto cell = blanks >> x3::raw[quoted | plain][on_cell] >> blanks;
  return cell % separator >> (x3::eol | x3::eoi);
}

/// `buffer` holds the result, if that is no part of `cell`.
std::string_view unquoted(std::string_view cell, std::string& buffer) {
  if (!cell.starts_with('"')) return cell;
  buffer.clear();
  for (std::size_t at = 1; at + 1 < cell.size(); at += cell[at] == '"' ? 2 : 1) buffer += cell[at];
  return buffer;
}

}  // namespace

Records::Records(std::string_view text, char separator, bool is_list) {
  if (text.size() > limits::file_bytes) {
    throw LimitError("the table is past the limit of 256 MiB; use a sample");
  }
  text_.reserve(text.size());
  std::string buffer;
  std::size_t next_line = 1;
  const auto record = record_grammar(separator, [&](std::string_view cell) {
    if (cell.starts_with('"')) next_line += std::ranges::count(cell, '\n');
    add_cell(trimmed(unquoted(cell, buffer)));
  });
  const char* const end = text.data() + text.size();
  for (const char* at = text.data(); at != end;) {
    const char* const start = at;
    const std::size_t line = next_line++;
    if (!x3::parse(at, end, record)) {
      broken_line_ = line;
      return;
    }
    const bool has_one_cell = starts_.size() == first_cells_.back() + 2;
    end_record(line, is_list && has_one_cell && trimmed({start, at}) == "\"\"");
  }
}

void Records::add_cell(std::string_view text) {
  text_ += text;
  starts_.push_back(text_.size());
  check_limits();
}

void Records::end_record(std::size_t line, bool even_if_empty) {
  const std::size_t first = first_cells_.back();
  if (text_.size() == starts_[first] && !even_if_empty) return starts_.resize(first + 1);
  first_cells_.push_back(starts_.size() - 1);
  lines_.push_back(line);
  check_limits();
}

void Records::check_limits() const {
  if (starts_.size() <= cell_limit && size() <= limits::points) return;
  throw LimitError(fmt::format("the table is past the limit of {} rows or {} cells; use a sample",
                               limits::points, cell_limit));
}

std::size_t Records::filled(std::size_t record) const {
  std::size_t count = 0;
  for (std::size_t c = 0; c < width(record); ++c) count += cell(record, c).empty() ? 0 : 1;
  return count;
}

}  // namespace shapcert::tables
