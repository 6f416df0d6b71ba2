#pragma once

#include "data/tables/table.hpp"

/// Where the table is in a file.
namespace shapcert::tables {

/// The separator that cuts the most of the first records into equally many cells.
char find_separator(std::string_view text);

struct Layout {
  std::size_t first_record;  ///< The header or the first row. What comes before is a title.
  bool has_header;
};

/// For at least one record. Throws InputError if the first one could be a header or a row.
Layout find_layout(const Records& records, const ReadOptions& options);

/// The first record and the column of a list of `rows` targets. Throws InputError for any other
/// count.
std::pair<std::size_t, std::size_t> find_targets(const Records& records, std::size_t rows,
                                                 const ReadOptions& options);

}  // namespace shapcert::tables
