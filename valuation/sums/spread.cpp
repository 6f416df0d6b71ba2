#include "valuation/sums/spread.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/errors.hpp"

namespace shapcert::valuation {
namespace {

Integer from_bits(__uint128_t x) {
  return (Integer(static_cast<unsigned long>(x >> 64U)) << 64U) + static_cast<unsigned long>(x);
}

std::int64_t whole_units(double x) { return static_cast<std::int64_t>(x); }

}  // namespace

int spread_unit_exponent(const Rational& scale) {
  return static_cast<int>(binary_exponent(scale)) - 60;
}

int provider_shift(std::size_t rows) { return static_cast<int>(std::bit_width(rows)); }

long double Moments::deviation(std::size_t count) const {
  const __int128_t carries = (rest_ + (__int128_t{1} << (carry_place - 1))) >> carry_place;
  const __int128_t signed_sum = rest_ - (carries << carry_place);
  const Integer sum = from_bits(signed_sum < 0 ? -signed_sum : signed_sum);
  const Integer scatter = ((from_bits(carries) << 128U) + from_bits(squares_)) * count - sum * sum;
  return std::sqrt(scatter.get_d() / static_cast<double>(count * (count - 1)));
}

void Spread::merge(Spread&& other) {
  if (rows.size() != other.rows.size() || providers.size() != other.providers.size()) {
    throw InputError("the partial results come from different valuations");
  }
  for (std::size_t row = 0; row < rows.size(); ++row) rows[row].merge(other.rows[row]);
  for (std::size_t g = 0; g < providers.size(); ++g) providers[g].merge(other.providers[g]);
  by_query.merge(other.by_query);
}

SpreadRecorder::SpreadRecorder(const tables::Dataset& data, const Rational& scale,
                               bool keeps_moments, bool keeps_queries)
    : data_(&data),
      keeps_moments_(keeps_moments),
      keeps_queries_(keeps_queries),
      unit_exponent_(spread_unit_exponent(scale)),
      provider_shift_(provider_shift(data.train.size())) {}

Spread SpreadRecorder::empty() const {
  if (!keeps_moments_) return {};
  return {std::vector<Moments>(data_->train.size()),
          std::vector<Moments>(data_->group_names.size())};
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

void SpreadRecorder::add_moments(std::span<const std::uint32_t> rows, Spread& spread) {
  for (std::size_t r = 0; r < rows.size(); ++r) {
    // Rows come in rank order, so each is a miss in the cache.
    __builtin_prefetch(&spread.rows[rows[std::min(r + 24, rows.size() - 1)]], 1);
    // Only an estimate with a large error can lie so far out.
    spread.rows[rows[r]].add(whole_units(std::clamp(by_rank_[r], -0x1p62, 0x1p62)));
  }
  const auto& groups = data_->train.groups;
  if (groups.empty()) return;
  by_provider_.resize(spread.providers.size());
  for (std::size_t r = 0; r < rows.size(); ++r)
    by_provider_[groups[rows[r]]] += std::clamp(by_rank_[r], -0x1p62, 0x1p62);
  const double shrink = std::ldexp(1, -provider_shift_);
  const auto settle = [&](std::size_t g) {
    spread.providers[g].add(whole_units(std::exchange(by_provider_[g], 0) * shrink));
  };
  if (rows.size() < by_provider_.size()) {
    for (const auto row : rows) settle(groups[row]);
  } else {
    for (std::size_t g = 0; g < by_provider_.size(); ++g) settle(g);
  }
}

void SpreadRecorder::end_query(std::size_t query, std::span<const std::uint32_t> rows,
                               Spread& spread) {
  if (keeps_moments_ && !by_rank_.empty()) add_moments(rows, spread);
  if (keeps_queries_) {
    auto& by_row = spread.by_query[query];
    by_row.resize(data_->train.size());
    for (std::size_t r = 0; r < rows.size(); ++r)
      by_row[rows[r]] = std::ldexp(by_rank_[r], unit_exponent_);
  }
  by_rank_.clear();
}

StandardErrors SpreadRecorder::standard_errors(const Spread& spread, std::size_t queries,
                                               std::size_t divisor) const {
  const long double factor = std::sqrt(static_cast<long double>(queries)) / divisor;
  const auto errors_of = [&](const std::vector<Moments>& list, int exponent) {
    std::vector<long double> errors;
    errors.reserve(list.size());
    for (const auto& moments : list)
      errors.push_back(std::ldexp(moments.deviation(queries) * factor, exponent));
    return errors;
  };
  return {errors_of(spread.rows, unit_exponent_),
          errors_of(spread.providers, unit_exponent_ + provider_shift_)};
}

}  // namespace shapcert::valuation
