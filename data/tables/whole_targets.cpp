#include "data/tables/whole_targets.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "base/errors.hpp"

namespace shapcert::tables {

std::optional<std::string> note_on_whole_targets(std::span<const double> targets) {
  constexpr std::size_t few = 10;
  std::set<double> distinct;
  for (const double x : targets) {
    if (std::isnan(x)) continue;
    distinct.insert(x);
    // Past 2^53 every double is whole, and different targets round to one.
    if (distinct.size() > few || x != std::floor(x) || std::abs(x) >= 0x1p53) return std::nullopt;
  }
  return fmt::format("the targets are whole numbers, {} distinct; {} treats them as classes",
                     distinct.size(), mention("loss", "brier"));
}

}  // namespace shapcert::tables
