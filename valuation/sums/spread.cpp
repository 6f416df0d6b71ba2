#include "valuation/sums/spread.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/errors.hpp"

namespace shapcert::valuation {
namespace {

std::int64_t whole_units(double x) { return static_cast<std::int64_t>(x); }

}  // namespace

int spread_unit_exponent(const Rational& scale) {
  return static_cast<int>(binary_exponent(scale)) - 60;
}

int provider_shift(std::size_t rows) { return static_cast<int>(std::bit_width(rows)); }

std::pair<Integer, Integer> Moments::sums() const {
  const __int128_t carries = (rest_ + (__int128_t{1} << (carry_place - 1))) >> carry_place;
  return {as_integer(rest_ - (carries << carry_place)),
          (as_integer(carries) << 128U) + as_integer(squares_)};
}

void Spread::merge(Spread&& other) {
  if (rows.size() != other.rows.size() || providers.size() != other.providers.size() ||
      twice_weighted.size() != other.twice_weighted.size()) {
    throw InputError("the partial results come from different valuations");
  }
  for (std::size_t row = 0; row < rows.size(); ++row) rows[row].merge(other.rows[row]);
  for (std::size_t g = 0; g < providers.size(); ++g) providers[g].merge(other.providers[g]);
  for (std::size_t at = 0; at < twice_weighted.size(); ++at)
    twice_weighted[at] += other.twice_weighted[at];
  by_query.merge(other.by_query);
}

SpreadRecorder::SpreadRecorder(const tables::Dataset& data, const QueryWeights& weights,
                               const Rational& scale, bool keeps_moments, bool keeps_queries)
    : data_(&data),
      weights_(&weights),
      keeps_moments_(keeps_moments),
      keeps_queries_(keeps_queries),
      unit_exponent_(spread_unit_exponent(scale)),
      provider_shift_(provider_shift(data.train.size())) {}

Spread SpreadRecorder::empty() const {
  if (!keeps_moments_) return {};
  Spread spread{std::vector<Moments>(data_->train.size()),
                std::vector<Moments>(data_->group_names.size())};
  if (!weights_->are_even())
    spread.twice_weighted.resize(spread.rows.size() + spread.providers.size());
  return spread;
}

void SpreadRecorder::add_game(std::span<const double> values) {
  if (!is_wanted()) return;
  const double per_unit = std::ldexp(1, -unit_exponent_) / static_cast<double>(data_->outputs());
  by_rank_.resize(values.size());
  for (std::size_t r = 0; r < values.size(); ++r) by_rank_[r] += values[r] * per_unit;
}

void SpreadRecorder::add_game(const algorithms::Solution& solution) {
  if (!is_wanted()) return;
  const Rational unit = signed_power(2, unit_exponent_) * data_->outputs();
  by_rank_.resize(solution.size());
  for (std::size_t r = 0; r < solution.size(); ++r)
    by_rank_[r] += to_double(solution.value(r) / unit);
}

void SpreadRecorder::add_moments(std::span<const std::uint32_t> rows, double part, Spread& spread) {
  const auto record = [&](Moments& moments, std::size_t at, double units) {
    moments.add(whole_units(part * units));
    if (!spread.twice_weighted.empty())
      spread.twice_weighted[at] += whole_units(part * part * units);
  };
  for (std::size_t r = 0; r < rows.size(); ++r) {
    // Rows come in rank order, so each is a miss in the cache.
    __builtin_prefetch(&spread.rows[rows[std::min(r + 24, rows.size() - 1)]], 1);
    // Only an estimate with a large error can lie so far out.
    record(spread.rows[rows[r]], rows[r], std::clamp(by_rank_[r], -0x1p62, 0x1p62));
  }
  const auto& groups = data_->train.groups;
  if (groups.empty()) return;
  by_provider_.resize(spread.providers.size());
  for (std::size_t r = 0; r < rows.size(); ++r)
    by_provider_[groups[rows[r]]] += std::clamp(by_rank_[r], -0x1p62, 0x1p62);
  const double shrink = std::ldexp(1, -provider_shift_);
  const auto settle = [&](std::size_t g) {
    record(spread.providers[g], spread.rows.size() + g, std::exchange(by_provider_[g], 0) * shrink);
  };
  if (rows.size() < by_provider_.size()) {
    for (const auto row : rows) settle(groups[row]);
  } else {
    for (std::size_t g = 0; g < by_provider_.size(); ++g) settle(g);
  }
}

void SpreadRecorder::end_query(std::size_t query, std::size_t place,
                               std::span<const std::uint32_t> rows, Spread& spread) {
  if (keeps_moments_ && !by_rank_.empty())
    add_moments(rows, to_double(weights_->part(query)), spread);
  if (keeps_queries_) {
    auto& by_row = spread.by_query[place];
    by_row.resize(data_->train.size());
    for (std::size_t r = 0; r < rows.size(); ++r)
      by_row[rows[r]] = std::ldexp(by_rank_[r], unit_exponent_);
  }
  by_rank_.clear();
}

StandardErrors SpreadRecorder::standard_errors(const Spread& spread,
                                               const Rational& divisor) const {
  if (!keeps_moments_) return {};
  const std::size_t count = weights_->counted();
  const Rational parts = to_double(weights_->all_parts());
  const Rational squared_parts = weights_->squared_parts();
  const Wide factor = sqrt(Wide(count)) / to_double(divisor);
  std::size_t at = 0;
  const auto errors_of = [&](const std::vector<Moments>& list, int exponent) {
    std::vector<Wide> errors;
    errors.reserve(list.size());
    for (const auto& moments : list) {
      const auto [sum, squares] = moments.sums();
      // The count times the sum of (part (value - mean))^2.
      Integer scatter = squares * count - sum * sum;
      if (!weights_->are_even()) {
        const Rational mean = sum / parts;
        const Integer twice = as_integer(spread.twice_weighted[at++]);
        scatter = round_down((squares - mean * (2 * twice - mean * squared_parts)) * count);
      }
      const double deviation =
          std::sqrt(std::max(0.0, scatter.get_d()) / static_cast<double>(count * (count - 1)));
      errors.push_back(ldexp(deviation * factor, exponent));
    }
    return errors;
  };
  return {errors_of(spread.rows, unit_exponent_),
          errors_of(spread.providers, unit_exponent_ + provider_shift_)};
}

}  // namespace shapcert::valuation
