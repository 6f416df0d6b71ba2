#pragma once

namespace shapcert::cli {

/// GMP and FLINT abort when memory runs out. These hooks make them exit 3 with a message instead.
void install_memory_hooks();

[[noreturn]] void exit_out_of_memory();

}  // namespace shapcert::cli
