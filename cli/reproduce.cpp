#include "cli/commands.hpp"
#include "games/errors.hpp"

namespace shapcert::cli {

Command reproduce_command(CLI::App& program) {
  return {program.add_subcommand("reproduce"), []() -> Exit { throw InputError("not available"); }};
}

}  // namespace shapcert::cli
