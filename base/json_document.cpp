#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/json_reader.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace shapcert {
namespace {

using nlohmann::json;

/// The length of the longest JSON number at the start of `text`.
std::size_t json_number_length(std::string_view text) {
  const auto is = [&](std::size_t at, char c) { return at < text.size() && text[at] == c; };
  const auto past_digits = [&](std::size_t at) {
    while (at < text.size() && text[at] >= '0' && text[at] <= '9') ++at;
    return at;
  };
  const std::size_t start = is(0, '-') ? 1 : 0;
  std::size_t end = is(start, '0') ? start + 1 : past_digits(start);
  if (end == start) return 0;
  if (is(end, '.') && past_digits(end + 1) > end + 1) end = past_digits(end + 1);
  if (is(end, 'e') || is(end, 'E')) {
    const std::size_t digits = end + (is(end + 1, '+') || is(end + 1, '-') ? 2 : 1);
    if (past_digits(digits) > digits) end = past_digits(digits);
  }
  return end;
}

/// nlohmann-json refuses numbers past the range of a double, so it sees each as a padded 0.
/// Returns where they start.
std::vector<std::uint32_t> mask_numbers(std::string& text) {
  std::vector<std::uint32_t> offsets;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') {
      in_string = !in_string;
    } else if (in_string) {
      if (text[at] == '\\') ++at;
    } else if (const auto length = json_number_length(std::string_view(text).substr(at))) {
      if (offsets.size() > limits::json_values) break;
      offsets.push_back(at);
      std::fill_n(&text[at], length, ' ');
      text[at] = '0';
      at += length - 1;
    }
  }
  return offsets;
}

class TreeBuilder : public json::json_sax_t {
 public:
  TreeBuilder(json& root, std::vector<std::uint32_t> number_offsets)
      : root_(root), number_offsets_(std::move(number_offsets)) {}

  bool null() override { return put(nullptr) != nullptr; }
  bool boolean(bool value) override { return put(value) != nullptr; }
  bool number_integer(std::int64_t /*masked*/) override { return put_number(); }
  bool number_unsigned(std::uint64_t /*masked*/) override { return put_number(); }
  bool number_float(double /*masked*/, const std::string& /*text*/) override {
    return put_number();
  }
  bool string(std::string& value) override { return put(value) != nullptr; }
  bool binary(json::binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(json::object()); }
  bool start_array(std::size_t /*size*/) override { return open(json::array()); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }
  bool key(std::string& key) override {
    if (open_.back()->contains(key)) {
      throw InputError(fmt::format("the key {} appears twice", quote(key)));
    }
    key_ = key;
    return true;
  }
  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const json::exception& error) override {
    std::string_view message = error.what();
    message.remove_prefix(message.find("] ") + 2);
    throw InputError("not valid JSON: " +
                     printable(message.substr(0, message.find("; last read"))));
  }

 private:
  json* put(json value) {
    // Strings, containers and members take several times the memory of a number in an array.
    const bool in_object = !open_.empty() && open_.back()->is_object();
    size_ += (value.is_structured() || value.is_string() ? 2 : 1) + (in_object ? 2 : 0);
    if (size_ > limits::json_values) {
      throw LimitError(fmt::format("the JSON is past the limit of {} values; use fewer points",
                                   limits::json_values));
    }
    if (open_.empty()) return &(root_ = std::move(value));
    if (in_object) return &((*open_.back())[key_] = std::move(value));
    return &open_.back()->emplace_back(std::move(value));
  }
  bool put_number() { return put(number_offsets_.at(numbers_seen_++)) != nullptr; }
  bool open(json container) {
    if (open_.size() == limits::json_depth) {
      throw InputError(fmt::format("brackets are nested past the limit of {}", limits::json_depth));
    }
    open_.push_back(put(std::move(container)));
    return true;
  }
  bool close() {
    open_.pop_back();
    return true;
  }

  json& root_;
  std::vector<std::uint32_t> number_offsets_;
  std::vector<json*> open_;
  std::string key_;
  std::size_t numbers_seen_ = 0;
  std::size_t size_ = 0;
};

}  // namespace

JsonDocument::JsonDocument(std::string text)
    : text_(std::move(text)), tree_(std::make_unique<json>()) {
  if (text_.size() > limits::file_bytes) {
    throw LimitError(fmt::format("the JSON is past the limit of {} MiB; use fewer points",
                                 limits::file_bytes >> 20U));
  }
  // The parser would take a NUL for the end of the text, and drop what follows.
  if (const auto nul = text_.find('\0'); nul != std::string::npos) {
    throw InputError(fmt::format("not valid JSON: byte {} is NUL; save it as UTF-8", nul + 1));
  }
  std::string masked = text_;
  TreeBuilder builder(*tree_, mask_numbers(masked));
  json::sax_parse(masked, &builder);
}

JsonDocument::~JsonDocument() = default;

std::string_view JsonDocument::number_at(std::size_t offset) const {
  const auto rest = std::string_view(text_).substr(offset);
  return rest.substr(0, json_number_length(rest));
}

}  // namespace shapcert
