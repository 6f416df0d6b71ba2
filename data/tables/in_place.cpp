#include "data/tables/in_place.hpp"

#include <algorithm>
#include <cmath>

#include "base/cancellation.hpp"
#include "base/errors.hpp"
#include "base/text.hpp"
#include "data/tables/columns/numbers.hpp"

namespace shapcert::tables {

bool fill_their_arrays(const std::vector<Column>& features) {
  for (std::size_t c = 0; c < features.size(); ++c) {
    if (features[c].is_text) return false;
    for (const auto& [table, column] : features[c].parts()) {
      if (!table->array() || column != c || table->columns().size() != features.size())
        return false;
    }
  }
  return !features.empty();
}

ArraySurvey::ArraySurvey(const std::vector<Column>& features)
    : features_(&features), fractions_(features.size()) {
  std::vector<double> row(features.size());
  const double* const cells = row.data();
  double* const fractions = fractions_.data();
  const std::size_t width = row.size();
  for (const auto& part : features[0].parts()) {
    const Array& array = part.table->array().value();
    if (array.type.kind != 'f' && (array.type.bytes < 8 || !part.table->has_header())) continue;
    const double small = array.type.bytes == 4 ? 1e6 : 1e15;
    for (std::size_t r = 0; r < part.table->rows(); ++r) {
      stop_if_cancelled();
      array.load(r, row.data());
#pragma omp simd
      for (std::size_t c = 0; c < width; ++c) {
        const double x = std::abs(cells[c]);
        fractions[c] += std::abs((x + 0x1p52) - 0x1p52 - x) + (x < small ? 0 : 1);
      }
    }
  }
}

const Column* ArraySurvey::first_faulty() const {
  const auto found = std::ranges::find_if(fractions_, [](double x) { return std::isnan(x); });
  return found == fractions_.end() ? nullptr : &(*features_)[found - fractions_.begin()];
}

bool ArraySurvey::needs_digits(Notes& notes) const {
  // With its digits and its coordinates, a copied cell takes 32 bytes.
  constexpr std::size_t most_copied_cells = 4'000'000;
  const bool large = features_->size() * features_->front().size() > most_copied_cells;
  const bool is_frame = features_->front().typed(0)->is_printed;
  for (std::size_t c = 0; c < fractions_.size(); ++c) {
    const Column& column = (*features_)[c];
    if (fractions_[c] == 0 || !has_short_floats(column, !large)) continue;
    if (is_frame && !large) return true;
    if (with_digits(column, read_doubles(column).value(), true).written.cells.empty()) continue;
    if (is_frame || !large) return true;
    notes.push_back(fmt::format(
        "column {} holds decimals, but an array of more than {} cells is read in place, as binary "
        "numbers, in which their ties may break",
        c, most_copied_cells));
    break;
  }
  return false;
}

}  // namespace shapcert::tables
