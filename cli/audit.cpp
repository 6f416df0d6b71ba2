#include "cli/commands.hpp"
#include "games/errors.hpp"

namespace shapcert::cli {

Command audit_command(CLI::App& program) {
  return {program.add_subcommand("audit"), []() -> Exit { throw InputError("not available"); }};
}

}  // namespace shapcert::cli
