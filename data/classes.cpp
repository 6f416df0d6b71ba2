#include "data/classes.hpp"

#include <algorithm>

namespace shapcert::tables {

Classes classes_of(const Dataset& data) {
  if (!data.train.labels.empty())
    return {data.class_names.size(), data.train.labels, data.test.labels};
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
