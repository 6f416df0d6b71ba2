#pragma once

#include "data/tables/columns/numbers.hpp"

/// Columns of dates and times.
namespace shapcert::tables {

/// Whether most of the first training cells are dates or times, in any usual spelling.
bool holds_dates(const Column& column);

/// In seconds since 1970 in UTC, or since midnight. Throws InputError unless every cell is missing
/// or as ISO 8601 writes it, since the other spellings leave the order of day and month open.
Numbers read_dates(const Column& column);

}  // namespace shapcert::tables
