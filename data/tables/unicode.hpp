#pragma once

#include <string>
#include <string_view>

namespace shapcert::tables {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// How many of the first bytes are UTF-8. Other text passes through the functions below as it is.
std::size_t valid_length(std::string_view text);

/// Normal form C, in which an accent typed as a mark of its own is joined to its letter.
std::string composed(std::string_view text);
/// The same, with the letters of every script in lower case, and in their usual width.
std::string composed_lower_case(std::string_view text);

}  // namespace shapcert::tables
