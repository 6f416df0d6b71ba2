#include <algorithm>
#include <cmath>

#include "data/tables/encode.hpp"
#include "fuzz/harness.hpp"

namespace shapcert::fuzz {
namespace {

void check_samples(const tables::Samples& samples, std::size_t classes) {
  require(samples.size() > 0, "there are rows");
  require((samples.targets.empty() ? samples.labels.size() : samples.targets[0].size()) ==
              samples.size(),
          "each has a target");
  for (const auto label : samples.labels) {
    require(label >= 0 && static_cast<std::size_t>(label) < classes, "each label has a name");
  }
  for (const auto& column : samples.features.numbers) {
    require(column.size() == samples.size(), "a column has a number for each row");
    require(std::ranges::all_of(column, [](double x) { return std::isfinite(x); }),
            "features are finite");
  }
  for (const auto& column : samples.features.categories) {
    require(column.size() == samples.size(), "a column has a category for each row");
  }
}

/// The bits of `choices` pick the options.
tables::Dataset read_dataset(std::string_view text, unsigned choices) {
  const auto pick = [&](unsigned count) { return std::exchange(choices, choices / count) % count; };
  tables::ReadOptions reading;
  if (pick(2) == 0) reading.known_column = "y";
  if (const unsigned header = pick(3); header > 0) reading.header = header == 1;
  // A form feed divides the training table from the test table.
  const auto cut = text.find('\f');
  const tables::Table train("train", text.substr(0, cut), reading);
  const tables::Table test("test", text.substr(cut == text.npos ? 0 : cut + 1), reading);
  tables::EncodeOptions options{{train.has_header() ? "y" : "1"}};
  options.missing = static_cast<tables::Missing>(pick(3));
  options.target_kind = static_cast<tables::TargetKind>(pick(3));
  if (pick(2) == 1) options.group = train.columns().back();
  if (pick(2) == 1) options.bin = train.columns().front();
  return tables::encode(train, test, options);
}

}  // namespace

void exercise(const std::string& text) {
  if (text.empty()) return;
  const auto choices = static_cast<unsigned char>(text[0] ^ '\n');
  const auto data = accepted([&] { return read_dataset(text.substr(1), choices); });
  if (!data) return;
  check_samples(data->train, data->class_names.size());
  check_samples(data->test, data->class_names.size());
}

}  // namespace shapcert::fuzz
