#pragma once

#include <optional>

#include "data/neighbours/measure.hpp"

namespace shapcert::tables {

/// The median of the positive keys between at most 256 training rows, which are chosen by their
/// contents. Empty if those rows are all alike.
std::optional<Wide> median_key(const Space& space, const Measure& measure);

}  // namespace shapcert::tables
