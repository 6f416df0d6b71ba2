#include "valuation/verify/claimed.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>

#include "algorithms/sampling/sampling.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "data/arrays/npy.hpp"

namespace shapcert::valuation {
namespace {

/// One list of a source, in the source's order.
struct Entries {
  std::function<Rational(std::size_t)> number;
  std::function<std::string(std::size_t)> place;
};

struct Listing {
  std::string name;  ///< What its messages start with.
  std::size_t count;
  Entries values;
  std::optional<Entries> errors = {};
  std::optional<Entries> rows = {};
};

/// The training row of an entry, by its number in the file.
std::size_t row_named(const Entries& rows, std::size_t entry, const tables::Samples& train) {
  const Rational row = rows.number(entry);
  const auto refusal = [&](std::string_view why) {
    return InputError(fmt::format("{}: row {} {}", rows.place(entry), row, why));
  };
  const auto& kept = train.file_rows;
  if (row < 1 || row.get_den() != 1) throw refusal("is no row, since rows count 1, 2, 3 and so on");
  if (row > kept.back() + 1)
    throw refusal(fmt::format("is past the last training row, which is {}", kept.back() + 1));
  const std::size_t wanted = row.get_num().get_ui() - 1;
  const auto found = std::ranges::lower_bound(kept, wanted);
  if (*found != wanted) throw refusal("was dropped for a missing cell, so it has no value");
  return found - kept.begin();
}

/// For each training row, its entry.
std::vector<std::size_t> entries_by_row(const Listing& listing, const tables::Samples& train) {
  if (!listing.rows && listing.count != train.size()) {
    throw InputError(fmt::format("{}there are {} values for {} training rows", listing.name,
                                 listing.count, train.size()));
  }
  std::vector<std::size_t> entries(train.size(), SIZE_MAX);
  for (std::size_t entry = 0; entry < listing.count; ++entry) {
    const std::size_t row = listing.rows ? row_named(*listing.rows, entry, train) : entry;
    if (listing.rows && entries[row] != SIZE_MAX) {
      throw InputError(fmt::format("{}: row {} is listed twice", listing.rows->place(entry),
                                   train.file_rows[row] + 1));
    }
    entries[row] = entry;
  }
  if (const auto gap = std::ranges::find(entries, SIZE_MAX); gap != entries.end()) {
    throw InputError(fmt::format("{}row {} has no value; there are {} values for {} training rows",
                                 listing.name, train.file_rows[gap - entries.begin()] + 1,
                                 listing.count, train.size()));
  }
  return entries;
}

Claimed claimed_in(const Listing& listing, const tables::Samples& train) {
  Claimed claimed;
  std::size_t bits = 0;  // "1e99999" is short, but its value is not.
  for (const std::size_t entry : entries_by_row(listing, train)) {
    bits += bit_size(claimed.values.emplace_back(listing.values.number(entry)));
    if (listing.errors) {
      const Rational& error = claimed.errors.emplace_back(listing.errors->number(entry));
      if (error < 0) throw InputError(listing.errors->place(entry) + ": the error is negative");
      bits += bit_size(error);
    }
    if (bits > limits::instance_bits) {
      throw LimitError(
          fmt::format("{}the numbers together are past the limit of {} MiB; round them",
                      listing.name, limits::instance_bits >> 23U));
    }
  }
  return claimed;
}

Rational exact_cell(const tables::Table& table, std::size_t row, std::size_t column) {
  const auto* typed = table.typed(column);
  if (typed != nullptr && typed->is_binary()) {
    const Wide x = typed->number(row);
    if (!isfinite(x)) throw InputError("the number is not finite");
    return tables::Written().value_of(tables::CellNumber::of(x));
  }
  const auto cell = table.stored(row, column);
  if (tables::is_missing_number(cell)) throw InputError("the number is missing");
  if (cell.find('/') != std::string_view::npos) return parse_number(cell);
  auto style = table.number_style();
  // A spreadsheet may give the values its own mark, and leave errors such as 1.2e-06 as they were.
  const char other = style.decimal_mark == '.' ? ',' : '.';
  if (!tables::read_double(cell, style) && !tables::could_be_thousands(cell, other))
    style.decimal_mark = other;
  if (!tables::read_double(cell, style)) throw InputError(quote(cell) + " is not a plain number");
  return tables::read_exact(cell, style);
}

Entries column_entries(const tables::Table& table, std::size_t column) {
  const auto place = [&table, column](std::size_t row) { return table.place(row, column); };
  return {[&table, column, place](std::size_t row) {
            return at_place(place(row), [&] { return exact_cell(table, row, column); });
          },
          place};
}

}  // namespace

Claimed claimed_in_table(const std::string& name, std::string_view text,
                         const tables::Samples& train) {
  tables::ReadOptions reading{.known_column = "value", .header = true, .allows_one_column = true};
  // In a list, a comma separates nothing.
  if (tables::name_key(text.substr(0, text.find_first_of("\r\n"))) == "value")
    reading.separator = '\t';
  const tables::Table table(name, text, reading);
  const auto if_present = [&](std::string_view column) -> std::optional<Entries> {
    const auto is_it = [&](const std::string& own) { return tables::name_key(own) == column; };
    if (std::ranges::none_of(table.columns(), is_it)) return std::nullopt;
    return column_entries(table, table.column(column));
  };
  return claimed_in({name + ": ", table.rows(), column_entries(table, table.column("value")),
                     if_present("error"), if_present("row")},
                    train);
}

Claimed claimed_in_array(const std::shared_ptr<const tables::MappedFile>& file,
                         const tables::Samples& train) {
  const tables::Table table = tables::npy_targets(file, train.size());
  return claimed_in({file->path() + ": ", table.rows(), column_entries(table, 0)}, train);
}

Claimed claimed_in_result(const JsonNode& result, const tables::Samples& train) {
  const std::size_t count = result.at("values").size();
  const auto list = [&](const char* key) {
    const JsonNode node = result.at(key);
    if (node.size() != count)
      node.fail(fmt::format("there are {} entries for {} values", node.size(), count));
    return Entries{[node](std::size_t at) { return node[at].number(); },
                   [key](std::size_t at) { return fmt::format("{}[{}]", key, at); }};
  };
  Claimed claimed = claimed_in({"", count, list("values"), list("errors"), list("rows")}, train);
  const auto engines = result.at("engines").each([](const JsonNode& name) { return name.text(); });
  claimed.is_sampled = std::ranges::count(engines, algorithms::sampling_name) > 0;
  return claimed;
}

}  // namespace shapcert::valuation
