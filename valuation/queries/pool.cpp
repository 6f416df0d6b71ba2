#include "valuation/queries/pool.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdlib>

#include "algorithms/core/flint.hpp"
#include "algorithms/core/parallel.hpp"
#include "algorithms/exp_sum/kernel/kernel.hpp"

namespace shapcert::valuation {
namespace {

/// glibc hands a query's freed memory back to the system, and the next query faults it in again.
/// That can take a third of the time. It keeps twice the largest block that was ever freed, up to
/// 32 MiB, so one untouched block ends this without changing a setting of the host program.
void keep_memory_between_queries() {
  void* volatile block = std::malloc(std::size_t{31} << 20U);
  std::free(block);
}

}  // namespace

std::vector<QueryRange> pending(const Done& done, std::size_t size) {
  std::vector<QueryRange> ranges;
  for (std::size_t query = 0; query < done.size(); ++query) {
    if (done[query] != 0) continue;
    if (ranges.empty() || ranges.back().second != query || query - ranges.back().first == size)
      ranges.emplace_back(query, query);
    ++ranges.back().second;
  }
  return ranges;
}

void share_queries(const QueryGames& games, const Need& need, const Done& done, std::size_t threads,
                   const std::function<void(const Feed&)>& work) {
  const std::size_t left = std::count(done.begin(), done.end(), 0);
  threads = std::min(threads, left);
  // Each thread gets several blocks, so that all end at about the same time.
  const std::size_t share =
      threads <= 1 ? SIZE_MAX : std::bit_floor(std::max<std::size_t>(1, left / (4 * threads)));
  const auto blocks = pending(done, std::min(games.neighbours().block, share));
  // Highway's choice of target is global, so it is made before the threads start.
  static_cast<void>(algorithms::simd_targets());
  keep_memory_between_queries();
  std::atomic<std::size_t> next = 0;
  const Feed feed = [&](const QueryGames::Visit& visit) {
    const auto search = games.search(need);
    for (std::size_t block = next++; block < blocks.size(); block = next++)
      search(blocks[block].first, blocks[block].second, visit);
  };
  algorithms::parallel_for(threads, [&](std::size_t /*thread*/) {
    flint::clean_up_at_thread_exit();
    try {
      work(feed);
    } catch (...) {
      next = blocks.size();
      throw;
    }
  });
}

}  // namespace shapcert::valuation
