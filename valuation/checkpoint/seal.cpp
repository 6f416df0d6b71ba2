#include "valuation/checkpoint/seal.hpp"

#include <bit>
#include <cstdlib>
#include <string_view>
#include <utility>

#include "base/cancellation.hpp"
#include "base/errors.hpp"

namespace shapcert::valuation {

Seal::Seal(const tables::Dataset& data, const tables::Dataset* holdout)
    : features_{&data.train.features} {
  if (data.has_test_set) features_.push_back(&data.test.features);
  if (holdout != nullptr) features_.push_back(&holdout->test.features);
  digest_ = digest();
}

std::uint64_t Seal::digest() const {
  std::uint64_t state = 0;
  for (const auto* features : features_) {
    if (!features->array) continue;
    const tables::Array& array = *features->array;
    const std::size_t rows = array.picked.empty() ? features->rows : array.picked.back() + 1;
    // Each is a count and a stride. The inner one is that along which the bytes lie.
    std::pair outer(static_cast<std::ptrdiff_t>(rows), array.row_stride);
    std::pair inner(static_cast<std::ptrdiff_t>(array.columns), array.column_stride);
    if (std::abs(outer.second) < std::abs(inner.second)) std::swap(outer, inner);
    const auto item = static_cast<std::ptrdiff_t>(array.type.bytes);
    const std::ptrdiff_t together = inner.second == item ? inner.first : 1;
    for (std::ptrdiff_t i = 0; i < outer.first; ++i) {
      stop_if_cancelled();
      for (std::ptrdiff_t j = 0; j < inner.first; j += together) {
        const std::string_view bytes(
            reinterpret_cast<const char*>(array.data + i * outer.second + j * inner.second),
            together * item);
        state = (std::rotl(state, 29) ^ std::hash<std::string_view>()(bytes)) * 0x9e3779b97f4a7c15U;
      }
    }
  }
  return state;
}

void Seal::check() const {
  if (digest() == digest_) return;
  throw InputError(
      "an array of features changed during the run, so its values are void; "
      "leave it alone until the run ends, or give a copy");
}

}  // namespace shapcert::valuation
