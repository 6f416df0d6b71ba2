#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "valuation/valuation.hpp"

/// A valuation from start to end, as the command and Python both run it.
namespace shapcert::valuation {

struct Job {
  const tables::Dataset& data;
  Settings settings;
  PlayerSource source = {};
  /// The same training rows, with a holdout as the test set.
  const tables::Dataset* holdout = nullptr;
  std::optional<std::string> checkpoint = {};  ///< A file to resume from, and to save to.
};

/// A long part of a job.
struct Stage {
  std::string_view what;  ///< The things that it counts.
  std::size_t total;
  std::size_t done = 0;
  std::optional<Estimate> expected = {};
};

/// Processes that value batches of queries, each with value_batch.
struct Cluster {
  /// Takes what value_batch gave for these queries.
  using Take = std::function<void(QueryRange, std::string_view)>;

  std::size_t workers;
  std::optional<std::size_t> threads;  ///< Of all workers together, unless they are this machine's.
  std::optional<std::size_t> batch_size;
  /// If `draws`, the workers' settings must say TiedRows::draw.
  std::function<void(const std::vector<QueryRange>&, bool draws, const Take&)> run;
};

/// What a job asks of its caller. Only `count` is called from other threads than the caller's.
struct FrontEnd {
  std::function<void(const Stage&)> begin = [](const Stage&) {};
  /// So many more of the stage's things are done.
  std::function<void(std::size_t)> count = [](std::size_t) {};
  /// Runs a long step, perhaps on a thread that can be cancelled.
  std::function<void(const std::function<void()>&)> perform = [](const auto& step) { step(); };
  std::optional<Cluster> cluster = {};  ///< Otherwise oneTBB's threads do the work.
};

/// Starts anew with drawn orders if a query shows that the mean over all is out of reach. Whether
/// one does depends on no order, and a table without ties pays nothing to find out.
Result run_job(const Job& job, const FrontEnd& front = {});

/// The totals of some queries, with what shows that they are of this job's data and settings.
std::string value_batch(const Job& job, QueryRange queries);

}  // namespace shapcert::valuation
