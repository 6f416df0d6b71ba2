#pragma once

#include <string>
#include <string_view>

#include "valuation/valuation.hpp"

namespace shapcert::valuation {

/// The contents of one valuation's checkpoint files, which docs/reference/formats.md describes.
class Checkpoint {
 public:
  /// The valuation must outlive it.
  explicit Checkpoint(const Valuation& valuation);

  [[nodiscard]] std::string write(const Partial& partial) const;
  /// An empty file is a start. Throws InputError, naming the cause, for one that is damaged, is no
  /// checkpoint, or has other data or settings.
  [[nodiscard]] Partial read(std::string_view file) const;

 private:
  const Valuation* valuation_;
  std::string header_;  // JSON, but for the checksum.
};

}  // namespace shapcert::valuation
