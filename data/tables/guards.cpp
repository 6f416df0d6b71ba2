#include "data/tables/guards.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace shapcert::tables {
namespace {

struct TargetCounts {
  std::size_t rows = 0;
  std::size_t distinct = 0;  ///< Counted only as far as they could be classes.
  bool whole = true;
  bool look_like_codes = false;
};

TargetCounts counts_of(std::span<const double> targets) {
  constexpr std::size_t few = 30;
  TargetCounts counts;
  double least = INFINITY;
  double most = -INFINITY;
  for (const double x : targets) {
    if (std::isnan(x)) continue;
    ++counts.rows;
    least = std::min(least, x);
    most = std::max(most, x);
    // Past 2^53 every double is whole, and different targets round to one.
    counts.whole = counts.whole && std::abs(x) < 0x1p53 && x == std::floor(x);
  }
  const bool is_range =
      counts.whole && (least == 0 || least == 1) && most <= static_cast<double>(counts.rows);
  std::unordered_set<double> seen;
  for (std::size_t at = 0; at < targets.size() && (is_range || seen.size() <= few); ++at) {
    if (!std::isnan(targets[at])) seen.insert(targets[at]);
  }
  const std::size_t count = counts.distinct = seen.size();
  counts.look_like_codes =
      counts.whole && count >= 3 && 2 * count <= counts.rows &&
      (count <= few || (is_range && 2 * static_cast<double>(count) >= most - least + 1));
  return counts;
}

std::string listed_classes(const std::vector<std::string>& names, const std::vector<bool>& chosen) {
  constexpr std::size_t most = 10;
  std::vector<std::string> listed;
  std::size_t count = 0;
  for (std::size_t label = 0; label < names.size(); ++label) {
    if (chosen[label] && ++count <= most) listed.push_back(quote(names[label]));
  }
  return fmt::format("class{} {}{}", count == 1 ? "" : "es", fmt::join(listed, ", "),
                     count > most ? fmt::format(" and {} more", count - most) : "");
}

/// Of a column's training cells that are not missing.
struct Repeats {
  std::size_t rows;
  std::size_t distinct;

  [[nodiscard]] bool are_rare() const {
    constexpr std::size_t many = 20;
    return distinct > many && 2 * distinct > rows;
  }
};

Repeats repeats_of(const Column& column, const Categories& read) {
  const std::size_t split = column.training_rows();
  const std::size_t gaps = std::ranges::count(std::span(read.codes).first(split), missing_code);
  const std::size_t distinct =
      std::ranges::count_if(read.firsts, [&](std::size_t first) { return first < split; });
  return {split - gaps, distinct};
}

bool have_same_features(const Features& a, const Features& b) {
  if (a.numbers != b.numbers || a.categories != b.categories) return false;
  for (std::size_t row = 0; a.array && b.array && row < a.rows; ++row) {
    for (std::size_t c = 0; c < a.array->columns; ++c) {
      if (a.array->at(row, c) != b.array->at(row, c)) return false;
    }
  }
  return a.numeric_columns() + a.categories.size() > 0;
}

}  // namespace

bool are_classes(const Column& target, std::span<const double> numbers, TargetKind kind,
                 Notes& notes) {
  const auto counts = counts_of(numbers.first(target.training_rows()));
  const std::string place = target.table(0).name();
  if (kind == TargetKind::likely_classes) {
    if (counts.distinct <= 2 || counts.look_like_codes) return true;
    throw InputError(fmt::format(
        "{}: {} alone gives a game of classes, and the targets do not look like classes; use {} if "
        "they are quantities, or {} if they are classes",
        place, mention("radius"), mention("loss", "squared"), mention("loss", "share")));
  }
  if (counts.look_like_codes) {
    throw InputError(
        fmt::format("{}: the targets are whole numbers, {} distinct, which may be codes; use {} if "
                    "they are quantities, or {} if they are classes",
                    place, counts.distinct, mention("loss", "squared"), mention("loss", "brier")));
  }
  if (constexpr std::size_t few = 10; counts.whole && counts.distinct <= few) {
    notes.push_back(
        fmt::format("the targets are whole numbers, {} distinct; {} treats them as classes",
                    counts.distinct, mention("loss", "brier")));
  }
  return false;
}

void check_given_classes(const Column& target, const Categories& read) {
  if (!repeats_of(target, read).are_rare() || !is_all_numbers(target)) return;
  const auto example = std::ranges::find_if(read.firsts, [&](std::size_t first) {
    const auto number = read_double(target.cell(first), target.style(first));
    return number && *number != std::floor(*number);
  });
  if (example == read.firsts.end()) return;
  throw InputError(fmt::format(
      "{}: the targets are given as names, but are numbers such as {} that hardly repeat; use {} "
      "if they are quantities, or {} if they are classes",
      target.place(*example), quote(target.cell(*example)), mention("loss", "squared"),
      mention("loss", "brier")));
}

void check_repeats(const Column& feature, const Categories& read) {
  constexpr std::size_t fewest_rows = 4;
  const auto repeats = repeats_of(feature, read);
  const auto [rows, distinct] = repeats;
  const bool queries_repeat =
      feature.size() > feature.training_rows() && distinct == read.firsts.size();
  const bool none_repeats = distinct == rows && rows >= fewest_rows;
  if (queries_repeat || !(none_repeats || repeats.are_rare())) return;
  const std::size_t example = std::ranges::min(read.firsts);
  const std::string name = quote(feature.name());
  throw InputError(fmt::format(
      "{}: {} is text, of which {} rows have {} different ones, so it cannot say which rows are "
      "near; give each number a column of its own, or use {}, or {} for categories",
      feature.place(example), quote(feature.cell(example)), rows, distinct, mention("drop", name),
      mention("text", name)));
}

void check_classes(const Column& target, const Dataset& data, Notes& notes) {
  const auto& names = data.class_names;
  if (names.empty()) return;
  std::vector<std::size_t> counts(names.size());
  for (const auto label : data.train.labels) ++counts[label];
  std::vector<bool> known(names.size());
  std::vector<bool> unknown(names.size());
  for (std::size_t label = 0; label < names.size(); ++label)
    unknown[label] = !(known[label] = counts[label] > 0);
  if (std::ranges::none_of(data.test.labels, [&](auto label) { return counts[label] > 0; })) {
    const std::size_t at = target.training_rows() + data.test.file_rows[0];
    throw InputError(fmt::format(
        "{}: no training row has the class {}, or that of any other query; spell them as the "
        "training rows do, which have the {}",
        target.place(at), quote(target.cell(at)), listed_classes(names, known)));
  }
  const auto rarest = std::ranges::min_element(counts);
  if (*rarest == 0) notes.push_back("no training row has the " + listed_classes(names, unknown));
  if (*rarest == 1)
    notes.push_back("only one training row has the class " + quote(names[rarest - counts.begin()]));
}

void check_query_weights(const Column& weights, std::span<const std::size_t> rows) {
  for (const std::size_t row : rows) {
    const std::string cell = weights.cell(row);
    const auto number = read_double(cell, weights.style(row));
    if (number && std::isfinite(*number) && *number >= 0) continue;
    throw InputError(fmt::format(
        "{}: the query weight is {}; give a number of at least 0, with 0 for a query that does not "
        "count",
        weights.place(row), !number && is_missing_number(cell) ? "missing" : quote(cell)));
  }
}

void check_test_set(const Dataset& data, Notes& notes) {
  if (data.has_test_set && data.train.labels == data.test.labels &&
      data.train.targets == data.test.targets &&
      have_same_features(data.train.features, data.test.features)) {
    notes.emplace_back(
        "the queries are the training rows, so each finds itself nearest; with no test set, each "
        "row is a query for the others");
  }
}

}  // namespace shapcert::tables
