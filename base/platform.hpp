#pragma once

#include <array>
#include <cfenv>
#include <cstdint>
#include <string>

struct stat;

/// Whatever is asked of Linux beyond POSIX. Other systems, and builds with SHAPCERT_POSIX, get the
/// forms that need only POSIX, and what those lack is said here.
namespace shapcert::platform {

/// Sets this thread's default floating-point mode, and returns what `restore` needs.
std::fenv_t reset_floating_point();
void restore(const std::fenv_t& floating_point);

/// A file to write that has no name, and so vanishes with a killed process. It is -1 under POSIX,
/// and on file systems that have none.
int open_unnamed(const std::string& folder);
/// Whether such a file got this name.
bool give_name(int descriptor, const std::string& path);
/// When a file was last written, in nanoseconds.
std::int64_t written_at(const struct stat& file);

/// Whether it made a pipe that started programs do not inherit.
bool open_pipe(std::array<int, 2>& ends);
/// May be called after fork. It does nothing under POSIX.
void name_process(const char* name);

/// The bytes that count against RLIMIT_AS and RLIMIT_DATA. They are 0 under POSIX.
struct MemoryInUse {
  double all = 0;
  double data = 0;
};
MemoryInUse memory_in_use();
/// Keeps threads from reserving heaps of their own. It does nothing under POSIX.
void share_one_heap();

}  // namespace shapcert::platform
