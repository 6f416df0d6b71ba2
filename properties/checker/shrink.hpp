#pragma once

#include <functional>

#include "properties/checker/input.hpp"

namespace shapcert::checker {

/// Simplifies a failing input until no single step keeps it failing, or a fixed effort is spent.
/// The steps act on the instance, so they serve enumerated and recorded cases as well as drawn
/// ones. `fails` may be shown ill-formed inputs.
Input shrink(Input input, const std::function<bool(const Input&)>& fails);

}  // namespace shapcert::checker
