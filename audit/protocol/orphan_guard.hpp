#pragma once

#include <sys/types.h>

namespace shapcert::audit {

/// A small process that outlives this one just long enough to kill a process group. No signal
/// handler could do that after SIGKILL.
class OrphanGuard {
 public:
  OrphanGuard();
  ~OrphanGuard();
  OrphanGuard(const OrphanGuard&) = delete;
  OrphanGuard& operator=(const OrphanGuard&) = delete;

  /// The group to kill if this process ends; 0 for none.
  void watch(pid_t group) const;

 private:
  pid_t guard_;
  int pipe_;
};

}  // namespace shapcert::audit
