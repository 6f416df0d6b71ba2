#include "cli/audit/audit.hpp"

#include <iostream>
#include <nlohmann/json.hpp>

#include "audit/protocol/process.hpp"
#include "audit/records.hpp"
#include "base/text.hpp"
#include "cli/audit/data.hpp"
#include "cli/common/files.hpp"
#include "cli/common/options.hpp"
#include "cli/common/progress.hpp"
#include "cli/common/provenance.hpp"
#include "reports/audit/audit.hpp"

namespace shapcert::cli {
namespace {

struct AuditArguments {
  audit::Options options;
  std::vector<std::string> command;
  std::string save = "counterexamples";
  std::optional<std::string> baseline;
  std::string junit;
  std::string html;
  bool json = false;
  AuditData data;
};

Exit exit_of_audit(audit::Verdict verdict) {
  switch (verdict) {
    case audit::Verdict::pass: return Exit::done;
    case audit::Verdict::fail: return Exit::failed;
    case audit::Verdict::undecided: break;
  }
  return Exit::undecided;
}

Exit write_audit(const audit::Report& report, const AuditArguments& arguments) {
  const auto verdict = [&] {
    return arguments.json ? json_text(reports::audit_json(report, this_build())) + '\n'
                          : reports::audit_text(report, this_build());
  };
  write_each(
      {text_output("-", verdict),
       text_output(arguments.junit, [&] { return reports::audit_junit(report, this_build()); }),
       text_output(arguments.html, [&] { return reports::audit_html(report, this_build()); })});
  return exit_of_audit(report.verdict);
}

audit::Result audit_process(const audit::Settings& settings,
                            const std::vector<std::string>& command) {
  audit::ProcessValuator valuator(command);
  Progress progress;
  return audit::run_audit(settings, valuator, [&](auto done, auto total, std::string_view what) {
    progress.show(done, total, what);
  });
}

void check_audit_outputs(const AuditArguments& arguments) {
  if (arguments.junit == "-" || arguments.html == "-") {
    throw InputError("--junit and --html take a file; standard output holds the report");
  }
  check_distinct(arguments.junit, arguments.html);
  for (const auto& inputs :
       {arguments.command, arguments.data.files(), {arguments.baseline.value_or("")}}) {
    for (const auto& word : inputs) {
      check_distinct(arguments.junit, word);
      check_distinct(arguments.html, word);
    }
  }
}

Exit run_audit_command(const AuditArguments& arguments) {
  audit::Options options = arguments.options;
  if (arguments.baseline) options["baseline"] = read_file(*arguments.baseline);
  audit::Settings settings(std::move(options));
  check_audit_outputs(arguments);
  arguments.data.load(settings);
  const audit::Result result = audit_process(settings, arguments.command);
  audit::Report report = audit::report_of(settings, result);
  report.command = arguments.command;
  report.data = arguments.data.arguments();
  if (arguments.baseline)
    report.data.insert(report.data.end(), {"--baseline", *arguments.baseline});
  try {
    audit::save_failures(arguments.save, settings, result, report);
  } catch (const InputError& error) {  // The report is worth more than the files.
    std::cerr << "shapcert: " << printable(error.what()) << "; choose a folder with --save\n";
  }
  return write_audit(report, arguments);
}

}  // namespace

void add_audit_options(CLI::App& command, audit::Option::Group group, audit::Options& options) {
  using Group = audit::Option::Group;
  const char* const heading = group == Group::cases         ? "Cases"
                              : group == Group::conventions ? "Conventions of the valuator"
                                                            : "Verdict";
  for (const auto& option : audit::all_options()) {
    if (option.group != group) continue;
    const std::string name(option.name);
    const std::string help(option.help);
    const auto keep = [&options, name](const std::string& text) { options[name] = text; };
    CLI::Option* added =
        option.placeholder.empty()
            ? command.add_flag_callback(
                  "--" + name, [keep] { keep("true"); }, help)
            : add_parsed(command, "--" + name, std::string(option.placeholder), help, keep);
    added->group(heading);
    if (name == "skip") added->join(',');
  }
}

Replay replay_of_audit(const JsonNode& file, const std::vector<std::string>& command) {
  auto saved = audit::read_saved(file);
  if (command.empty() && !saved.reply) {
    throw InputError("this failure has no reply to judge; add -- COMMAND to ask the valuator");
  }
  return [saved = std::move(saved), command]() -> Replayed {
    audit::Result result;
    if (command.empty()) {
      std::cerr << "shapcert: judging the saved reply; add -- COMMAND to ask a valuator again\n";
      result =
          audit::result_of(saved.settings, audit::judge_answer(saved.settings, saved.test, saved.id,
                                                               {.text = saved.reply.value_or("")}));
    } else {
      audit::ProcessValuator valuator(command);
      result = audit::replay_case(saved.settings, valuator, saved.test);
    }
    auto report = audit::report_of(saved.settings, result);
    report.command = command;
    return {exit_of_audit(report.verdict), reports::audit_text(report, this_build()),
            reports::audit_json(report, this_build())};
  };
}

Command audit_command(CLI::App& program) {
  using Group = audit::Option::Group;
  auto arguments = std::make_shared<AuditArguments>();
  auto& command = *program.add_subcommand("audit", "Check a valuator against the exact values");
  command
      .add_option("COMMAND", arguments->command,
                  "After --: the valuator, which answers one JSON request a line")
      ->required();
  add_json_flag(command, arguments->json);
  add_output(command, "--junit", arguments->junit, "Write a JUnit XML report");
  add_output(command, "--html", arguments->html, "Write the report as one web page");
  command.add_option("--save", arguments->save, "Where failures are saved (counterexamples)")
      ->type_name("DIR");
  add_parsed(command, "--baseline", "FILE",
             "Fail only the cases that did not fail in this JSON report",
             [&baseline = arguments->baseline](const std::string& path) { baseline = path; });
  for (const auto group : {Group::cases, Group::conventions, Group::verdict}) {
    add_audit_options(command, group, arguments->options);
  }
  arguments->data.add_options(command);
  command.footer("Example:\n  shapcert audit --game match -- python3 examples/valuators/plain.py");
  return {&command, [arguments] { return run_audit_command(*arguments); }};
}

}  // namespace shapcert::cli
