#include <future>
#include <nlohmann/json.hpp>

#include "algorithms/core/flint.hpp"
#include "audit/records.hpp"
#include "base/cancellation.hpp"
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

/// The valuator runs on the caller's thread, which is also where Python notices Ctrl-C.
std::pair<std::string, std::string> audit_function(const nb::callable& answer,
                                                   const Options& options) {
  const audit::Settings settings(options);
  audit::FunctionValuator valuator([&](const std::string& request) {
    const nb::gil_scoped_acquire held;
    return nb::cast<std::string>(answer(request));
  });
  const nb::gil_scoped_release released;
  const auto report = audit::report_of(settings, audit::run_audit(settings, valuator));
  return {json_text(audit::report_json(report)), printable(reports::audit_text(report))};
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
  module.def("audit", audit_function, arg("answer"), arg("options"));
  module.def(
      "in_standard_floating_point",
      [](const nb::callable& work) {
        const shapcert::StandardFloatingPoint mode;
        return work();
      },
      arg("work"));
  bind_valuation(module);
}
