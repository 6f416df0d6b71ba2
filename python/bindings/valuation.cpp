#include <tbb/task_arena.h>

#include <atomic>
#include <memory>
#include <nlohmann/json.hpp>
#include <numeric>

#include "base/floating_point.hpp"
#include "data/tables/gaps.hpp"
#include "python/bindings/bindings.hpp"
#include "valuation/checkpoint/checkpoint.hpp"
#include "valuation/results/order.hpp"
#include "valuation/results/removal.hpp"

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
    cap_ = MemoryCap(choices.settings.budget);
    settings_ = choices.settings;
  }

  [[nodiscard]] const tables::Dataset& data() const { return data_; }
  [[nodiscard]] const valuation::Settings& settings() const { return settings_; }

  void on_threads(const std::function<void()>& work,
                  const std::function<void()>& meanwhile = {}) const {
    cap_.explain(
        [&] { interruptibly([&] { tbb::task_arena(threads_).execute(work); }, meanwhile); });
  }

 private:
  nb::tuple arrays_;
  tables::Dataset data_;
  valuation::Settings settings_;
  int threads_;
  MemoryCap cap_;
};

struct Valuation {
  Valuation(nb::handle train, nb::handle test, std::vector<std::string> class_names,
            std::size_t providers, nb::handle ranking, nb::handle graph, const Options& options,
            int threads)
      : inputs(train, test, std::move(class_names), providers, ranking, graph, options, threads) {
    // It holds Python's arrays, so it is freed with the GIL.
    const auto source = source_of(ranking, inputs.data().has_test_set);
    inputs.on_threads([&] {
      core = std::make_unique<const valuation::Valuation>(inputs.data(), inputs.settings(), source);
    });
  }

  [[nodiscard]] valuation::Totals run(std::size_t first, std::size_t last) const {
    valuation::Totals totals({}, 0);
    inputs.on_threads([&] { totals = core->run(first, last); });
    return totals;
  }

  Inputs inputs;
  std::unique_ptr<const valuation::Valuation> core;
};

struct Holdout {
  Holdout(nb::handle train, nb::handle holdout, std::vector<std::string> class_names,
          std::size_t providers, const Options& options, int threads)
      : inputs(train, holdout, std::move(class_names), providers, nb::none(), nb::none(), options,
               threads) {
    inputs.on_threads([&] {
      core = std::make_unique<const valuation::Holdout>(inputs.data(), inputs.settings());
    });
  }

  Inputs inputs;
  std::unique_ptr<const valuation::Holdout> core;
};

/// A valuation on its way: on this machine's threads, or from the totals of batches.
class Work {
 public:
  explicit Work(const Valuation& valuation)
      : inputs_(&valuation.inputs),
        core_(valuation.core.get()),
        partial_(core_->start()),
        collector_(std::make_unique<valuation::Collector>(partial_, save_)) {}
  Work(const Work&) = delete;
  Work& operator=(const Work&) = delete;

  void resume(const nb::bytes& file, nb::callable write) {
    const std::string_view bytes(file.c_str(), file.size());
    inputs_->on_threads([&] {
      checkpoint_ = std::make_unique<const valuation::Checkpoint>(*core_);
      partial_ = checkpoint_->read(bytes);
    });
    write_ = std::move(write);
    save_ = [this](const valuation::Partial& partial) {
      const std::string contents = checkpoint_->write(partial);
      const nb::gil_scoped_acquire held;
      write_(nb::bytes(contents.data(), contents.size()));
    };
    collector_ = std::make_unique<valuation::Collector>(partial_, save_);
  }

  [[nodiscard]] std::size_t done() const { return partial_.totals.queries; }

  /// The seconds that are left, and the words for them if they are many.
  [[nodiscard]] std::pair<double, std::optional<std::string>> estimate(
      std::optional<std::size_t> threads) const {
    valuation::Estimate left{};
    inputs_->on_threads([&] { left = core_->estimate(partial_.queries_left()); });
    left.threads = threads.value_or(left.threads);
    return {left.seconds(), left.is_long() ? std::optional(left.text()) : std::nullopt};
  }

  void complete(const nb::callable& progress) {
    std::atomic<std::size_t> count = done();
    const auto show = [&] { progress(count.load()); };
    inputs_->on_threads(
        [&] {
          core_->complete(
              partial_, [&] { ++count; }, save_);
        },
        show);
    show();
  }

  [[nodiscard]] std::vector<valuation::QueryRange> pending(std::size_t size) const {
    return partial_.pending(size);
  }

  void take(valuation::Totals& totals, std::size_t first, std::size_t last) {
    std::vector<std::size_t> queries(last - first);
    std::iota(queries.begin(), queries.end(), first);
    collector_->take(std::move(totals), queries);
  }

  void save() { collector_->close(); }

  [[nodiscard]] nb::dict finish(const Holdout* holdout) {
    const auto result = core_->finish(partial_.totals);
    nb::dict found = result_fields(*core_, result, std::move(partial_.totals.spread));
    if (holdout == nullptr) return found;
    std::string removal;
    holdout->inputs.on_threads([&] {
      const auto order = valuation::order_of(result.values, core_->games().scale());
      removal = json_text(valuation::removal_json(holdout->core->removal(order.rising)));
    });
    found["removal"] = nb::module_::import_("json").attr("loads")(removal);
    if (const auto doubt = valuation::note_on_holdout(inputs_->data(), holdout->inputs.data()))
      found["notes"].attr("append")(*doubt);
    return found;
  }

 private:
  const Inputs* inputs_;
  const valuation::Valuation* core_;
  valuation::Partial partial_;
  std::unique_ptr<const valuation::Checkpoint> checkpoint_;
  nb::callable write_;
  valuation::Collector::Save save_;
  std::unique_ptr<valuation::Collector> collector_;
};

}  // namespace

void bind_valuation(nb::module_& module) {
  using nb::arg;
  using Names = std::vector<std::string>;
  nb::class_<Valuation>(module, "Valuation", nb::is_final())
      .def(nb::init<nb::handle, nb::handle, Names, std::size_t, nb::handle, nb::handle,
                    const Options&, int>(),
           arg("train"), arg("test"), arg("class_names"), arg("providers"), arg("ranking").none(),
           arg("graph").none(), arg("options"), arg("threads"))
      .def("queries", [](const Valuation& valuation) { return valuation.core->games().queries(); })
      .def("run", &Valuation::run, arg("first"), arg("last"));
  nb::class_<Holdout>(module, "Holdout", nb::is_final())
      .def(nb::init<nb::handle, nb::handle, Names, std::size_t, const Options&, int>(),
           arg("train"), arg("holdout"), arg("class_names"), arg("providers"), arg("options"),
           arg("threads"));
  nb::class_<Work>(module, "Work", nb::is_final())
      .def(nb::init<const Valuation&>(), arg("valuation"), nb::keep_alive<1, 2>())
      .def("resume", &Work::resume, arg("checkpoint"), arg("save"))
      .def("done", &Work::done)
      .def("estimate", &Work::estimate, arg("threads").none())
      .def("complete", &Work::complete, arg("progress"))
      .def("pending", &Work::pending, arg("size"))
      .def("take", &Work::take, arg("totals"), arg("first"), arg("last"))
      .def("save", &Work::save)
      .def("finish", &Work::finish, arg("holdout").none());
}

}  // namespace shapcert::python
