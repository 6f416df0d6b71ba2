#include "algorithms/core/parallel.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <future>

#include "base/cancellation.hpp"
#include "base/floating_point.hpp"

namespace shapcert::algorithms {

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body) {
  const auto cancellable = [&body, flag = CancellationScope::current()](std::size_t index) {
    const CancellationScope scope(flag);
    const StandardFloatingPoint mode;
    stop_if_cancelled();
    body(index);
  };
#ifdef SHAPCERT_PLAIN_THREADS
  // ThreadSanitizer cannot see how the packaged oneTBB synchronises, and would report every task.
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t index = 0; (index = next.fetch_add(1, std::memory_order_relaxed)) < count;) {
      cancellable(index);
    }
  };
  auto other = std::async(std::launch::async, work);
  work();
  other.get();
#else
  // A thread that waits in a nested loop must not take up a task of the outer one.
  tbb::this_task_arena::isolate(
      [&] { tbb::parallel_for(std::size_t{0}, count, cancellable, tbb::simple_partitioner()); });
#endif
}

}  // namespace shapcert::algorithms
