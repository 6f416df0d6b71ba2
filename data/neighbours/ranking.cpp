#include "data/neighbours/ranking.hpp"

#include <algorithm>
#include <cmath>

namespace shapcert::tables {

void Ranking::keep_first(std::size_t count) {
  while (count < tied.size() && tied[count] != 0) ++count;
  const auto cut = [count](auto& list) { list.resize(std::min(count, list.size())); };
  cut(rows);
  cut(distances);
  cut(errors);
  cut(tied);
}

void Ranking::remove(std::uint32_t row) {
  const auto place =
      static_cast<std::size_t>(std::find(rows.begin(), rows.end(), row) - rows.begin());
  if (place + 1 < tied.size() && tied[place] == 0) tied[place + 1] = 0;
  const auto erase = [place](auto& list) {
    if (place < list.size()) list.erase(list.begin() + static_cast<long>(place));
  };
  erase(rows);
  erase(distances);
  erase(errors);
  erase(tied);
}

std::size_t count_within(const Ranking& ranking, const Rational& radius,
                         const ExactDistance& exact) {
  const auto is_within = [&](const double& distance) {
    const auto rank = static_cast<std::size_t>(&distance - ranking.distances.data());
    const double error = ranking.errors[rank];
    if (std::isfinite(error) && abs(distance - radius) > error) return distance < radius;
    return compare(exact(rank), radius) <= 0;
  };
  return std::partition_point(ranking.distances.begin(), ranking.distances.end(), is_within) -
         ranking.distances.begin();
}

}  // namespace shapcert::tables
