#include "oracles/distances.hpp"

#include <algorithm>
#include <numeric>

namespace shapcert::oracles {
namespace {

/// Entry m of `x` multiplies the roots of the radicands whose bits m has. With the last root apart,
/// x = a + b sqrt(r), and where a and b differ in sign, a^2 - b^2 r says which prevails.
int sign_of(const Values& x, const Values& radicands) {
  if (x.size() == 1) return sgn(x[0]);
  const std::size_t half = x.size() / 2;
  const Values a(x.begin(), x.begin() + static_cast<long>(half));
  const Values b(x.begin() + static_cast<long>(half), x.end());
  const Values others(radicands.begin(), radicands.end() - 1);
  const int first = sign_of(a, others);
  const int second = sign_of(b, others);
  if (first * second >= 0) return first != 0 ? first : second;
  Values difference(half);
  for (std::size_t m = 0; m < half; ++m) {
    for (std::size_t n = 0; n < half; ++n) {
      Rational term = a[m] * a[n] - b[m] * b[n] * radicands.back();
      for (std::size_t j = 0; j < others.size(); ++j) {
        if (((m & n) >> j) % 2 == 1) term *= others[j];
      }
      difference[m ^ n] += term;
    }
  }
  return first * sign_of(difference, others);
}

Rational variance(const std::vector<Row>& train, std::size_t column) {
  Rational mean;
  for (const Row& row : train) mean += row.numbers[column] / train.size();
  Rational squares;
  for (const Row& row : train)
    squares += (row.numbers[column] - mean) * (row.numbers[column] - mean);
  return squares / train.size();
}

Rational dot(const Row& a, const Row& b) {
  Rational total;
  for (std::size_t c = 0; c < a.numbers.size(); ++c) total += a.numbers[c] * b.numbers[c];
  for (std::size_t c = 0; c < a.categories.size(); ++c)
    total += a.categories[c] == b.categories[c] ? 1 : 0;
  return total;
}

Roots distance(const std::vector<Row>& train, const Values& spreads, const Row& row,
               const Row& query, std::string_view metric, bool standardize) {
  if (metric == "cosine") {
    Roots one_less_cosine{{1, 1}};
    one_less_cosine[1 / (dot(row, row) * dot(query, query))] -= dot(row, query);
    return one_less_cosine;
  }
  Rational squares;
  Roots magnitudes;
  for (std::size_t c = 0; c < row.numbers.size(); ++c) {
    const Rational& spread = spreads[c];
    if (spread == 0) continue;
    const Rational difference = row.numbers[c] - query.numbers[c];
    squares += difference * difference / spread;
    magnitudes[1 / spread] += abs(difference);
  }
  for (std::size_t c = 0; c < row.categories.size(); ++c) {
    const auto is_same = [&](const Row& other) { return other.categories[c] == row.categories[c]; };
    if (is_same(query) || (standardize && std::all_of(train.begin(), train.end(), is_same)))
      continue;
    squares += 2;
    magnitudes[1] += 2;
  }
  return metric == "manhattan" ? magnitudes : Roots{{squares, 1}};
}

}  // namespace

int compare(Roots a, const Roots& b) {
  for (const auto& [radicand, factor] : b) a[radicand] -= factor;
  a.erase(0);
  Values x(std::size_t{1} << a.size());
  Values radicands;
  for (const auto& [radicand, factor] : a) {
    x[std::size_t{1} << radicands.size()] = factor;
    radicands.push_back(radicand);
  }
  return sign_of(x, radicands);
}

std::vector<Roots> distances(const std::vector<Row>& train, const Row& query,
                             std::string_view metric, bool standardize) {
  Values spreads;
  for (std::size_t c = 0; c < query.numbers.size(); ++c)
    spreads.push_back(standardize ? variance(train, c) : 1);
  std::vector<Roots> all;
  all.reserve(train.size());
  for (const Row& row : train)
    all.push_back(distance(train, spreads, row, query, metric, standardize));
  return all;
}

std::vector<std::size_t> by_distance(const std::vector<Roots>& distances) {
  std::vector<std::size_t> rows(distances.size());
  std::iota(rows.begin(), rows.end(), 0);
  std::stable_sort(rows.begin(), rows.end(),
                   [&](auto a, auto b) { return compare(distances[a], distances[b]) < 0; });
  return rows;
}

}  // namespace shapcert::oracles
