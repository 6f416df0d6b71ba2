#include "cli/program.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <iostream>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "cli/common/commands.hpp"
#include "cli/common/files.hpp"
#include "cli/common/memory_hooks.hpp"
#include "cli/common/provenance.hpp"
#include "solve/efficiency.hpp"

namespace shapcert::cli {
namespace {

/// Later versions of CLI11 drop the word "Usage", and wrap a footer, whose example must stay on one
/// line to be pasted.
class Help final : public CLI::Formatter {
 public:
  std::string make_help(const CLI::App* command, std::string name,
                        CLI::AppFormatMode mode) const override {
    return Formatter::make_help(command, std::move(name), mode) + Formatter::make_footer(command);
  }
  std::string make_usage(const CLI::App* command, std::string name) const override {
    const std::string usage = Formatter::make_usage(command, name);
    return "Usage: " + usage.substr(usage.find(name));
  }
  std::string make_footer(const CLI::App* /*command*/) const override { return {}; }
};

Exit parse_and_run(int argc, char** argv) {
  CLI::App program("Exact and certified k-nearest-neighbour Data Shapley", "shapcert");
  program.formatter(std::make_shared<Help>());
  program.set_version_flag("--version", fmt::format("shapcert {} ({})", version(), commit()));
  program.require_subcommand(0, 1);
  const std::vector<Command> commands{
      certify_command(program),   replay_command(program), merge_command(program),
      solve_command(program),     gadget_command(program), value_command(program),
      verify_command(program),    audit_command(program),  vectors_command(program),
      reproduce_command(program),
  };
  program.footer(
      "Each command's --help has an example.\n"
      "Exit codes: 0 done, 1 refuted or failed, 2 bad input, 3 undecided or past a limit.");
  for (const auto& command : commands) {
    if (command.last_words == nullptr || argc < 2 || !command.arguments->check_name(argv[1]))
      continue;
    char** const dashes = std::find(argv, argv + argc, std::string_view("--"));
    if (dashes != argv + argc) command.last_words->assign(dashes + 1, argv + argc);
    argc = static_cast<int>(dashes - argv);
  }
  try {
    program.parse(argc, argv);
  } catch (const CLI::Success& request) {
    program.exit(request);
    return Exit::done;
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}; see --help", error.what()));
  }
  for (const auto& command : commands) {
    if (command.arguments->parsed()) return command.run();
  }
  std::cerr << program.help();
  return Exit::bad_input;
}

/// The next file or pipe would take the number of a closed stream, and be mistaken for it. What
/// stands in for one is opened the wrong way round, so using it still fails.
void occupy_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

int complain(std::string_view message, Exit code) {
  std::cerr << "shapcert: " << printable(message) << '\n';
  return static_cast<int>(code);
}

}  // namespace

int run_program(int argc, char** argv) {
  occupy_closed_streams();
  install_memory_hooks();
  // A write past the limit on file size then fails like one to a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const Exit code = parse_and_run(argc, argv);
    flush_output();
    return static_cast<int>(code);
  } catch (const InputError& error) {
    return complain(error.what(), Exit::bad_input);
  } catch (const LimitError& error) {
    return complain(error.what(), Exit::undecided);
  } catch (const reference::EfficiencyFault& fault) {
    return complain(fault.what(), Exit::failed);
  } catch (const std::bad_alloc&) {
    exit_out_of_memory();
  } catch (const std::exception& error) {
    return complain(fmt::format("could not finish: {}", error.what()), Exit::undecided);
  }
}

}  // namespace shapcert::cli
