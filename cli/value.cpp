#include "cli/commands.hpp"
#include "games/errors.hpp"

namespace shapcert::cli {

Command value_command(CLI::App& program) {
  return {program.add_subcommand("value"), []() -> Exit { throw InputError("not available"); }};
}

}  // namespace shapcert::cli
