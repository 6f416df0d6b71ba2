#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <initializer_list>

#include "properties/checker/input.hpp"

namespace shapcert::checker {

/// Runs `make` as a RapidCheck generator. The same key gives the same input, on any thread.
Input generate(const std::array<std::uint64_t, 4>& key, const std::function<Input()>& make);

/// Uniform on least..most, inside generate(). Draw once a statement: the order in which arguments
/// are evaluated differs between compilers, and the cases must not.
long draw(long least, long most);

inline bool draw_chance(long one_in) { return draw(1, one_in) == 1; }

template <class Item>
Item draw_from(std::initializer_list<Item> items) {
  return items.begin()[draw(0, static_cast<long>(items.size()) - 1)];
}

}  // namespace shapcert::checker
