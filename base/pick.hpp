#pragma once

#include <cstddef>
#include <vector>

namespace shapcert {

/// The listed items, in the listed order. An empty list stands for an absent one, and stays empty.
template <class Item>
std::vector<Item> pick(const std::vector<Item>& items, const std::vector<std::size_t>& wanted) {
  std::vector<Item> picked;
  if (items.empty()) return picked;
  picked.reserve(wanted.size());
  for (const auto at : wanted) picked.push_back(items[at]);
  return picked;
}

}  // namespace shapcert
