#include "data/neighbours/geometry.hpp"

#include "base/floating_point.hpp"
#include "data/neighbours/ranker.hpp"

namespace shapcert::tables {

Ranking Geometry::rank(const Features& queries, std::size_t query) const {
  const StandardFloatingPoint mode;
  const Features one = queries.select({query});
  const Distances distances(*train_, one, metric_, standardize_);
  Ranker ranker(distances);
  ranker.prepare(std::array<std::size_t, 1>{});
  Ranking ranking = ranker.rank(0);
  ranker.measure(ranking, true);
  for (std::size_t rank = 0; rank < ranking.rows.size(); ++rank) {
    ranker.sharpen(ranking, rank);
    if (rank > 0)
      ranking.distances[rank] = std::max(ranking.distances[rank], ranking.distances[rank - 1]);
  }
  return ranking;
}

double Geometry::median_distance() const {
  const StandardFloatingPoint mode;
  return Distances(*train_, *train_, metric_, standardize_).median();
}

}  // namespace shapcert::tables
