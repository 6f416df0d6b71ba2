#pragma once

#include <string>

#include "base/number.hpp"

namespace shapcert::reports {

/// A number as a person would write it, with every digit: a decimal if it has one.
std::string exact_text(const Rational& x);

}  // namespace shapcert::reports
