#include "algorithms/sampling/tally.hpp"

namespace shapcert::algorithms {

MarginalTally::MarginalTally(const DoubleGame& game, double unit)
    : unit(unit),
      sums(game.weights.size()),
      squares(sums),
      doubts(sums),
      empty_utility_(game.empty_utility),
      utilities_(game),
      joined_(sums) {}

void MarginalTally::add(const Marginals& marginals) {
  const Members members = marginals.members;
  const std::size_t first = marginals.first;
  const std::size_t last = marginals.last;
  double without = empty_utility_;
  bool unsure = false;
  if (!marginals.displaced && !members.empty()) {
    utilities_.set(members.first(members.size() - 1));
    unsure = utilities_.fill(members.back(), members.back() + 1, &without);
  }
  utilities_.set(members);
  if (const auto displaced = marginals.displaced)
    unsure = utilities_.fill(*displaced, *displaced + 1, &without);
  const bool some_unsure = utilities_.fill(first, last, &joined_[first]);
  for (const auto member : members) joined_[member] = without;
  if (marginals.displaced) joined_[*marginals.displaced] = without;

  const double factor = marginals.weight / unit;
  const double spread = marginals.is_drawn ? 1 : 0;
#pragma omp simd
  for (std::size_t i = first; i < last; ++i) {
    const double term = factor * (joined_[i] - without);
    sums[i] += term;
    squares[i] += spread * term * term;
  }
  for (std::size_t i = first; i < last && (unsure || some_unsure); ++i) {
    if (unsure || joined_[i] == JoinedUtilities::too_close) doubts[i] += factor;
  }
  has_draws = has_draws || marginals.is_drawn;
}

}  // namespace shapcert::algorithms
