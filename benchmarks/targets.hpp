#pragma once

#include <functional>
#include <string>

/// Speed targets, each a ratio of two timings of one run.
namespace shapcert::benchmarks {

using Work = std::function<void()>;

/// Times the work that `prepare` returns; preparing is not timed. Returns `name`.
std::string timing(const std::string& name, const std::function<Work()>& prepare);

enum class Bound { at_least, at_most };

/// Asks that the time of `over`, divided by that of `under`, is at least or at most `ratio`.
void target(const std::string& what, const std::string& over, const std::string& under, Bound bound,
            double ratio);
/// Asks that a process that prepares and does the named work stays under `megabytes`.
void memory_target(const std::string& what, const std::string& name, double megabytes);

/// Runs `declare`, which calls the functions above, before main starts.
struct Declaration {
  explicit Declaration(void (*declare)()) noexcept { declare(); }
};

}  // namespace shapcert::benchmarks
