#pragma once

#include <optional>
#include <variant>

#include "gadgets/formula.hpp"
#include "gadgets/matrix.hpp"
#include "gadgets/subset_sum.hpp"
#include "games/game_json.hpp"
#include "games/value_kind.hpp"

/// What a claim is checked on. Each kind can be shrunk, saved and read back.
namespace shapcert::checker {

/// For a statement about fixed objects, such as an identity or a printed number.
struct Nothing {
  bool operator==(const Nothing&) const = default;
};

/// For a statement about every game of n points with 1 <= k.
struct Size {
  std::size_t n = 1;
  std::size_t k = 1;
  bool operator==(const Size&) const = default;
};
/// Of N and of K, in a saved case.
inline constexpr long largest_size = 2500;

struct GameCase : games::Game {
  games::ValueKind value = {};
  std::optional<Rational> epsilon = {};
  bool operator==(const GameCase&) const = default;
};

using gadgets::Dummies;
using gadgets::Formula;
using gadgets::SubsetSum;
using Input = std::variant<Nothing, Size, GameCase, SubsetSum, Formula, Dummies>;

/// Throws InputError or LimitError unless the input is well formed.
void validate(const Input& input);

/// Whether both are of one kind: for games, the same game, loss and kind of value, and both or
/// neither with groups and with an epsilon.
bool have_same_shape(const Input& a, const Input& b);

Json input_json(const Input& input);
Input read_input(const JsonNode& node);

}  // namespace shapcert::checker
