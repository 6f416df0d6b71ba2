#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/number.hpp"
#include "data/cell_number.hpp"

/// What the text of one cell means.
namespace shapcert::tables {

struct NumberStyle {
  char decimal_mark = '.';
  bool grouped = false;    ///< Whether the other mark may set off thousands.
  bool fractions = false;  ///< Whether 1/3 is a number.
};

/// Without the spaces around it, no-break spaces included.
std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);
/// What two spellings of a column's name share: "Fixed Acidity" is "fixed_acidity".
std::string name_key(std::string_view name);

/// Empty, or a usual mark for no value: NA, n/a, NaN, NULL, #N/A.
bool is_missing_label(std::string_view cell);
/// Those, and the marks that could name a class but are never a number: ?, -, None.
bool is_missing_number(std::string_view cell);

/// The nearest double; infinite for "inf" and outside the range of doubles. Empty for other text.
std::optional<double> read_double(std::string_view cell, NumberStyle style);
/// The exact number, for a cell that read_double accepts.
Rational read_exact(std::string_view cell, NumberStyle style);
/// The same for a column of features, which lists it if it has more than 19 digits.
CellNumber read_written(std::string_view cell, NumberStyle style, Written& column);
/// Whether the cell is a number in some format, such as 12%, $1,200.50 or (3).
bool resembles_number(std::string_view cell);
/// Whether the cell reads as whole thousands set off by `mark`, as 1,234 does.
bool could_be_thousands(std::string_view cell, char mark);

/// A user's text as a CSV cell that a spreadsheet will not run as a formula.
std::string spreadsheet_cell(std::string_view text);

}  // namespace shapcert::tables
