#pragma once

#include <ostream>
#include <string>
#include <tuple>

#include "data/tables/encode.hpp"
#include "properties/generators/basics.hpp"

namespace shapcert::generators {

/// 1..most_rows training rows and 1..most_queries queries, with two numeric features on a small
/// grid, so that distances are often tied. Targets are fractions, or one of three classes.
inline rc::Gen<tables::Dataset> tables_of(tables::TargetKind targets, std::size_t most_rows = 7,
                                          std::size_t most_queries = 3) {
  using Row = std::tuple<int, int, Rational, games::Label>;
  const bool has_classes = targets == tables::TargetKind::classes;
  const auto samples_of = [has_classes](const std::vector<Row>& rows) {
    tables::Samples samples{
        .features = {.rows = rows.size(), .numbers = {{}, {}}, .names = {{"x1"}, {"x2"}}},
        .targets = std::vector<Values>(has_classes ? 0 : 1)};
    for (const auto& [first, second, target, label] : rows) {
      samples.features.numbers[0].push_back(first);
      samples.features.numbers[1].push_back(second);
      samples.file_rows.push_back(samples.file_rows.size());
      if (has_classes) samples.labels.push_back(label);
      if (!has_classes) samples.targets[0].push_back(target);
    }
    return samples;
  };
  const auto build = [=](const std::vector<Row>& train, const std::vector<Row>& test) {
    tables::Dataset data{.train = samples_of(train), .test = samples_of(test)};
    if (has_classes) data.class_names = {"0", "1", "2"};
    return data;
  };
  const auto rows = rc::gen::tuple(wholes(0, 5), wholes(0, 5), fractions(10), wholes(0, 2));
  return rc::gen::apply(build, lists(most_rows, rows), lists(most_queries, rows));
}

}  // namespace shapcert::generators

namespace shapcert::tables {

/// One line a row: its numeric features, and then its target.
inline void showValue(const Dataset& data, std::ostream& out) {
  for (const Samples* samples : {&data.train, &data.test}) {
    out << (samples == &data.train ? "training rows:\n" : "queries:\n");
    for (std::size_t row = 0; row < samples->size(); ++row) {
      for (const auto& column : samples->features.numbers) out << column[row] << ',';
      out << (samples->labels.empty() ? samples->targets[0][row] : Rational(samples->labels[row]))
          << '\n';
    }
  }
}

}  // namespace shapcert::tables

template <>
struct rc::Arbitrary<shapcert::tables::Dataset> {
  static Gen<shapcert::tables::Dataset> arbitrary() {
    using shapcert::generators::tables_of;
    using shapcert::tables::TargetKind;
    return gen::oneOf(tables_of(TargetKind::numbers), tables_of(TargetKind::classes));
  }
};
