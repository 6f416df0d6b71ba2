#include "data/tables/columns/dates.hpp"

// GCC 12 doubts that the library sets the seconds that it reads.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <date/date.h>
#pragma GCC diagnostic pop

#include <algorithm>
#include <chrono>
#include <limits>
#include <locale>
#include <regex>
#include <sstream>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace shapcert::tables {
namespace {

bool resembles_date(std::string_view cell) {
  static const std::string month =
      R"((jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sept?(ember)?|oct(ober)?|nov(ember)?|dec(ember)?)\.?)";
  static const std::regex start(
      R"(^((mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?()"
      R"(\d{4}([-/.] ?\d\d?[-/.] ?\d|[-/](0[1-9]|1[012])$|[- ]?(q[1-4]|w\d\d)|年|\d{4}t\d{4})|)"
      R"(\d\d?[-/.] ?\d\d?[-/.] ?(\d{4}|\d\d)\b|(\d\d?/|q[1-4][-/ ])\d{4}$|)"
      R"((-?\d+ days?,? \+?)?\d\d?:\d\d\b|\d\d?\.? [^\d ]{3,} (19|20)\d\d\b|)" +
          (R"((\d\d?(st|nd|rd|th|\.)?[- ]?|\d{4}[- ]))" + month + R"((\b|\d)|)") + month +
          R"([-, ]+\d))",
      std::regex::icase);
  constexpr std::size_t longest = 64;
  return cell.size() <= longest && std::regex_search(cell.begin(), cell.end(), start);
}

struct Moment {
  Rational seconds;
  bool has_day;
  bool has_zone;
};

class IsoReader {
 public:
  IsoReader() {
    stream_.imbue(std::locale::classic());
    for (const std::string time : {"%F %T", "%FT%T", "%F %R", "%FT%R", "%T", "%R"}) {
      for (const char* zone : {"", "Z", " UTC", " %Ez", " %z"}) formats_.push_back(time + zone);
    }
  }

  std::optional<Moment> read(std::string_view cell) {
    std::string text(cell);
    if (text.size() == 7 && text[4] == '-') text += "-01";
    // The library would take the 01 of 01-02-03 for a year.
    if (text.size() < 5 || (text[2] != ':' && text.find_first_not_of("0123456789") != 4)) return {};
    for (auto format = formats_.begin(); format != formats_.end(); ++format) {
      if (auto moment = read_as(*format, text)) {
        std::iter_swap(formats_.begin(), format);  // The next cell is likely to have it too.
        return moment;
      }
    }
    return {};
  }

 private:
  std::optional<Moment> read_as(const std::string& format, const std::string& text) {
    stream_.clear();
    stream_.str(text);
    date::fields<std::chrono::nanoseconds> fields;
    std::chrono::minutes offset{};
    date::from_stream(stream_, format.c_str(), fields, static_cast<std::string*>(nullptr), &offset);
    const bool has_day = format.starts_with("%F");
    if (stream_.fail() || stream_.peek() != std::char_traits<char>::eof() ||
        (has_day && !fields.ymd.ok()) || !fields.tod.in_conventional_range())
      return {};
    const long days = has_day ? date::sys_days(fields.ymd).time_since_epoch().count() : 0;
    const long nanoseconds = fields.tod.to_duration().count();
    return Moment{fraction(nanoseconds, 1'000'000'000) + (86'400 * days - 60 * offset.count()),
                  has_day, format.find_first_of("zZU") != std::string::npos};
  }

  std::vector<std::string> formats_{"%F"};
  std::istringstream stream_;
};

[[noreturn]] void refuse_date(const Column& column, std::size_t at, const std::string& cause) {
  throw InputError(fmt::format("{}: {} {}; rewrite the column, or use {}, or {} for categories",
                               column.place(at), quote(column.cell(at)), cause,
                               mention("drop", quote(column.name())),
                               mention("text", quote(column.name()))));
}

}  // namespace

bool holds_dates(const Column& column) {
  constexpr std::size_t sample = 50;
  if (column.binary(0) != nullptr) return false;
  std::size_t seen = 0;
  std::size_t dates = 0;
  for (std::size_t at = 0; at < column.training_rows() && seen < sample; ++at) {
    const auto cell = column.stored(at);
    if (is_missing_number(cell)) continue;
    ++seen;
    const bool has_digit = cell.find_first_of("0123456789") != std::string_view::npos;
    dates += has_digit && !read_double(cell, column.style(at)) && resembles_date(cell) ? 1 : 0;
  }
  return 2 * dates > seen;
}

Numbers read_dates(const Column& column) {
  Numbers dates{std::vector(column.size(), std::numeric_limits<double>::quiet_NaN()),
                {std::vector<CellNumber>(column.size())}};
  IsoReader reader;
  std::optional<std::pair<std::size_t, Moment>> first;
  for (std::size_t at = 0; at < column.size(); ++at) {
    const std::string cell = column.cell(at);
    if (is_missing_number(cell)) continue;
    const auto moment = reader.read(cell);
    if (!moment) {
      refuse_date(column, at,
                  "is no date or time in ISO form, such as 2024-01-31 or 2024-01-31 13:45:00");
    }
    if (!first) first = {at, *moment};
    if (moment->has_day != first->second.has_day || moment->has_zone != first->second.has_zone) {
      refuse_date(column, at,
                  fmt::format("cannot be compared with {}, since only one has a {}",
                              quote(column.cell(first->first)),
                              moment->has_day != first->second.has_day ? "day" : "time zone"));
    }
    const Rational& x = moment->seconds;
    const std::string digits = x.get_den() == 1 ? x.get_str() : decimal_text(x);
    dates.rounded[at] = read_double(digits, {}).value_or(0);
    dates.written.cells[at] = read_written(digits, {}, dates.written);
  }
  dates.forget_needless_digits();
  return dates;
}

}  // namespace shapcert::tables
