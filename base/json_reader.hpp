#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/errors.hpp"
#include "base/number.hpp"

namespace shapcert {

class JsonDocument;

/// A place in a JsonDocument, which must outlive it. Every accessor checks the type, and its
/// InputError names the place, such as `weights[3]`.
class JsonNode {
 public:
  [[nodiscard]] bool is_null() const;
  [[nodiscard]] bool is_number() const;
  [[nodiscard]] bool is_string() const;
  [[nodiscard]] bool is_array() const;
  [[nodiscard]] bool is_object() const;

  [[nodiscard]] bool boolean() const;
  [[nodiscard]] const std::string& text() const;
  /// A JSON number as it was written, or the contents of a string.
  [[nodiscard]] std::string_view number_text() const;
  [[nodiscard]] Rational number() const;
  [[nodiscard]] long integer(long least, long most) const;

  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] JsonNode operator[](std::size_t index) const;
  [[nodiscard]] Values numbers() const;
  /// `read` applied to each element of an array.
  template <class Read>
  [[nodiscard]] auto each(const Read& read) const {
    std::vector<decltype(read(*this))> items;
    items.reserve(size());
    for (std::size_t i = 0; i < size(); ++i) items.push_back(read((*this)[i]));
    return items;
  }

  [[nodiscard]] JsonNode at(std::string_view key) const;
  [[nodiscard]] std::optional<JsonNode> find(std::string_view key) const;
  [[nodiscard]] std::vector<std::string> keys() const;
  void allow_only(const std::vector<std::string_view>& allowed) const;
  /// Refuses an object whose "format" is later than `newest`. An absent one means 1.
  void check_format(std::string_view what, long newest = 1) const;

  [[noreturn]] void fail(std::string_view cause) const;
  /// Runs `action`, and puts this place before the message of any error.
  template <class Action>
  auto here(const Action& action) const {
    return at_place(Place{this}, action);
  }

 private:
  friend class JsonDocument;
  /// Finding a path searches the document, so it waits until there is an error.
  struct Place {
    const JsonNode* node;
    explicit operator std::string() const { return node->path(); }
  };

  JsonNode(const JsonDocument& document, const nlohmann::json& node)
      : document_(&document), node_(&node) {}
  void expect(bool holds, std::string_view wanted) const;
  [[nodiscard]] std::string path() const;

  const JsonDocument* document_;
  const nlohmann::json* node_;
};

/// Parsed JSON whose numbers keep their decimal text, at any length. Repeated keys are errors.
class JsonDocument {
 public:
  explicit JsonDocument(std::string text);
  ~JsonDocument();
  JsonDocument(const JsonDocument&) = delete;
  JsonDocument& operator=(const JsonDocument&) = delete;

  [[nodiscard]] JsonNode root() const { return {*this, *tree_}; }

 private:
  friend class JsonNode;
  /// The number whose text starts at `offset`.
  [[nodiscard]] std::string_view number_at(std::size_t offset) const;

  std::string text_;
  std::unique_ptr<nlohmann::json> tree_;  // A number is stored as its offset in text_.
  mutable std::size_t bits_read_ = 0;     // "1e99999" is short, but its value is not.
};

}  // namespace shapcert
