#include "data/tables/columns/numbers.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace shapcert::tables {
namespace {

[[noreturn]] void reject_cell(const Column& column, std::size_t at) {
  const auto cell = column.cell(at);
  if (read_double(cell, column.style(at))) {
    throw InputError(fmt::format("{}: {} is outside the range of a double; mend or empty the cell",
                                 column.place(at), quote(cell)));
  }
  const bool other_marks = read_double(cell, {'.', true}) || read_double(cell, {',', true});
  throw InputError(fmt::format(
      "{}: {} is not a plain number, in a column of numbers; {}, or use {} if the column "
      "holds categories",
      column.place(at), quote(cell),
      other_marks ? fmt::format("name the decimal mark with {} or {}", mention("decimal", "point"),
                                mention("decimal", "comma"))
                  : "mend or empty the cell",
      mention("text", quote(column.name()))));
}

/// For a cell below 2^53.
bool is_double(CellNumber cell) {
  for (; cell.exponent < 0 && cell.digits % 5 == 0; ++cell.exponent) cell.digits /= 5;
  return cell.form != CellNumber::Form::listed && cell.exponent >= 0 && cell.digits < (1ULL << 53U);
}

bool is_usual_float(const Array::Type& type) {
  return type.kind == 'f' && (type.bytes == 4 || type.bytes == 8);
}

/// The shortest decimal of a finite float, and the double that is nearest to it.
std::pair<CellNumber, double> shortest_digits(double x, bool single) {
  if (x == 0) return {{}, x};
  if (std::abs(x) < (single ? 1e3 : 1e9)) {  // Most decimals have few places.
    const double scale = single ? 1e3 : 1e6;
    CellNumber cell{static_cast<std::uint64_t>(std::lrint(std::abs(x) * scale)), single ? -3 : -6,
                    x < 0, CellNumber::Form::decimal};
    const double nearest = std::copysign(static_cast<double>(cell.digits) / scale, x);
    if ((single ? static_cast<float>(nearest) : nearest) == x) {
      for (; cell.digits % 10 == 0; cell.digits /= 10) ++cell.exponent;
      return {cell, nearest};
    }
  }
  std::array<char, 32> text{};
  const auto print = [&](auto number) {
    return std::to_chars(text.data(), text.data() + text.size(), number,
                         std::chars_format::scientific)
        .ptr;
  };
  const std::string_view digits(text.data(), single ? print(static_cast<float>(x)) : print(x));
  Written unused;
  return {read_written(digits, {}, unused), single ? read_double(digits, {}).value_or(x) : x};
}

/// Whether a binary cell that rounds to this double stands for just that.
bool is_as_rounded(const TypedColumn& column, double x, bool decimal) {
  const auto& type = column.cells.type;
  if (type.kind != 'f') return std::abs(x) < 0x1p53;
  if (!decimal || !is_usual_float(type)) return type.fits_double();
  return std::abs(x) < (type.bytes == 4 ? 0x1p24 : 0x1p53) &&
         x == static_cast<double>(static_cast<std::int64_t>(x));
}

/// A decimal in single precision also moves `rounded`.
CellNumber digits_at(const Column& column, std::size_t at, bool decimal, double& rounded,
                     Written& written) {
  const auto* binary = column.binary(at);
  if (binary == nullptr) return read_written(column.stored(at), column.style(at), written);
  const auto& type = binary->cells.type;
  if (type.kind != 'f') return read_written(column.cell(at), {}, written);
  if (!decimal || !is_usual_float(type)) return CellNumber::of(binary->number(column.row(at)));
  const auto [cell, nearest] = shortest_digits(rounded, type.bytes == 4);
  rounded = nearest;
  return cell;
}

}  // namespace

void Numbers::forget_needless_digits() {
  for (std::size_t at = 0; at < written.cells.size(); ++at) {
    if (std::abs(rounded[at]) >= 0x1p53 || !is_double(written.cells[at])) return;
  }
  written = {};
}

std::optional<std::vector<double>> read_doubles(const Column& column, bool exact) {
  std::vector<double> numbers(column.size(), std::numeric_limits<double>::quiet_NaN());
  std::optional<std::size_t> first_bad;
  long lead = 0;  // Of numbers over words, in the training rows.
  for (std::size_t at = 0; at < numbers.size(); ++at) {
    if (const auto* binary = column.binary(at)) {
      const double x = numbers[at] = binary->number<double>(column.row(at));
      const bool underflows =
          x == 0 && binary->cells.type.bytes > sizeof(x) && binary->number(column.row(at)) != 0;
      if (!first_bad && (std::isinf(x) || underflows)) first_bad = at;
      continue;
    }
    const auto cell = column.stored(at);
    const auto number = read_double(cell, column.style(at));
    if (!number && is_missing_number(cell)) continue;
    if (at < column.training_rows()) lead += number || resembles_number(cell) ? 1 : -1;
    if (number && (std::isfinite(*number) || (exact && resembles_number(cell)))) {
      numbers[at] = *number;
    } else if (!first_bad) {
      first_bad = at;
    }
    // The rest cannot make it a column of numbers.
    if (lead < 0 && at + static_cast<std::size_t>(-lead) >= column.training_rows()) break;
  }
  if (lead < 0) return std::nullopt;
  if (first_bad) reject_cell(column, *first_bad);
  return numbers;
}

bool has_short_floats(const Column& column, bool or_printed) {
  return std::ranges::all_of(column.parts(), [&](const Column::Part& part) {
    const auto* typed = part.table->typed(part.column);
    if (typed == nullptr || !typed->is_binary() || typed->cells.type.kind != 'f') return true;
    if (!is_usual_float(typed->cells.type)) return false;
    const bool single = typed->cells.type.bytes == 4;
    const std::uint64_t bound = single ? 1'000'000 : 1'000'000'000'000'000;
    for (std::size_t row = 0; row < part.table->rows() && !(or_printed && typed->is_printed);
         ++row) {
      const auto x = typed->number<double>(row);
      if (std::isfinite(x) && shortest_digits(x, single).first.digits >= bound) return false;
    }
    return true;
  });
}

Numbers with_digits(const Column& column, std::vector<double> doubles, bool decimal, bool always) {
  Numbers numbers{std::move(doubles)};
  auto& [rounded, written] = numbers;
  std::size_t plain = 0;
  while (
      plain < rounded.size() && column.binary(plain) != nullptr &&
      (std::isnan(rounded[plain]) || is_as_rounded(*column.binary(plain), rounded[plain], decimal)))
    ++plain;
  if (plain == rounded.size() && !always) return numbers;
  written.cells.resize(rounded.size());
  for (std::size_t at = 0; at < rounded.size(); ++at) {
    if (std::isnan(rounded[at])) continue;
    try {
      written.cells[at] = digits_at(column, at, decimal, rounded[at], written);
    } catch (const LimitError& error) {
      throw LimitError(column.place(at) + ": " + error.text());
    }
  }
  if (!always) numbers.forget_needless_digits();
  return numbers;
}

Values exact_numbers(const Column& column, const std::vector<std::size_t>& cells, bool decimal) {
  // They are kept, so an exponent in each of them must not fill the memory.
  constexpr std::size_t most_bits = 4096;
  Values numbers;
  numbers.reserve(cells.size());
  for (const auto at : cells) {
    if (const auto* binary = column.binary(at)) {
      auto x = binary->number<double>(column.row(at));
      if (is_as_rounded(*binary, x, decimal)) {
        numbers.emplace_back(x);
      } else {
        Written written;
        const CellNumber cell = digits_at(column, at, decimal, x, written);
        numbers.push_back(written.value_of(cell));
      }
      continue;
    }
    numbers.push_back(read_exact(column.stored(at), column.style(at)));
    if (bit_size(numbers.back()) > most_bits) {
      throw LimitError(
          fmt::format("{}: the number is past the limit of {} bits; round or rescale it",
                      column.place(at), most_bits));
    }
  }
  return numbers;
}

}  // namespace shapcert::tables
