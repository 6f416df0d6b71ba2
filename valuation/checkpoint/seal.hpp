#pragma once

#include <cstdint>
#include <vector>

#include "data/dataset.hpp"

namespace shapcert::valuation {

/// Notices a change to the arrays that data sets read in place.
class Seal {
 public:
  /// Both must outlive it. Of the holdout, which may be null, only the test rows are new.
  Seal(const tables::Dataset& data, const tables::Dataset* holdout);

  /// Throws InputError if their bytes are no longer those that it first saw.
  void check() const;

 private:
  [[nodiscard]] std::uint64_t digest() const;

  std::vector<const tables::Features*> features_;
  std::uint64_t digest_ = 0;
};

}  // namespace shapcert::valuation
