#include "base/text.hpp"

#include <fmt/ranges.h>

#include <utf8proc.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/errors.hpp"
#include "base/wide.hpp"

namespace shapcert {
namespace {

std::string without_middle(const std::string& digits) {
  constexpr std::size_t kept = 20;
  if (digits.size() <= 3 * kept) return digits;
  return fmt::format("{}...{} ({} digits)", digits.substr(0, kept),
                     digits.substr(digits.size() - kept), digits.size());
}

}  // namespace

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    utf8proc_int32_t c = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       std::ssize(text), &c);
    const bool is_control = (c < ' ' && c != '\n' && c != '\t') || c == 0x7F;
    result += size < 0 ? "\uFFFD" : is_control ? "?" : text.substr(0, size);
    text.remove_prefix(size < 0 ? 1 : size);
  }
  return result;
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 80;
  const nlohmann::json start = text.substr(0, longest);
  return start.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) +
         (text.size() > longest ? "..." : "");
}

std::string shell_word(const std::string& word) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("+,-./:_").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

std::string brief(const Rational& x) {
  const auto above = without_middle(x.get_num().get_str());
  return x.get_den() == 1 ? above : above + "/" + without_middle(x.get_den().get_str());
}

std::string approximately(const Rational& x) {
  const long exponent = x == 0 ? 0 : binary_exponent(x);
  const Wide leading = to_double(x * signed_power(2, -exponent));
  return in_digits(ldexp(leading, exponent), 6);
}

std::string decimal_text(const Rational& x) {
  if (x == 0) return "0";
  auto exponent = -static_cast<long>(bit_length(x.get_den()));
  const Rational scaled = abs(x) * signed_power(10, -exponent);
  if (scaled.get_den() != 1) throw std::domain_error("not a finite decimal");
  std::string digits = scaled.get_num().get_str();
  exponent += static_cast<long>(digits.size()) - 1;
  digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.size() > 1) digits.insert(1, ".");
  return fmt::format("{}{}{}", x < 0 ? "-" : "", digits,
                     exponent == 0 ? "" : fmt::format("e{}", exponent));
}

std::string as_keyword(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  std::string word(text.substr(0, text.find_last_not_of(' ') + 1));
  for (char& c : word) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return word;
}

std::size_t choose(std::string_view name, const std::vector<std::string_view>& choices) {
  const auto found = std::find(choices.begin(), choices.end(), name);
  if (found == choices.end()) {
    throw InputError(fmt::format("{} is not one of {}", quote(name), fmt::join(choices, ", ")));
  }
  return found - choices.begin();
}

}  // namespace shapcert
