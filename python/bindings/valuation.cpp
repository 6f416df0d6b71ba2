#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <deque>
#include <string>

#include "base/floating_point.hpp"
#include "base/text.hpp"
#include "python/bindings/bindings.hpp"
#include "valuation/checkpoint/resuming.hpp"
#include "valuation/job.hpp"

namespace shapcert::python {
namespace {

void check_numeric(const tables::Features& features) {
  const auto found = std::ranges::find(features.names, true, &tables::FeatureName::is_category);
  if (found == features.names.end()) return;
  throw InputError("model= needs numeric features, and column " + quote(found->text) +
                   " holds categories; give the features as the estimator gets them");
}

/// Whether distances come from binary fractions, which a float radius then is too.
bool has_binary_distances(const tables::Dataset& data, const tables::Sources& train) {
  const auto& array = data.train.features.array;
  return data.graph || (array && array->type.kind == 'f' && !train.features->typed(0)->is_printed);
}

/// Data and settings. It keeps alive the arrays that it reads in place.
class Inputs {
 public:
  /// The options may have a `binary_radius`: the exact number of a float that gave the radius.
  Inputs(nb::handle train, nb::handle test, nb::handle ranking, nb::handle graph, Options options,
         int threads)
      : arrays_(nb::make_tuple(train, test)),
        threads_(std::min(threads, tbb::this_task_arena::max_concurrency())) {
    const StandardFloatingPoint mode;
    const auto binary_radius = options.extract("binary_radius");
    auto choices = read_choices(options);
    if (!ranking.is_none()) {
      valuation::settle_for_given_order(choices, nb::cast<bool>(ranking.attr("weighted")));
    }
    if (!graph.is_none()) valuation::settle_for_given_graph(choices);
    // Each row has its place in the graph, so none can be dropped.
    if (!graph.is_none()) choices.encoding.missing = tables::Missing::refuse;
    choices.encoding.bin.reset();  // It has chosen the game, and the bins come apart.
    training_ = sources_of(train, choices.reading, tables_);
    const auto queries =
        train.is(test) ? std::nullopt : std::optional(sources_of(test, choices.reading, tables_));
    interruptibly([&] {
      encoded_ = tables::encode(training_, queries, choices.encoding, as_keyword_argument);
    });
    encoded_.data.graph = graph_of(graph);
    if (nb::cast<bool>(train.attr("is_for_model"))) check_numeric(data().train.features);
    if (binary_radius && (choices.encoding.binary || has_binary_distances(data(), training_)))
      valuation::option_named("radius").read(choices, binary_radius.mapped());
    cap_ = MemoryCap(choices.settings);
    settings_ = choices.settings;
    source_ = source_of(ranking, data().has_test_set);
  }

  [[nodiscard]] const tables::Sources& training() const { return training_; }
  [[nodiscard]] const tables::Encoded& encoded() const { return encoded_; }
  [[nodiscard]] const tables::Dataset& data() const { return encoded_.data; }
  /// Its copies of the source refer to this one, which holds Python's arrays and so needs the GIL.
  [[nodiscard]] valuation::Job job() const {
    return {data(), settings_, source_ ? valuation::PlayerSource(std::cref(source_)) : nullptr};
  }

  void on_threads(const std::function<void()>& work,
                  const std::function<void()>& meanwhile = {}) const {
    cap_.explain(
        [&] { interruptibly([&] { tbb::task_arena(threads_).execute(work); }, meanwhile); });
  }

 private:
  nb::tuple arrays_;
  std::deque<tables::Table> tables_;
  tables::Sources training_{};
  tables::Encoded encoded_;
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

std::optional<std::string> refusal_of_checkpoint(const Inputs& inputs, const nb::bytes& path) {
  valuation::Job job = inputs.job();
  job.checkpoint.emplace(path.c_str(), path.size());
  std::optional<std::string> refusal;
  inputs.on_threads([&] { refusal = valuation::refusal_of_checkpoint(job); });
  if (!refusal) return std::nullopt;
  return printable(spell(*refusal, as_keyword_argument) + inputs.encoded().resuming_advice);
}

nb::bytes value_page(const Inputs& inputs, const nb::capsule& result) {
  const StandardFloatingPoint mode;
  const std::string page = page_of(result, inputs.training(), inputs.data());
  return nb::bytes(page.data(), page.size());
}

/// From a shapcert._batches.Cluster. `show` is called after each batch.
valuation::Cluster cluster_of(nb::handle given, const std::function<void()>& show) {
  using Count = std::optional<std::size_t>;
  const auto run = [given, show](const std::vector<valuation::QueryRange>& ranges, bool draws,
                                 const valuation::Cluster::Take& take) {
    given.attr("run")(ranges, draws,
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
  return result_fields(valuation::run_job(job, front), inputs.encoded());
}

}  // namespace

void bind_valuation(nb::module_& module) {
  using nb::arg;
  nb::class_<Inputs>(module, "Inputs", nb::is_final())
      .def(nb::init<nb::handle, nb::handle, nb::handle, nb::handle, Options, int>(), arg("train"),
           arg("test"), arg("ranking").none(), arg("graph").none(), arg("options"), arg("threads"));
  module.def("refusal_of_checkpoint", refusal_of_checkpoint, arg("inputs"), arg("path"));
  module.attr("resumed_as_binary") = std::string(valuation::resumed_as_binary);
  module.def("value_page", value_page, arg("inputs"), arg("result"));
  module.def("value_batch", value_batch, arg("inputs"), arg("first"), arg("last"));
  module.def("run_job", run_job, arg("inputs"), arg("holdout").none(), arg("checkpoint").none(),
             arg("progress"), arg("cluster").none());
}

}  // namespace shapcert::python
