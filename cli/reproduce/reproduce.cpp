#include <fmt/ranges.h>

#include <filesystem>
#include <iostream>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "cli/certify/output.hpp"
#include "cli/common/commands.hpp"
#include "cli/common/files.hpp"
#include "cli/common/options.hpp"
#include "cli/common/progress.hpp"
#include "cli/common/provenance.hpp"
#include "cli/reproduce/checkpoint.hpp"
#include "properties/experiments/experiment.hpp"
#include "reports/experiments/experiments.hpp"

namespace shapcert::cli {
namespace {

using experiments::Experiment;
using experiments::Settings;

struct ReproduceOptions {
  std::string which;
  std::string data;
  std::string html;
  std::string checkpoint;
  bool quick = false;
  std::uint64_t seed = 1;
  std::optional<Rational> max_steps;
  bool json = false;

  [[nodiscard]] Settings settings() const {
    Settings chosen = quick ? experiments::quick_settings() : Settings();
    chosen.seed = seed;
    if (max_steps) chosen.timing_steps = to_double(*max_steps);
    return chosen;
  }
};

/// An experiment with its tables, and a digest of them and of this build.
struct LoadedExperiment {
  const Experiment& experiment;
  experiments::Tables tables = {};
  std::size_t inputs = 0;
};

LoadedExperiment load_experiment(const Experiment& experiment, const ReproduceOptions& options) {
  const auto needs = fmt::format(
      "{} needs --data DIR with {}.csv (docs/theory/experiments.md says where to get them)",
      experiment.id, fmt::join(experiment.tables, ".csv, "));
  if (!experiment.tables.empty() && options.data.empty()) throw InputError(needs);
  LoadedExperiment loaded{experiment};
  std::string inputs = fmt::format("{} {}", version(), commit());
  for (const auto& name : experiment.tables) {
    const std::string path = std::filesystem::path(options.data) / (name + ".csv");
    const std::string text = at_place(needs, [&] { return read_file(path); });
    for (const auto* output : {&options.html, &options.checkpoint}) check_distinct(*output, path);
    loaded.tables.push_back({name, experiments::read_table(path, text, experiment.classifies)});
    inputs += text;
  }
  loaded.inputs = std::hash<std::string>()(inputs);
  return loaded;
}

experiments::Findings run_or_resume(const LoadedExperiment& loaded, const Settings& settings,
                                    Checkpoint& checkpoint) {
  const std::string& id = loaded.experiment.id;
  Progress progress;
  const auto runner = [&](const experiments::Unit& unit, std::size_t done, std::size_t all) {
    progress.show(done, all, id + " " + unit.name);
    const auto key =
        fmt::format("{}/{}/seed={}/{}", id, settings.profile, settings.seed, unit.name);
    return checkpoint.records(key, loaded.inputs, unit.run);
  };
  return experiments::run_experiment(loaded.experiment, settings, loaded.tables, runner);
}

Exit run_reproduce(ReproduceOptions options) {
  const bool keep_checkpoint = !options.checkpoint.empty();
  if (!keep_checkpoint) options.checkpoint = fmt::format("shapcert-{}.checkpoint", options.which);
  if (options.html == "-") throw InputError("--html needs a file: standard output has the results");
  check_distinct(options.html, options.checkpoint);
  std::vector<LoadedExperiment> chosen;
  for (const auto& experiment : experiments::all_experiments()) {
    if (options.which == "all" || options.which == experiment.id) {
      chosen.push_back(load_experiment(experiment, options));
    }
  }
  const Settings settings = options.settings();
  Checkpoint checkpoint(options.checkpoint);
  experiments::Report report{settings.seed, settings.profile, !options.quick};
  for (const auto& loaded : chosen) {
    report.experiments.push_back(run_or_resume(loaded, settings, checkpoint));
  }
  if (checkpoint.resumed() > 0) {
    std::cerr << fmt::format("shapcert: resumed {} finished units from {}\n", checkpoint.resumed(),
                             printable(options.checkpoint));
  }
  const auto findings = [&] {
    return options.json ? json_text(reports::experiments_json(report, this_build())) + "\n"
                        : reports::experiments_text(report);
  };
  write_each(
      {text_output(options.html, [&] { return reports::experiments_page(report, this_build()); }),
       text_output("-", findings)});
  if (!keep_checkpoint) std::filesystem::remove(options.checkpoint);
  return exit_of(report.verdict());
}

}  // namespace

Command reproduce_command(CLI::App& program) {
  auto options = std::make_shared<ReproduceOptions>();
  auto& command = *program.add_subcommand("reproduce", "Rerun the paper's experiments");
  add_parsed(command, "EXPERIMENT", "NAME",
             "e1 (scaling), e2 (certificate), e3 (detection), e4 (Monte-Carlo), e5 (soft labels) "
             "or all",
             [options](const std::string& name) {
               const std::vector<std::string_view> names{"e1", "e2", "e3", "e4", "e5", "all"};
               options->which = names[choose(name, names)];
             })
      ->required();
  command
      .add_option("--data", options->data,
                  "The folder of tables, such as abalone.csv; e1 needs none")
      ->type_name("DIR");
  add_parsed(command, "--profile", "P", "paper (default, minutes) or quick (seconds)",
             [options](const std::string& name) {
               options->quick = choose(name, {"paper", "quick"}) == 1;
             });
  add_seed(command, options->seed);
  add_jobs(command);
  add_positive(command, "--max-steps", options->max_steps,
               fmt::format("In e1, time counting and sweep up to X steps of about 1 ns ({:g})",
                           Settings().timing_steps));
  add_output(command, "--checkpoint", options->checkpoint,
             "Keep finished work here (default: shapcert-NAME.checkpoint, removed at the end)");
  add_output(command, "--html", options->html, "Also write the results and figures as a page");
  add_json_flag(command, options->json);
  command.footer(
      "After an interruption, the same command resumes.\n"
      "Example:\n  shapcert reproduce all --data tables --html experiments.html");
  return {&command, [options] { return run_reproduce(*options); }};
}

}  // namespace shapcert::cli
