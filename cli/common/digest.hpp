#pragma once

#include <string>
#include <string_view>

namespace shapcert::cli {

/// In hexadecimal, as sha256sum prints it.
std::string sha256_of(std::string_view bytes);

}  // namespace shapcert::cli
