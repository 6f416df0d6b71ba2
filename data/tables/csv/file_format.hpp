#pragma once

#include <string>
#include <string_view>

/// From the bytes of a table's file to its text.
namespace shapcert::tables {

/// Without a byte order mark, and unpacked into `buffer` if it is gzip. Throws an InputError that
/// names the format, or the line, of what is not UTF-8 text.
std::string_view text_in(std::string_view bytes, std::string& buffer);

}  // namespace shapcert::tables
