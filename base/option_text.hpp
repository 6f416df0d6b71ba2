#pragma once

#include <string_view>

#include "base/number.hpp"

/// The text of an option. Numbers are read as in an instance, so "010" is ten.
namespace shapcert {

Integer parse_whole(std::string_view text);
std::size_t parse_count(std::string_view text, std::size_t least, std::size_t most);
Rational parse_positive(std::string_view text);

}  // namespace shapcert
