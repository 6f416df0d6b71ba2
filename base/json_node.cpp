#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>

#include "base/json_reader.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace shapcert {
namespace {

std::optional<std::string> path_between(const nlohmann::json& from, const nlohmann::json* to) {
  if (&from == to) return "";
  if (!from.is_structured()) return std::nullopt;
  for (const auto& child : from.items()) {
    if (const auto rest = path_between(child.value(), to)) {
      return (from.is_array() ? "[" + child.key() + "]" : "." + child.key()) + *rest;
    }
  }
  return std::nullopt;
}

}  // namespace

bool JsonNode::is_null() const { return node_->is_null(); }
bool JsonNode::is_number() const { return node_->is_number(); }
bool JsonNode::is_string() const { return node_->is_string(); }
bool JsonNode::is_array() const { return node_->is_array(); }
bool JsonNode::is_object() const { return node_->is_object(); }

bool JsonNode::boolean() const {
  expect(node_->is_boolean(), "true or false");
  return node_->get<bool>();
}

const std::string& JsonNode::text() const {
  expect(is_string(), "a string");
  return node_->get_ref<const std::string&>();
}

std::string_view JsonNode::number_text() const {
  expect(is_number() || is_string(), "a number");
  return is_string() ? std::string_view(text()) : document_->number_at(node_->get<std::size_t>());
}

Rational JsonNode::number() const {
  const auto written = number_text();
  return here([&] {
    Rational value = parse_number(written);
    document_->bits_read_ += bit_size(value);
    if (document_->bits_read_ > limits::instance_bits) {
      throw LimitError(fmt::format("the numbers together are past the limit of {} MiB; round them",
                                   limits::instance_bits >> 23U));
    }
    return value;
  });
}

long JsonNode::integer(long least, long most) const {
  const Rational value = number();
  if (value.get_den() != 1) fail(fmt::format("{} is not a whole number", value));
  if (value < least) fail(fmt::format("must be at least {}, not {}", least, value));
  if (value > most) fail(fmt::format("must be at most {}, not {}", most, value));
  return value.get_num().get_si();
}

std::size_t JsonNode::size() const {
  expect(is_array(), "an array");
  return node_->size();
}

JsonNode JsonNode::operator[](std::size_t index) const {
  if (index >= size()) fail(fmt::format("needs at least {} entries", index + 1));
  return {*document_, (*node_)[index]};
}

Values JsonNode::numbers() const {
  if (size() > limits::points) {
    throw LimitError(fmt::format("{}: {} entries are past the limit of {} points; value a sample",
                                 path(), size(), limits::points));
  }
  return each([](const JsonNode& item) { return item.number(); });
}

JsonNode JsonNode::at(std::string_view key) const {
  const auto found = find(key);
  if (!found) fail(fmt::format("the key \"{}\" is missing", key));
  return *found;
}

std::optional<JsonNode> JsonNode::find(std::string_view key) const {
  expect(is_object(), "an object");
  const auto found = node_->find(std::string(key));
  if (found == node_->end()) return std::nullopt;
  return JsonNode(*document_, *found);
}

std::vector<std::string> JsonNode::keys() const {
  expect(is_object(), "an object");
  std::vector<std::string> names;
  for (const auto& member : node_->items()) names.push_back(member.key());
  return names;
}

void JsonNode::allow_only(const std::vector<std::string_view>& allowed) const {
  for (const auto& key : keys()) {
    if (std::find(allowed.begin(), allowed.end(), key) == allowed.end()) {
      fail(fmt::format("unknown key {}; the keys are {}", quote(key), fmt::join(allowed, ", ")));
    }
  }
}

void JsonNode::check_format(std::string_view what, long newest) const {
  const auto format = find("format");
  const long version = format ? format->integer(1, std::numeric_limits<long>::max()) : 1;
  if (version > newest) {
    throw InputError(fmt::format("{} format {} is newer than this release, which reads format {}",
                                 what, version, newest));
  }
}

void JsonNode::fail(std::string_view cause) const {
  throw InputError(fmt::format("{}: {}", path(), cause));
}

void JsonNode::expect(bool holds, std::string_view wanted) const {
  if (!holds) fail(fmt::format("expected {}, found {}", wanted, node_->type_name()));
}

std::string JsonNode::path() const {
  const auto found = path_between(*document_->tree_, node_).value_or("");
  if (found.empty()) return "top level";
  return printable(found.substr(found.front() == '.' ? 1 : 0));
}

}  // namespace shapcert
