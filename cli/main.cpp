#include "cli/program.hpp"

int main(int argc, char** argv) { return shapcert::cli::run_program(argc, argv); }
