#pragma once

#include <cstddef>
#include <string>
#include <variant>

#include "games/game.hpp"

namespace shapcert::valuation {

/// A setting that a valuation used, whether it was given or chosen from the data.
struct SettingInForce {
  std::string name;
  std::variant<bool, std::size_t, double, std::string, games::Payoffs> value;
};

}  // namespace shapcert::valuation
