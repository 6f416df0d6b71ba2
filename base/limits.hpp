#pragma once

#include <cstddef>

/// Limits on input, explained in docs/reference/limits.md. Engines add limits on work and memory.
namespace shapcert::limits {

inline constexpr std::size_t file_bytes = std::size_t{256} << 20U;
inline constexpr std::size_t json_depth = 32;
inline constexpr std::size_t json_values = 16'000'000;
inline constexpr std::size_t number_digits = 1'000'000;
inline constexpr long number_exponent = 100'000;
inline constexpr std::size_t instance_bits = std::size_t{1} << 31U;
inline constexpr std::size_t points = 4'000'000;
inline constexpr long neighbours = 1'000'000'000;
inline constexpr long classes = 100'000;
inline constexpr long beta_parameter = 1'000'000;
/// Unless the user sets a limit: the steps of a whole valuation, and of one game for each player.
inline constexpr double valuation_steps = 3e14;
inline constexpr double steps_per_row = 1e7;

}  // namespace shapcert::limits
