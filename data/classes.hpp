#pragma once

#include <vector>

#include "data/dataset.hpp"

namespace shapcert::tables {

/// The classes of the rows, whatever the game: their labels, or the two values of a target that has
/// no more. All is empty for any other target.
struct Classes {
  std::size_t count = 0;
  std::vector<games::Label> train = {};
  std::vector<games::Label> test = {};
  Values numbers = {};  ///< Those two values, rising.
};

Classes classes_of(const Dataset& data);

}  // namespace shapcert::tables
