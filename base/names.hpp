#pragma once

#include <string_view>
#include <vector>

#include "base/text.hpp"

/// For an enumeration that counts from 0, and whose name_of is empty past its last member. One
/// switch then lists it, and the compiler keeps that list whole.
namespace shapcert {

template <class Enum>
std::vector<Enum> every() {
  std::vector<Enum> members;
  for (int i = 0; !name_of(static_cast<Enum>(i)).empty(); ++i) {
    members.push_back(static_cast<Enum>(i));
  }
  return members;
}

template <class Enum>
std::vector<std::string_view> names_of() {
  std::vector<std::string_view> names;
  for (const Enum member : every<Enum>()) names.push_back(name_of(member));
  return names;
}

/// Throws an InputError that lists the names.
template <class Enum>
Enum parse_name(std::string_view name) {
  return static_cast<Enum>(choose(name, names_of<Enum>()));
}

}  // namespace shapcert
