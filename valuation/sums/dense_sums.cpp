#include "valuation/sums/dense_sums.hpp"

#include <cmath>
#include <utility>

namespace shapcert::valuation {

DenseSums::DenseSums(const tables::Dataset& data, const Rational& scale, bool keeps_moments)
    : groups_(data.train.groups),
      unit_exponent_(spread_unit_exponent(scale) + coarser),
      sums_(data.train.size()),
      squares_(keeps_moments ? sums_.size() : 0),
      latest_(slots * squares_.size()),
      by_provider_(keeps_moments ? slots * data.group_names.size() : 0) {}

void DenseSums::add(std::span<const std::uint32_t> rows, const algorithms::Enclosures& found,
                    Totals& totals) {
  const double per_unit = std::ldexp(1, -unit_exponent_);
  const double* const values = found.values.data();
  std::int64_t* const cells =
      latest_.empty() ? sums_.data() : &latest_[held_ % slots * sums_.size()];
  for (std::size_t r = 0; r < rows.size(); ++r)
    cells[rows[r]] += static_cast<std::int64_t>(values[r] * per_unit);
  // Each of the two truncations loses less than a unit.
  error_ += static_cast<std::int64_t>(found.shared_error * per_unit) + 2;
  if (++held_ % slots == 0) fold_latest(totals.spread);
  if (held_ == most_held) flush(totals);
}

void DenseSums::fold_latest(Spread& spread) {
  const std::size_t n = squares_.size();
  std::int64_t* const latest = latest_.data();
  for (std::size_t row = 0; row < n; ++row) {
    std::int64_t* const of_provider =
        groups_.empty() ? nullptr : &by_provider_[groups_[row] * slots];
    std::int64_t sum = 0;
    __uint128_t squares = 0;
#pragma GCC unroll 4
    for (std::size_t slot = 0; slot < slots; ++slot) {
      const std::int64_t units = std::exchange(latest[slot * n + row], 0);
      sum += units;
      if (of_provider != nullptr) of_provider[slot] += units;
      squares += __int128_t{units} * units;
    }
    sums_[row] += sum;
    squares_[row] += squares;
  }
  const int shift = provider_shift(n);
  for (std::size_t at = 0; at < by_provider_.size(); ++at) {
    const __int128_t units = std::exchange(by_provider_[at], 0);
    spread.providers[at / slots].add(static_cast<std::int64_t>((units << coarser) >> shift));
  }
}

void DenseSums::flush(Totals& totals) {
  if (std::exchange(held_, 0) % slots != 0) fold_latest(totals.spread);
  const auto finer = __int128_t{1} << (unit_exponent_ - totals.arithmetic.unit_exponent);
  const __int128_t error = finer * std::exchange(error_, 0);
  for (std::size_t row = 0; row < sums_.size(); ++row) {
    const __int128_t sum = std::exchange(sums_[row], 0);
    totals.narrow[row].value += sum * finer;
    totals.narrow[row].error += error;
    if (squares_.empty()) continue;
    totals.spread.rows[row].add(sum << coarser, std::exchange(squares_[row], 0) << 2 * coarser);
  }
}

}  // namespace shapcert::valuation
