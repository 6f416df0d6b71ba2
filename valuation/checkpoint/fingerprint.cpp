#include "valuation/checkpoint/fingerprint.hpp"

#include <bit>

#include "base/cancellation.hpp"
#include "base/text.hpp"

namespace shapcert::valuation {
namespace {

struct Fingerprint {
  std::uint64_t state = 0;

  void add(std::uint64_t word) { state = (std::rotl(state, 29) ^ word) * 0x9e3779b97f4a7c15U + 1; }
  template <class Item>
  requires std::is_arithmetic_v<Item>
  void add(std::span<const Item> items) {
    add(std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(items.data()), items.size_bytes()}));
  }
  template <class Item>
  void add(const std::vector<Item>& items) {
    add(items.size());
    if constexpr (std::is_arithmetic_v<Item>) {
      add(std::span(items));
    } else {
      for (const auto& item : items) add(item);
    }
  }
  void add(const Rational& x) {
    add(static_cast<std::uint64_t>(sgn(x)));
    for (const auto* part : {x.get_num_mpz_t(), x.get_den_mpz_t()})
      add(std::span(mpz_limbs_read(part), mpz_size(part)));
  }
  void add(const tables::CellNumber& cell) {
    add(cell.digits);
    add(std::uint64_t{static_cast<std::uint32_t>(cell.exponent)} << 32U |
        static_cast<std::uint64_t>(cell.form) << 2U | (cell.negative ? 2U : 0U) |
        (cell.filled ? 1U : 0U));
  }
  void add(const tables::Written& column) {
    add(column.cells);
    add(column.fractions);
  }
  void add(const tables::Array& array, std::size_t rows) {
    std::vector<double> numbers(array.columns);
    for (std::size_t row = 0; row < rows; ++row) {
      stop_if_cancelled();
      if (array.type.fits_double()) {
        array.load(row, numbers.data());
        add(numbers);
        continue;
      }
      for (std::size_t c = 0; c < array.columns; ++c) add(tables::CellNumber::of(array.at(row, c)));
    }
  }
  void add(const tables::Samples& samples) {
    add(samples.size());
    add(samples.features.numbers);
    add(samples.features.categories);
    add(samples.features.written);
    if (samples.features.array) add(*samples.features.array, samples.size());
    // Checkpoints hold this digest, so its order is part of their format.
    const std::span<const Values> targets = samples.targets;
    const Values none;
    add(targets.empty() ? none : targets[0]);
    add(targets.empty() ? 0 : targets.size() - 1);
    for (std::size_t output = 1; output < targets.size(); ++output) add(targets[output]);
    add(samples.labels);
    add(samples.bins);
    add(samples.groups);
  }

  [[nodiscard]] std::string text() const { return fmt::format("{:016x}", state); }
};

}  // namespace

DataFingerprint::DataFingerprint(const QueryGames& games) : games_(&games) {
  const auto& data = games.data();
  Fingerprint print;
  print.add(data.train);
  if (data.has_test_set) print.add(data.test);
  if (!data.test.query_weights.empty()) print.add(data.test.query_weights);
  if (data.graph) {
    print.add(data.graph->starts);
    print.add(data.graph->rows);
    print.add(data.graph->distances);
  }
  of_data_ = print.state;
}

std::string DataFingerprint::of(QueryRange queries) const {
  Fingerprint print{of_data_};
  for (std::size_t query = queries.first; query < queries.second && games_->source(); ++query) {
    const Players players = games_->source()(games_->test_rows()[query]);
    print.add(players.rows);
    print.add(players.weights.by_rank);
  }
  return print.text();
}

std::string fingerprint_of(const tables::Samples& samples) {
  Fingerprint print;
  print.add(samples);
  return print.text();
}

std::string fingerprint_of(std::string_view bytes) {
  Fingerprint print;
  print.add(std::span(bytes));
  return print.text();
}

}  // namespace shapcert::valuation
