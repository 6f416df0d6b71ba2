#include <future>
#include <nlohmann/json.hpp>

#include "algorithms/core/flint.hpp"
#include "audit/records.hpp"
#include "base/cancellation.hpp"
#include "base/files.hpp"
#include "base/floating_point.hpp"
#include "base/text.hpp"
#include "python/bindings/bindings.hpp"
#include "reports/audit/audit.hpp"
#include "solve/solve.hpp"

namespace shapcert::python {
namespace {

nb::tuple solve(std::string instance, const std::string& engine, const Options& options) {
  auto settings = read_choices(options).settings;
  const MemoryCap cap(settings);
  algorithms::Request request{settings.value, settings.epsilon, settings.budget()};
  if (settings.confidence)
    request.sampling = {*settings.confidence, settings.seed.value_or(valuation::usual_seed)};
  algorithms::Solution solution;
  std::vector<std::string> values;
  std::vector<std::string> errors;
  interruptibly([&] {
    cap.explain(
        [&] { solution = reference::solve_instance(std::move(instance), request, engine); });
    values = in_hex(solution.values());
    errors = in_hex(solution.errors());
  });
  return nb::make_tuple(values, errors, solution.engine);
}

/// It runs on the caller's thread, which is also where Python notices Ctrl-C. `answer` gets the
/// request, and the seconds after which it may give up and return None.
class PythonValuator : public audit::Valuator {
 public:
  explicit PythonValuator(const nb::callable& answer) : answer_(answer) {}

  audit::Answer ask(const std::string& request, const audit::Patience& patience) override {
    const nb::gil_scoped_acquire held;
    const nb::object line =
        answer_(request, patience.may_give_up ? nb::cast(patience.seconds) : nb::none());
    if (line.is_none()) return {audit::Answer::Kind::timeout};
    return {audit::Answer::Kind::line, nb::cast<std::string>(line)};
  }

 private:
  const nb::callable& answer_;
};

/// As JSON, and as text.
std::pair<std::string, std::string> both_forms(const audit::Report& report) {
  return {json_text(audit::report_json(report)), printable(reports::audit_text(report))};
}

std::string path_of(const nb::bytes& path) { return {path.c_str(), path.size()}; }

/// An empty path writes nothing.
std::pair<std::string, std::string> audit_function(const nb::callable& answer,
                                                   const Options& options, const nb::bytes& save,
                                                   const nb::bytes& report_to) {
  const audit::Settings settings(options);
  const std::string folder = path_of(save);
  const std::string file = path_of(report_to);
  if (!file.empty()) check_creatable(file);
  PythonValuator valuator(answer);
  const nb::gil_scoped_release released;
  const auto result = audit::run_audit(settings, valuator);
  auto report = audit::report_of(settings, result);
  if (!folder.empty()) audit::save_failures(folder, settings, result, report);
  auto forms = both_forms(report);
  if (!file.empty()) write_whole(file, std::array<std::string_view, 2>{forms.first, "\n"});
  return forms;
}

/// Empty for the counterexample of a claim.
std::optional<std::pair<std::string, std::string>> replay_function(const nb::callable& answer,
                                                                   const nb::bytes& path) {
  const std::string file = path_of(path);
  const std::string text = read_whole(file, limits::file_bytes);
  const auto saved = at_place(printable(file), [&]() -> std::optional<audit::SavedFailure> {
    const JsonDocument document(text);
    if (document.root().at("kind").text() == "claim") return std::nullopt;
    return audit::read_saved(document.root());
  });
  if (!saved) return std::nullopt;
  PythonValuator valuator(answer);
  const nb::gil_scoped_release released;
  return both_forms(audit::report_of(saved->settings,
                                     audit::replay_case(saved->settings, valuator, saved->test)));
}

}  // namespace

void interruptibly(const std::function<void()>& work, const std::function<void()>& meanwhile) {
  std::atomic<bool> cancelled = false;
  auto done = std::async(std::launch::async, [&] {
    const CancellationScope scope(&cancelled);
    flint::clean_up_at_thread_exit();
    work();
  });
  const auto finishes_soon = [&] {
    const nb::gil_scoped_release released;
    return done.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
  };
  try {
    while (!finishes_soon()) {
      if (PyErr_CheckSignals() != 0) throw nb::python_error();
      if (meanwhile) meanwhile();
    }
  } catch (...) {
    cancelled = true;
    const nb::gil_scoped_release released;
    done.wait();
    throw;
  }
  done.get();
}

std::vector<std::string> in_hex(const Values& numbers) {
  std::vector<std::string> texts;
  texts.reserve(numbers.size());
  for (const auto& x : numbers) {
    stop_if_cancelled();
    texts.push_back(x.get_str(16));
  }
  return texts;
}

}  // namespace shapcert::python

NB_MODULE(_core, module) {  // NOLINT(performance-unnecessary-value-param)
  using namespace shapcert::python;
  using nb::arg;
  bind_options(module);
  module.attr("version") = SHAPCERT_VERSION;
  module.def("solve", solve, arg("instance"), arg("engine"), arg("options"));
  module.def("audit", audit_function, arg("answer"), arg("options"), arg("save"), arg("report"));
  module.def("replay", replay_function, arg("answer"), arg("path"));
  module.def(
      "in_standard_floating_point",
      [](const nb::callable& work) {
        const shapcert::StandardFloatingPoint mode;
        return work();
      },
      arg("work"));
  bind_valuation(module);
}
