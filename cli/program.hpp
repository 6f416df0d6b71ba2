#pragma once

namespace shapcert::cli {

/// Runs one command, and turns every error into a message and an exit code.
int run_program(int argc, char** argv);

}  // namespace shapcert::cli
