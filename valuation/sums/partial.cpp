#include "valuation/sums/partial.hpp"

#include <algorithm>

namespace shapcert::valuation {

void Pace::run(const std::function<void()>& chore) {
  const auto start = Clock::now();
  chore();
  const auto end = Clock::now();
  due_ = end + std::max<Clock::duration>(least_pause, 100 * (end - start));
}

void Collector::take(Totals totals, const std::vector<std::size_t>& queries) {
  if (queries.empty()) return;
  const std::lock_guard lock(mutex_);
  partial_.totals.merge(std::move(totals));
  for (const auto query : queries) partial_.done.at(query) = 1;
  unsaved_ = saves();
  if (unsaved_ && pace_.is_due()) pace_.run([&] { close(); });
}

void Collector::close() {
  if (std::exchange(unsaved_, false)) save_(partial_);
}

}  // namespace shapcert::valuation
