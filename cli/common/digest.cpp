#include "cli/common/digest.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/sha.h>

#include <array>
#include <stdexcept>

namespace shapcert::cli {

std::string sha256_of(std::string_view bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  if (SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data()) ==
      nullptr)
    throw std::runtime_error("OpenSSL gave no SHA-256");
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace shapcert::cli
