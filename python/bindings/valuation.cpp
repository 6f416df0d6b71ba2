#include <tbb/task_arena.h>

#include <atomic>
#include <string>

#include "base/floating_point.hpp"
#include "data/tables/gaps.hpp"
#include "python/bindings/bindings.hpp"
#include "valuation/job.hpp"

namespace shapcert::python {
namespace {

/// Data and settings. It copies the data, but for arrays of features, which it keeps alive.
class Inputs {
 public:
  Inputs(nb::handle train, nb::handle test, std::vector<std::string> class_names,
         std::size_t providers, nb::handle ranking, nb::handle graph, const Options& options,
         int threads)
      : arrays_(nb::make_tuple(train.attr("numbers"), test.attr("numbers"))),
        threads_(std::min(threads, tbb::this_task_arena::max_concurrency())) {
    const StandardFloatingPoint mode;
    data_ = {.train = samples_of(train),
             .test = samples_of(test),
             .class_names = std::move(class_names),
             .group_names = std::vector<std::string>(providers),
             .has_test_set = !train.is(test),
             .graph = graph_of(graph)};
    auto choices = read_choices(options);
    if (!ranking.is_none()) {
      valuation::settle_for_given_order(choices, nb::cast<bool>(ranking.attr("weighted")));
    }
    if (data_.graph) valuation::settle_for_given_graph(choices);
    if (choices.encoding.missing == tables::Missing::mean) {
      tables::fill_gaps(data_.train.features, data_.test.features);
    }
    cap_ = MemoryCap(choices.settings);
    settings_ = choices.settings;
    source_ = source_of(ranking, data_.has_test_set);
  }

  [[nodiscard]] const tables::Dataset& data() const { return data_; }
  /// Its copies of the source refer to this one, which holds Python's arrays and so needs the GIL.
  [[nodiscard]] valuation::Job job() const {
    return {data_, settings_, source_ ? valuation::PlayerSource(std::cref(source_)) : nullptr};
  }

  void on_threads(const std::function<void()>& work,
                  const std::function<void()>& meanwhile = {}) const {
    cap_.explain(
        [&] { interruptibly([&] { tbb::task_arena(threads_).execute(work); }, meanwhile); });
  }

 private:
  nb::tuple arrays_;
  tables::Dataset data_;
  valuation::Settings settings_;
  valuation::PlayerSource source_;
  int threads_;
  MemoryCap cap_;
};

nb::bytes value_batch(const Inputs& inputs, std::size_t first, std::size_t last) {
  std::string batch;
  inputs.on_threads([&] { batch = valuation::value_batch(inputs.job(), {first, last}); });
  return nb::bytes(batch.data(), batch.size());
}

/// From a shapcert._batches.Cluster. `show` is called after each batch.
valuation::Cluster cluster_of(nb::handle given, const std::function<void()>& show) {
  using Count = std::optional<std::size_t>;
  const auto run = [given, show](const std::vector<valuation::QueryRange>& ranges,
                                 const valuation::Cluster::Take& take) {
    given.attr("run")(ranges,
                      nb::cpp_function([&](valuation::QueryRange range, const nb::bytes& batch) {
                        take(range, {batch.c_str(), batch.size()});
                        show();
                      }));
  };
  return {nb::cast<std::size_t>(given.attr("workers")), nb::cast<Count>(given.attr("all_threads")),
          nb::cast<Count>(given.attr("batch_size")), run};
}

/// `progress` is a shapcert._progress.Progress.
nb::dict run_job(const Inputs& inputs, const Inputs* holdout,
                 const std::optional<nb::bytes>& checkpoint, nb::handle progress,
                 nb::handle cluster) {
  valuation::Job job = inputs.job();
  if (holdout != nullptr) job.holdout = &holdout->data();
  if (checkpoint) job.checkpoint.emplace(checkpoint->c_str(), checkpoint->size());
  std::atomic<std::size_t> unshown = 0;
  const auto show = [&] { progress.attr("count")(unshown.exchange(0)); };
  valuation::FrontEnd front{.begin =
                                [&](const valuation::Stage& stage) {
                                  const auto& expected = stage.expected;
                                  progress.attr("begin")(
                                      std::string(stage.what), stage.total, stage.done,
                                      expected && expected->is_long() ? expected->text() : "");
                                },
                            .count = [&](std::size_t more) { unshown += more; },
                            .perform =
                                [&](const std::function<void()>& step) {
                                  inputs.on_threads(step, show);
                                  show();
                                }};
  if (!cluster.is_none()) front.cluster = cluster_of(cluster, show);
  return result_fields(valuation::run_job(job, front));
}

}  // namespace

void bind_valuation(nb::module_& module) {
  using nb::arg;
  nb::class_<Inputs>(module, "Inputs", nb::is_final())
      .def(nb::init<nb::handle, nb::handle, std::vector<std::string>, std::size_t, nb::handle,
                    nb::handle, const Options&, int>(),
           arg("train"), arg("test"), arg("class_names"), arg("providers"), arg("ranking").none(),
           arg("graph").none(), arg("options"), arg("threads"));
  module.def("value_batch", value_batch, arg("inputs"), arg("first"), arg("last"));
  module.def("run_job", run_job, arg("inputs"), arg("holdout").none(), arg("checkpoint").none(),
             arg("progress"), arg("cluster").none());
}

}  // namespace shapcert::python
