#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "algorithms/core/engine.hpp"

/// The one place that chooses among the engines and the oracles, which may not include each other.
namespace shapcert::reference {

const std::vector<algorithms::Engine>& engines();
/// "auto", and then the names of the engines.
const std::vector<std::string_view>& engine_names();

/// Runs the named engine, or with "auto" the cheapest one that applies. Throws InputError if the
/// engine does not serve this game or value, and LimitError if it would pass the budget.
algorithms::Solution solve(const games::Game& game, const algorithms::Request& request = {},
                           std::string_view engine = "auto");
/// The same, priced first.
algorithms::Plan plan(const games::Game& game, const algorithms::Request& request,
                      std::string_view engine = "auto");

/// The engine that `plan` turns to first for games of this outline, if it can work in doubles
/// alone, to within `epsilon`.
std::optional<algorithms::DoubleEngine> double_engine_for(const algorithms::Outline& outline,
                                                          const algorithms::Request& request,
                                                          double epsilon,
                                                          std::string_view engine = "auto");

/// Reads a JSON instance and solves it. Where an engine serves a large one in doubles, its numbers
/// are never all held as fractions, which take twelve times the memory.
algorithms::Solution solve_instance(std::string text, const algorithms::Request& request = {},
                                    std::string_view engine = "auto");

}  // namespace shapcert::reference
