#pragma once

#include <span>

#include "base/number.hpp"

namespace shapcert::algorithms {

/// Divides each of these whole numbers by `unit`, which is positive, in lowest terms.
void divide_all(std::span<Rational> wholes, const Integer& unit);

}  // namespace shapcert::algorithms
