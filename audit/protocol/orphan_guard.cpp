#include "audit/protocol/orphan_guard.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

#include "base/platform.hpp"

namespace shapcert::audit {
namespace {

/// Runs after fork, so it makes only system calls.
[[noreturn]] void guard_until_closed(int pipe) {
  // Its own session and name keep it out of the way of whatever ends its parent.
  setsid();
  platform::name_process("valuator-guard");
  pid_t group = 0;
  for (pid_t next = 0; read(pipe, &next, sizeof next) == sizeof next;) group = next;
  if (group != 0) kill(-group, SIGKILL);
  _exit(0);
}

}  // namespace

OrphanGuard::OrphanGuard() {
  std::array<int, 2> ends{};
  guard_ = platform::open_pipe(ends) ? fork() : -1;
  if (guard_ < 0) throw std::system_error(errno, std::generic_category(), "starting a process");
  close(ends[guard_ == 0 ? 1 : 0]);
  if (guard_ == 0) guard_until_closed(ends[0]);
  pipe_ = ends[1];
}

OrphanGuard::~OrphanGuard() {
  close(pipe_);
  waitpid(guard_, nullptr, 0);
}

void OrphanGuard::watch(pid_t group) const {
  // If the guard was killed, the audit can still go on without it.
  [[maybe_unused]] const auto written = write(pipe_, &group, sizeof group);
}

}  // namespace shapcert::audit
