#pragma once

#include <string>
#include <string_view>

#include "base/errors.hpp"
#include "games/game_json.hpp"
#include "valuation/checkpoint/fingerprint.hpp"
#include "valuation/valuation.hpp"

namespace shapcert::valuation {

/// A checkpoint of release 0.1 is of these data, and needs options that its text names.
class OlderTiesError : public InputError {
 public:
  using InputError::InputError;
};

/// The contents of one valuation's checkpoint files, which docs/reference/formats.md describes.
class Checkpoint {
 public:
  /// The valuation must outlive it.
  explicit Checkpoint(const Valuation& valuation);

  /// `queries` are all, or those of one batch, which comes back from its process in this form.
  [[nodiscard]] std::string write(const Partial& partial, QueryRange queries) const;
  /// Throws InputError, naming the cause, for a file that is damaged, is no checkpoint, or has
  /// other data or settings.
  [[nodiscard]] Partial read(std::string_view file, QueryRange queries) const;

 private:
  [[nodiscard]] Json header(QueryRange queries) const;

  const Valuation* valuation_;
  DataFingerprint data_;
};

/// Whether a checkpoint or a batch comes from work that has found this, and so draws by default.
bool says_share_is_out_of_reach(std::string_view file);
/// What a worker gives in place of a batch that shows it.
std::string batch_out_of_reach();

}  // namespace shapcert::valuation
