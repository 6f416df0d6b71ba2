#include "base/platform.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#if defined(__linux__) && defined(__GLIBC__) && !defined(SHAPCERT_POSIX)
#include <malloc.h>
#include <sys/prctl.h>

#include <cstring>
#include <fstream>

namespace shapcert::platform {

// The mode is a part of the environment, and much the quicker to set.
static_assert(sizeof(femode_t) <= sizeof(std::fenv_t));

std::fenv_t reset_floating_point() {
  femode_t mode{};
  fegetmode(&mode);
  fesetmode(FE_DFL_MODE);
  std::fenv_t saved{};
  std::memcpy(&saved, &mode, sizeof(mode));
  return saved;
}

void restore(const std::fenv_t& floating_point) {
  femode_t mode{};
  std::memcpy(&mode, &floating_point, sizeof(mode));
  fesetmode(&mode);
}

int open_unnamed(const std::string& folder) {
  if (access("/proc/self/fd", F_OK) != 0) return -1;
  return open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
}

bool give_name(int descriptor, const std::string& path) {
  const std::string self = "/proc/self/fd/" + std::to_string(descriptor);
  return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

bool open_pipe(std::array<int, 2>& ends) { return pipe2(ends.data(), O_CLOEXEC) == 0; }

void name_process(const char* name) { prctl(PR_SET_NAME, name); }

MemoryInUse memory_in_use() {
  MemoryInUse pages;
  double other = 0;
  std::ifstream("/proc/self/statm") >> pages.all >> other >> other >> other >> other >> pages.data;
  const auto page = static_cast<double>(sysconf(_SC_PAGESIZE));
  return {pages.all * page, pages.data * page};
}

void share_one_heap() { mallopt(M_ARENA_MAX, 1); }

#else

namespace shapcert::platform {

std::fenv_t reset_floating_point() {
  std::fenv_t saved{};
  std::fegetenv(&saved);
  std::fesetenv(FE_DFL_ENV);
  return saved;
}

void restore(const std::fenv_t& floating_point) { std::fesetenv(&floating_point); }

int open_unnamed(const std::string& /*folder*/) { return -1; }

bool give_name(int /*descriptor*/, const std::string& /*path*/) { return false; }

bool open_pipe(std::array<int, 2>& ends) {
  return pipe(ends.data()) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
         fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

void name_process(const char* /*name*/) {}

MemoryInUse memory_in_use() { return {}; }

void share_one_heap() {}

#endif

std::int64_t written_at(const struct stat& file) {
#ifdef __APPLE__
  const timespec time = file.st_mtimespec;
#else
  const timespec time = file.st_mtim;
#endif
  return time.tv_sec * 1'000'000'000 + time.tv_nsec;
}

}  // namespace shapcert::platform
