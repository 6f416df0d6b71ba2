#include "cli/commands.hpp"
#include "games/errors.hpp"

namespace shapcert::cli {

Command vectors_command(CLI::App& program) {
  return {program.add_subcommand("vectors"), []() -> Exit { throw InputError("not available"); }};
}

}  // namespace shapcert::cli
