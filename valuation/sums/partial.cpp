#include "valuation/sums/partial.hpp"

#include <algorithm>

namespace shapcert::valuation {

std::vector<QueryRange> Partial::pending(std::size_t size) const {
  std::vector<QueryRange> ranges;
  for (std::size_t query = 0; query < done.size(); ++query) {
    if (done[query] != 0) continue;
    if (ranges.empty() || ranges.back().second != query || query - ranges.back().first == size)
      ranges.emplace_back(query, query);
    ++ranges.back().second;
  }
  return ranges;
}

std::size_t Partial::queries_left() const { return std::count(done.begin(), done.end(), 0); }

void Pace::run(const std::function<void()>& chore) {
  const auto start = Clock::now();
  chore();
  const auto end = Clock::now();
  due_ = end + std::max<Clock::duration>(least_pause, 100 * (end - start));
}

void Collector::take(Totals totals, const std::vector<std::size_t>& queries) {
  if (queries.empty()) return;
  const std::lock_guard lock(mutex_);
  // Values by query are moved, since a copy of them may not fit.
  auto by_query = std::exchange(totals.spread.by_query, {});
  partial_.totals.merge(totals);
  partial_.totals.spread.by_query.merge(by_query);
  for (const auto query : queries) partial_.done.at(query) = 1;
  unsaved_ = saves();
  if (unsaved_ && pace_.is_due()) pace_.run([&] { close(); });
}

void Collector::close() {
  if (std::exchange(unsaved_, false)) save_(partial_);
}

}  // namespace shapcert::valuation
