#include "data/classes.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "base/limits.hpp"

namespace shapcert::tables {
namespace {

/// A C++ caller need not name the classes of a game that does not count them.
std::size_t class_count(const Dataset& data) {
  std::size_t count = data.class_names.size();
  for (const Samples* side : {&data.train, &data.test}) {
    for (const games::Label label : side->labels) {
      const auto place = static_cast<std::size_t>(label);
      if (place >= 2 * limits::points) throw InputError("labels must number the classes from 0");
      count = std::max(count, place + 1);
    }
  }
  return count;
}

}  // namespace

Classes classes_of(const Dataset& data) {
  if (!data.train.labels.empty()) return {class_count(data), data.train.labels, data.test.labels};
  if (data.train.targets.size() != 1) return {};
  Values numbers;
  for (const Samples* side : {&data.train, &data.test}) {
    for (const auto& target : side->targets[0]) {
      if (std::ranges::count(numbers, target) == 0) numbers.push_back(target);
      if (numbers.size() > 2) return {};
    }
  }
  if (numbers.size() < 2) return {};
  std::ranges::sort(numbers);
  const auto labels_of = [&](const Samples& side) {
    std::vector<games::Label> labels;
    for (const auto& target : side.targets[0]) labels.push_back(target == numbers[0] ? 0 : 1);
    return labels;
  };
  return {2, labels_of(data.train), labels_of(data.test), numbers};
}

}  // namespace shapcert::tables
