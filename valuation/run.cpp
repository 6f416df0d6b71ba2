#include <algorithm>
#include <atomic>
#include <bit>

#include "algorithms/core/flint.hpp"
#include "algorithms/core/parallel.hpp"
#include "algorithms/exp_sum/kernel.hpp"
#include "base/cancellation.hpp"
#include "base/floating_point.hpp"
#include "valuation/match_totals.hpp"
#include "valuation/valuation.hpp"

// How a Valuation shares its queries among threads.
namespace shapcert::valuation {
namespace {

/// Equal blocks, of which each worker gets several, so that all end at about the same time.
std::size_t block_size(std::size_t queries, std::size_t workers, std::size_t preferred) {
  const std::size_t share = std::max<std::size_t>(1, queries / (4 * workers));
  return workers == 1 ? preferred : std::min(preferred, std::bit_floor(share));
}

}  // namespace

/// One thread's totals, until it hands them in.
class Valuation::Worker {
 public:
  Worker(const Valuation& valuation, Collector& collector)
      : valuation_(valuation),
        collector_(collector),
        totals_(valuation.no_totals()),
        recorder_(valuation.recorder()) {
    if (!valuation.sums_matches_) return;
    const auto& games = valuation.games_;
    const Settings& settings = games.settings();
    // Squares alone are quicker to keep than a query's values.
    squares_suffice_ = settings.spread && !settings.per_query;
    matches_.emplace(games.data(), games.rules().k, squares_suffice_);
  }

  void add(std::size_t query, Players& players) {
    stop_if_cancelled();
    const auto& games = valuation_.games_;
    for (std::size_t output = 0; output < games.data().outputs() && !players.rows.empty();
         ++output) {
      if (matches_) {
        add_matches(*matches_, query, players);
      } else {
        valuation_.within_limits(query, [&] {
          valuation_.add_values({query, output}, players, totals_, recorder_);
        });
      }
      valuation_.add_gain({query, output}, players, totals_);
    }
    if (!squares_suffice_) recorder_.end_query(query, players.rows, totals_.spread);
    ++totals_.queries;
    totals_.raised_weights += players.weights.raised;
    totals_.fallbacks += players.fallbacks;
    queries_.push_back(query);
    if (!collector_.saves() || !pace_.is_due()) return;
    pace_.run([&] {
      hand_in();
      totals_ = valuation_.no_totals();
    });
  }

  void hand_in() {
    if (matches_) matches_->flush(totals_);
    collector_.take(std::move(totals_), std::exchange(queries_, {}));
  }

 private:
  void add_matches(MatchTotals& matches, std::size_t query, const Players& players) {
    const auto& games = valuation_.games_;
    const bool records = recorder_.is_wanted() && !squares_suffice_;
    matches.add(players.rows, games.data().test.labels[games.test_rows()[query]],
                records ? &by_rank_ : nullptr, totals_);
    if (records) recorder_.add_game(by_rank_);
    if (const auto& engine = valuation_.in_doubles_) totals_.engines.emplace(engine->name);
  }

  const Valuation& valuation_;
  Collector& collector_;
  Totals totals_;
  std::vector<std::size_t> queries_;
  SpreadRecorder recorder_;
  std::optional<MatchTotals> matches_;
  bool squares_suffice_ = false;
  std::vector<double> by_rank_;
  Pace pace_;
};

Totals Valuation::no_totals() const {
  Totals totals(arithmetic_, games_.data().train.size());
  totals.spread = recorder().empty();
  return totals;
}

Partial Valuation::start() const {
  return {no_totals(), std::vector<std::uint8_t>(games_.queries())};
}

void Valuation::complete(Partial& partial, const std::function<void()>& on_query,
                         const Collector::Save& save) const {
  const std::size_t left = partial.queries_left();
  if (left == 0) return;
  const StandardFloatingPoint mode;
  const std::size_t first =
      std::find(partial.done.begin(), partial.done.end(), 0) - partial.done.begin();
  const std::size_t workers = std::min(threads_for(games_, checked_price(first)), left);
  // Highway's choice of target is global, so it is made before the threads start.
  static_cast<void>(algorithms::simd_targets());

  const auto blocks = partial.pending(block_size(left, workers, games_.neighbours().block));
  std::atomic<std::size_t> next = 0;
  Collector collector(partial, save);
  const auto work = [&] {
    Worker worker(*this, collector);
    const auto search = games_.search(needed_.count);
    for (std::size_t block = next++; block < blocks.size(); block = next++) {
      search(blocks[block].first, blocks[block].second, [&](std::size_t query, Players& players) {
        worker.add(query, players);
        on_query();
      });
    }
    worker.hand_in();
  };
  algorithms::parallel_for(workers, [&](std::size_t /*worker*/) {
    flint::clean_up_at_thread_exit();
    try {
      work();
    } catch (...) {
      next = blocks.size();
      throw;
    }
  });
  collector.close();
}

Totals Valuation::run(std::size_t first, std::size_t last,
                      const std::function<void(std::size_t)>& progress) const {
  if (first >= last || last > games_.queries()) {
    throw InputError("the range of queries is empty or past the test rows");
  }
  Partial partial = start();
  for (std::size_t query = 0; query < partial.done.size(); ++query)
    partial.done[query] = query < first || query >= last ? 1 : 0;
  std::atomic<std::size_t> done = 0;
  complete(partial, [&] {
    if (progress) progress(++done);
  });
  return std::move(partial.totals);
}

}  // namespace shapcert::valuation
