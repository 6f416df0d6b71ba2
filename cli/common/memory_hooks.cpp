#include "cli/common/memory_hooks.hpp"

#include <cstdio>
#include <cstdlib>

#include "algorithms/core/flint.hpp"

namespace shapcert::cli {
namespace {

// GMP leaves throwing from a hook undefined, so a failure ends the process.
void* allocated(void* block, std::size_t bytes) {
  if (block == nullptr && bytes != 0) exit_out_of_memory();
  return block;
}

void* allocate(std::size_t bytes) { return allocated(std::malloc(bytes), bytes); }

void* allocate_zeros(std::size_t count, std::size_t bytes) {
  return allocated(std::calloc(count, bytes), count * bytes);
}

void* reallocate(void* block, std::size_t bytes) {
  return allocated(std::realloc(block, bytes), bytes);
}

// Clang takes FLINT's handler type only with this spelling of the attribute.
__attribute__((noreturn)) void exit_flint_failed() {
  std::fputs("shapcert: could not finish: FLINT stopped the computation\n", stderr);
  std::_Exit(3);
}

}  // namespace

void install_memory_hooks() {
  mp_set_memory_functions(
      allocate,
      [](void* block, std::size_t, std::size_t bytes) { return reallocate(block, bytes); },
      nullptr);
  __flint_set_memory_functions(allocate, allocate_zeros, reallocate, std::free);
  flint_set_abort(exit_flint_failed);
}

void exit_out_of_memory() {
  std::fputs("shapcert: out of memory; give it more, or a smaller job, or fewer --jobs\n", stderr);
  std::_Exit(3);
}

}  // namespace shapcert::cli
