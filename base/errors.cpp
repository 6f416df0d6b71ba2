#include "base/errors.hpp"

#include <algorithm>

namespace shapcert {
namespace {

/// A mention is its option and its value, between three of these. No path or argument holds one,
/// and quote() escapes it, so a user's text is never taken for a mention.
constexpr char fence = '\0';

}  // namespace

std::string mention(std::string_view option, std::string_view value) {
  return fence + std::string(option) + fence + std::string(value) + fence;
}

std::string as_flag(std::string_view option, std::string_view value) {
  return "--" + std::string(option) + (value.empty() ? "" : " ") + std::string(value);
}

std::string spell(std::string_view text, const Spelling& spelling) {
  const auto take_piece = [&] {
    const auto piece = text.substr(0, text.find(fence));
    text.remove_prefix(std::min(piece.size() + 1, text.size()));
    return piece;
  };
  std::string spelled(take_piece());
  while (!text.empty()) {
    const auto option = take_piece();
    spelled += spelling(option, take_piece());
    spelled += take_piece();
  }
  return spelled;
}

Refusal::Refusal(const std::string& text)
    : std::runtime_error(spell(text)), text_(std::make_shared<const std::string>(text)) {}

}  // namespace shapcert
