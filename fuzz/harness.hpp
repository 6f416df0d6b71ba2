#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>

#include "base/errors.hpp"

namespace shapcert::fuzz {

/// Each target defines this. It must not crash, hang or throw, whatever the text.
void exercise(const std::string& text);

/// What `read` returns, or nothing if it refuses its input in one of the two proper ways.
template <class Read>
auto accepted(const Read& read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const InputError&) {
    return std::nullopt;
  } catch (const LimitError&) {
    return std::nullopt;
  }
}

inline void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "broken promise: %s\n", promise);
  std::abort();
}

}  // namespace shapcert::fuzz

// NOLINTNEXTLINE(misc-definitions-in-headers): each program has one source file.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  shapcert::fuzz::exercise(std::string(data, data + size));
  return 0;
}
