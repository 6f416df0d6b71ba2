#include "valuation/job.hpp"

#include <algorithm>
#include <filesystem>
#include <numeric>

#include "base/files.hpp"
#include "base/text.hpp"
#include "valuation/checkpoint/checkpoint.hpp"
#include "valuation/checkpoint/resuming.hpp"
#include "valuation/checkpoint/seal.hpp"
#include "valuation/refusals.hpp"
#include "valuation/results/holdout.hpp"

namespace shapcert::valuation {
namespace {

void check_checkpoint_path(const std::string& path) {
  std::error_code unknown;
  if (is_stream(path) || std::filesystem::is_directory(path, unknown))
    throw InputError(mention("checkpoint") + " must be a regular file");
  at_place(mention("checkpoint"), [&] { check_creatable(path); });
}

/// Several batches for each worker, and none so long that progress and checkpoints lag far behind.
std::size_t batch_size(const Cluster& cluster, std::size_t queries, const Estimate& expected) {
  constexpr double least_batches = 4;
  constexpr double most_seconds = 60;
  const std::size_t batches =
      cluster.workers *
      static_cast<std::size_t>(std::max(least_batches, expected.seconds() / most_seconds));
  return cluster.batch_size.value_or((queries + batches - 1) / batches);
}

/// A job, once its inputs are checked and its earlier work is read.
class Run {
 public:
  Run(const Job& job, const FrontEnd& front)
      : job_(job),
        front_(front),
        seal_(job.data, job.holdout),
        valuation_(job.data, job.settings, job.source),
        all_(0, valuation_.games().queries()),
        partial_(valuation_.start()) {
    if (job.holdout != nullptr)
      at_place(mention("holdout"), [&] { holdout_.emplace(*job.holdout, valuation_.games()); });
    if (job.checkpoint || front.cluster) format_.emplace(valuation_);
    if (job.checkpoint) resume(*job.checkpoint);
    expected_ = valuation_.estimate(partial_.done);
    if (front.cluster) expected_.threads = front.cluster->threads.value_or(expected_.threads);
  }

  Result to_the_end() {
    front_.begin({"queries", all_.second, partial_.totals.queries, expected_});
    value_queries();
    std::optional<Result> result;
    front_.perform([&] {
      seal_.check();
      result = valuation_.finish(std::move(partial_.totals));
    });
    if (unsaved_) result.value().notes.push_back(*unsaved_);
    if (holdout_) measure(*holdout_, result.value());
    return std::move(result.value());
  }

 private:
  void resume(const std::string& path) {
    check_checkpoint_path(path);
    std::error_code unknown;
    const std::string file =
        std::filesystem::exists(path, unknown) ? read_whole(path, SIZE_MAX) : "";
    if (file.empty()) return;
    const Settings& settings = job_.settings;
    const bool drew = says_share_is_out_of_reach(file);
    if (drew && !settings.tied_rows && !settings.share_is_out_of_reach)
      throw ShareOutOfReach("so the checkpoint says");
    // It holds the work that this job has just given up.
    if (settings.share_is_out_of_reach && !drew) return;
    at_place(cannot_resume_from(path), [&] { partial_ = format_.value().read(file, all_); });
    valuation_.catch_up(partial_);
  }

  /// The work is worth more than its checkpoint, so it goes on if that cannot be written.
  void save(const Partial& partial) {
    seal_.check();
    const std::string contents = format_.value().write(partial, all_);
    const std::string_view whole = contents;
    try {
      write_whole(job_.checkpoint.value(), {&whole, 1});
      unsaved_.reset();
    } catch (const InputError& error) {
      unsaved_ = fmt::format("the checkpoint lacks the last of the work: {}", error.what());
    }
  }

  void value_queries() {
    Collector collector(partial_, job_.checkpoint
                                      ? [this](const Partial& partial) { save(partial); }
                                      : Collector::Save());
    const Done done = partial_.done;
    try {
      if (front_.cluster) {
        run_batches(*front_.cluster, collector, done);
      } else {
        front_.perform(
            [&] { valuation_.complete(collector, done, expected_, [&] { front_.count(1); }); });
      }
    } catch (...) {
      collector.close();
      throw;
    }
    collector.close();
  }

  void run_batches(const Cluster& cluster, Collector& collector, const Done& done) const {
    bool is_out_of_reach = false;
    const auto take = [&](QueryRange range, std::string_view batch) {
      is_out_of_reach = is_out_of_reach || says_share_is_out_of_reach(batch);
      if (is_out_of_reach) return;
      std::vector<std::size_t> queries(range.second - range.first);
      std::iota(queries.begin(), queries.end(), range.first);
      at_place("a worker's batch is refused",
               [&] { collector.take(format_.value().read(batch, range).totals, queries); });
      front_.count(queries.size());
    };
    cluster.run(pending(done, batch_size(cluster, all_.second, expected_)),
                job_.settings.share_is_out_of_reach, take);
    if (is_out_of_reach) throw ShareOutOfReach("so a worker says");
  }

  void measure(const Holdout& holdout, Result& result) const {
    front_.begin({"rows of the holdout", holdout.queries()});
    front_.perform([&] {
      result.removal = holdout.removal(result, [&] { front_.count(1); });
      seal_.check();
      for (auto& note : holdout.notes(job_.data)) result.notes.push_back(std::move(note));
    });
  }

  const Job& job_;
  const FrontEnd& front_;
  Seal seal_;
  Valuation valuation_;
  QueryRange all_;
  Partial partial_;
  std::optional<Holdout> holdout_;
  std::optional<Checkpoint> format_;
  std::optional<std::string> unsaved_;  // Why the last save failed.
  Estimate expected_{};
};

}  // namespace

Result run_job(const Job& job, const FrontEnd& front) {
  const auto attempt = [&front](const Job& tried) {
    std::optional<Run> run;
    front.perform([&] { run.emplace(tried, front); });
    return run.value().to_the_end();
  };
  try {
    return attempt(job);
  } catch (const ShareOutOfReach&) {
    Job drawn = job;
    drawn.settings.share_is_out_of_reach = true;
    return attempt(drawn);
  }
}

std::string value_batch(const Job& job, QueryRange queries) {
  const Valuation valuation(job.data, job.settings, job.source);
  try {
    const Partial batch{valuation.run(queries.first, queries.second),
                        Done(valuation.games().queries())};
    return Checkpoint(valuation).write(batch, queries);
  } catch (const ShareOutOfReach&) {
    return batch_out_of_reach();
  }
}

}  // namespace shapcert::valuation
