#include "data/tables/unicode.hpp"

#include <utf8proc.h>

#include <cstdlib>
#include <memory>
#include <new>

namespace shapcert::tables {
namespace {

struct FreeText {
  void operator()(utf8proc_uint8_t* text) const { std::free(text); }
};

std::string composed_after(utf8proc_custom_func change, std::string_view text) {
  utf8proc_uint8_t* result = nullptr;
  const auto size =
      utf8proc_map_custom(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                          &result, UTF8PROC_COMPOSE, change, nullptr);
  const std::unique_ptr<utf8proc_uint8_t, FreeText> owner(result);
  if (size == UTF8PROC_ERROR_NOMEM) throw std::bad_alloc();
  return size < 0 ? std::string(text) : std::string(result, result + size);
}

utf8proc_int32_t usual_width_in_lower_case(utf8proc_int32_t letter, void* /*unused*/) {
  const auto type = utf8proc_get_property(letter)->decomp_type;
  if (type == UTF8PROC_DECOMP_TYPE_WIDE || type == UTF8PROC_DECOMP_TYPE_NARROW) {
    constexpr auto options = static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT);
    utf8proc_int32_t usual = 0;
    if (utf8proc_decompose_char(letter, &usual, 1, options, nullptr) == 1) letter = usual;
  }
  return utf8proc_tolower(letter);
}

}  // namespace

std::size_t valid_length(std::string_view text) {
  const auto* const bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
  std::size_t at = 0;
  for (utf8proc_int32_t letter = 0; at < text.size();) {
    const auto size =
        bytes[at] < 0x80 ? 1 : utf8proc_iterate(bytes + at, std::ssize(text.substr(at)), &letter);
    if (size < 0) break;
    at += size;
  }
  return at;
}

std::string composed(std::string_view text) { return composed_after(nullptr, text); }

std::string composed_lower_case(std::string_view text) {
  return composed_after(usual_width_in_lower_case, composed(text));
}

}  // namespace shapcert::tables
