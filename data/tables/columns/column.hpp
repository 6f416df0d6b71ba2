#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "data/tables/table.hpp"

namespace shapcert::tables {

/// One column of the training table and, unless it is left out, its twin in the test table.
class Column {
 public:
  struct Part {
    const Table* table;
    std::size_t column;

    bool operator==(const Part&) const = default;
  };
  explicit Column(std::vector<Part> parts)
      : parts_(std::move(parts)), training_rows_(parts_[0].table->rows()) {}

  /// Cells are counted through the training rows and then the test rows.
  [[nodiscard]] std::size_t size() const {
    return training_rows_ + (parts_.size() > 1 ? parts_[1].table->rows() : 0);
  }
  [[nodiscard]] std::size_t training_rows() const { return training_rows_; }
  [[nodiscard]] const std::vector<Part>& parts() const { return parts_; }
  [[nodiscard]] const Table& table(std::size_t at) const { return *part(at).table; }
  [[nodiscard]] std::size_t row(std::size_t at) const {
    return at < training_rows_ ? at : at - training_rows_;
  }
  [[nodiscard]] const std::string& name() const { return table(0).columns()[parts_[0].column]; }

  /// These are the table's.
  [[nodiscard]] std::string cell(std::size_t at) const {
    return table(at).cell(row(at), part(at).column);
  }
  [[nodiscard]] std::string_view stored(std::size_t at) const {
    return table(at).stored(row(at), part(at).column);
  }
  [[nodiscard]] std::string place(std::size_t at) const {
    return table(at).place(row(at), part(at).column);
  }
  [[nodiscard]] const TypedColumn* typed(std::size_t at) const {
    return table(at).typed(part(at).column);
  }
  /// The column that has this cell, if it holds binary numbers.
  [[nodiscard]] const TypedColumn* binary(std::size_t at) const {
    const auto* found = typed(at);
    return found != nullptr && found->is_binary() ? found : nullptr;
  }
  [[nodiscard]] NumberStyle style(std::size_t at) const {
    const auto* found = typed(at);
    if (found == nullptr || !(found->is_binary() || found->has_fractions))
      return table(at).number_style();
    return {.fractions = true};
  }
  [[nodiscard]] bool is_categorical() const {
    return typed(0) != nullptr && typed(0)->is_categorical;
  }

  bool is_text = false;  ///< Whether the user calls it categories,
  bool is_kept = false;  ///< or that or a feature, whatever it looks like.

 private:
  [[nodiscard]] const Part& part(std::size_t at) const {
    return parts_[at < training_rows_ ? 0 : 1];
  }

  std::vector<Part> parts_;
  std::size_t training_rows_;
};

}  // namespace shapcert::tables
