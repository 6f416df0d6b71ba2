#include "data/contents.hpp"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "base/cancellation.hpp"

namespace shapcert::tables {
namespace {

void load_numbers(const Features& features, std::size_t row, std::vector<double>& numbers) {
  stop_if_cancelled();
  numbers.resize(features.numeric_columns());
  if (features.array) return features.array->load(row, numbers.data());
  for (std::size_t c = 0; c < numbers.size(); ++c) numbers[c] = features.numbers[c][row];
}

/// For each row, the sum of its shares of the columns' ranges, in whole steps below 2^bits.
std::vector<std::uint64_t> sums_of_shares(const Features& features, int bits) {
  const std::size_t width = features.numeric_columns();
  std::vector<double> numbers;
  std::vector<double> least(width, HUGE_VAL);
  std::vector<double> scales(width, -HUGE_VAL);
  for (std::size_t row = 0; row < features.rows; ++row) {
    load_numbers(features, row, numbers);
#pragma omp simd
    for (std::size_t c = 0; c < width; ++c) {
      least[c] = numbers[c] < least[c] ? numbers[c] : least[c];
      scales[c] = numbers[c] > scales[c] ? numbers[c] : scales[c];
    }
  }
  // No simple share of this is near a whole number, where a change of units could tip it.
  const double steps =
      std::ldexp(0.7853981633974483, std::min(20, bits - int(std::bit_width(width))));
  for (std::size_t c = 0; c < width; ++c) {
    const double range = scales[c] - least[c];
    const bool counts = range > 0x1p-900 && std::isfinite(range);
    scales[c] = counts ? steps / range : 0;
    if (!counts) least[c] = 0;
  }
  std::vector<std::uint64_t> sums(features.rows);
  for (std::size_t row = 0; row < features.rows; ++row) {
    load_numbers(features, row, numbers);
    std::int64_t sum = 0;
#pragma omp simd reduction(+ : sum)
    for (std::size_t c = 0; c < width; ++c)
      sum += static_cast<std::int32_t>((numbers[c] - least[c]) * scales[c]);
    sums[row] = sum;
  }
  return sums;
}

}  // namespace

std::uint64_t word_of(double x) { return std::bit_cast<std::uint64_t>(x + 0.0); }

std::uint64_t hash_of(const Features& features, std::size_t row) {
  thread_local std::vector<double> numbers;
  load_numbers(features, row, numbers);
  std::uint64_t hash = 0;
  for (std::size_t c = 0; c < numbers.size(); ++c) hash += mixed(c, word_of(numbers[c]));
  for (const auto& codes : features.categories) hash = mixed(hash, codes[row]);
  return hash;
}

int compare_rows(const Features& features, std::size_t row, std::size_t other) {
  for (std::size_t c = 0; c < features.numeric_columns(); ++c) {
    if (features.cell(row, c) == features.cell(other, c)) continue;
    if (const int sign = cmp(features.exact(row, c), features.exact(other, c))) return sign;
  }
  for (const auto& codes : features.categories) {
    if (codes[row] != codes[other]) return codes[row] < codes[other] ? -1 : 1;
  }
  return 0;
}

std::vector<std::size_t> spread_rows(const Features& features, std::size_t count) {
  const std::size_t n = features.rows;
  std::vector<std::size_t> rows(std::min(n, count));
  std::iota(rows.begin(), rows.end(), 0);
  if (n <= count) return rows;
  const int row_bits = static_cast<int>(std::bit_width(n));
  auto keys = sums_of_shares(features, 64 - row_bits);
  for (std::size_t row = 0; row < n; ++row) keys[row] = keys[row] << row_bits | row;
  hwy::Sorter()(keys.data(), n, hwy::SortAscending());

  const std::uint64_t row_mask = (std::uint64_t{1} << row_bits) - 1;
  std::vector<std::pair<std::uint64_t, std::size_t>> run;  // Rows of one sum, by their hashes.
  std::size_t first = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t place = (2 * i + 1) * n / (2 * count);
    if (place >= first + run.size()) {
      run.clear();
      first = std::lower_bound(keys.begin(), keys.end(), keys[place] & ~row_mask) - keys.begin();
      for (std::size_t at = first; at < n && (keys[at] ^ keys[place]) <= row_mask; ++at)
        run.emplace_back(hash_of(features, keys[at] & row_mask), keys[at] & row_mask);
      std::sort(run.begin(), run.end());
    }
    rows[i] = run[place - first].second;
  }
  return rows;
}

}  // namespace shapcert::tables
