#pragma once

#include <memory>
#include <vector>

#include "audit/protocol/orphan_guard.hpp"
#include "audit/protocol/valuator.hpp"

namespace shapcert::audit {

/// A command, run without a shell in a process group of its own, and started when it is asked.
class ProcessValuator : public Valuator {
 public:
  explicit ProcessValuator(std::vector<std::string> command);
  /// Closes its input, and gives it a moment to end by itself.
  ~ProcessValuator() override;
  ProcessValuator(const ProcessValuator&) = delete;
  ProcessValuator& operator=(const ProcessValuator&) = delete;

  /// Throws InputError if the command cannot be started.
  Answer ask(const std::string& request, const Patience& patience) override;
  /// Kills it with its children.
  void restart() override;

 private:
  class Child;

  std::vector<std::string> command_;
  void (*outer_sigpipe_)(int);
  OrphanGuard guard_;
  std::unique_ptr<Child> child_;
};

}  // namespace shapcert::audit
