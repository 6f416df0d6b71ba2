#include "audit/cases/table.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "audit/protocol/reply.hpp"
#include "audit/protocol/request.hpp"
#include "base/errors.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "data/dataset.hpp"

namespace shapcert::audit {
namespace {

constexpr std::size_t most_table_cells = 200'000'000;

/// For each column of categories, how many it has.
std::vector<std::size_t> category_counts(const tables::Dataset& data) {
  std::vector<std::size_t> counts;
  for (std::size_t column = 0; column < data.train.features.categories.size(); ++column) {
    counts.push_back(1 + std::max(std::ranges::max(data.train.features.categories[column]),
                                  std::ranges::max(data.test.features.categories[column])));
  }
  return counts;
}

std::vector<Point> points_of(const tables::Samples& samples,
                             const std::vector<std::size_t>& categories) {
  const auto& features = samples.features;
  std::size_t width = features.numeric_columns();
  for (const auto count : categories) width += count;
  if (width * samples.size() > most_table_cells) {
    throw LimitError(fmt::format("{} rows of {} features are too many to audit on; give a sample",
                                 samples.size(), width));
  }
  std::vector<Point> points(samples.size());
  for (std::size_t row = 0; row < points.size(); ++row) {
    auto& x = points[row].x;
    for (std::size_t column = 0; column < features.numeric_columns(); ++column) {
      x.push_back(static_cast<double>(features.binary(row, column)));
    }
    for (std::size_t column = 0; column < categories.size(); ++column) {
      const std::size_t hot = x.size() + features.categories[column][row];
      x.resize(x.size() + categories[column]);
      x[hot] = 1;
    }
    points[row].y =
        samples.labels.empty() ? nearest_double(samples.targets[0][row]) : samples.labels[row];
  }
  return points;
}

using Labels = std::map<std::pair<Rational, std::string>, std::size_t>;

Labels::key_type label_of(const JsonNode& y) {
  if (y.is_string()) return {0, y.text()};
  return {y.number(), ""};
}

}  // namespace

Table table_of(const tables::Dataset& data) {
  const auto categories = category_counts(data);
  return {points_of(data.train, categories), points_of(data.test, categories),
          data.class_names.size()};
}

Table read_table(std::string text, bool labelled) {
  const JsonDocument document(std::move(text));
  const auto root = document.root();
  Labels labels;
  for (const char* key : {"y_train", "y_test"}) {
    const auto targets = root.at(key);
    for (std::size_t i = 0; labelled && i < targets.size(); ++i) labels[label_of(targets[i])];
  }
  std::size_t classes = 0;
  for (auto& label : labels) label.second = classes++;
  const auto read_target = [&](const JsonNode& y) {
    return labelled ? static_cast<double>(labels.at(label_of(y))) : nearest_double(y);
  };
  return {read_points(root, "train", read_target), read_points(root, "test", read_target), classes};
}

void check_table(const Table& table, const games::Rules& rules) {
  if (table.rows.empty() || table.queries.empty() || table.rows[0].x.empty()) {
    throw InputError("it needs a training row, a query and a feature");
  }
  if (rules.has_targets() != (table.classes == 0)) {
    throw InputError(fmt::format("the {} game needs {} as targets", name_of(rules.kind),
                                 rules.has_targets() ? "numbers" : "labels"));
  }
  if (table.classes > limits::classes) {
    throw InputError(
        fmt::format("{} classes are too many; are the targets numbers?", table.classes));
  }
  if (rules.has_payoffs() && table.classes > 2) {
    throw InputError(fmt::format("the {} game takes two classes, and there are {}",
                                 name_of(rules.kind), table.classes));
  }
  const auto is_moderate = [](const Point& point) {
    return std::abs(point.y) < largest_coordinate &&
           std::ranges::all_of(point.x, [](double x) { return std::abs(x) < largest_coordinate; });
  };
  if (!std::ranges::all_of(table.rows, is_moderate) ||
      !std::ranges::all_of(table.queries, is_moderate)) {
    throw InputError("features and targets must be finite, and below 1e100 in size");
  }
}

}  // namespace shapcert::audit
