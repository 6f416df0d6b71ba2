#include "benchmarks/targets.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

namespace shapcert::benchmarks {
namespace {

struct RatioTarget {
  std::string what;
  std::string over;
  std::string under;
  Bound bound;
  double ratio;
};

struct MemoryTarget {
  std::string what;
  std::string name;
  double megabytes;
};

struct Declared {
  std::map<std::string, std::function<Work()>> works;
  std::vector<RatioTarget> ratios;
  std::vector<MemoryTarget> memories;
};

Declared& declared() {
  static Declared all;
  return all;
}

/// Keeps the best repetition of each timing, the one that other processes disturbed least.
class BestTimes : public benchmark::ConsoleReporter {
 public:
  BestTimes() : ConsoleReporter(OO_None) {}

  void ReportRuns(const std::vector<Run>& runs) override {
    ConsoleReporter::ReportRuns(runs);
    for (const auto& run : runs) {
      if (run.run_type != Run::RT_Iteration) continue;
      double& best = seconds.try_emplace(run.run_name.function_name, INFINITY).first->second;
      best = std::min(best, run.real_accumulated_time / run.iterations);
    }
  }

  std::map<std::string, double> seconds;
};

/// The peak resident memory of this program when it does one work and nothing else.
double peak_megabytes(const char* program, const std::string& name) {
  const char* const work = name.c_str();
  const pid_t child = vfork();  // NOLINT(clang-analyzer-security.insecureAPI.vfork)
  if (child == 0) {
    execlp(program, program, "--once", work, nullptr);
    _exit(1);
  }
  int status = 1;
  rusage usage{};
  wait4(child, &status, 0, &usage);
  return status == 0 ? usage.ru_maxrss * 1024 / 1e6 : INFINITY;
}

bool print_target(const std::string& what, double measured, Bound bound, double wanted) {
  const bool met = bound == Bound::at_least ? measured >= wanted : measured <= wanted;
  fmt::print("{:<7}{:>10.2f}  {} {:<6g} {}\n", met ? "met" : "MISSED", measured,
             bound == Bound::at_least ? ">=" : "<=", wanted, what);
  return met;
}

bool measure(const char* program) {
  // A child's peak starts from its parent's, so memory comes first, while this process is small.
  std::map<std::string, double> megabytes;
  if (benchmark::GetBenchmarkFilter().empty()) {
    for (const auto& memory : declared().memories)
      megabytes[memory.name] = peak_megabytes(program, memory.name);
  }
  BestTimes times;
  benchmark::RunSpecifiedBenchmarks(&times);
  fmt::print("\n");
  bool all_met = true;
  for (const auto& ratio : declared().ratios) {
    if (!times.seconds.contains(ratio.over) || !times.seconds.contains(ratio.under)) continue;
    all_met &= print_target(ratio.what, times.seconds[ratio.over] / times.seconds[ratio.under],
                            ratio.bound, ratio.ratio);
  }
  for (const auto& memory : declared().memories) {
    if (!megabytes.contains(memory.name)) continue;
    all_met &= print_target(memory.what, megabytes[memory.name], Bound::at_most, memory.megabytes);
  }
  return all_met;
}

}  // namespace

std::string timing(const std::string& name, const std::function<Work()>& prepare) {
  declared().works[name] = prepare;
  benchmark::RegisterBenchmark(name.c_str(),  // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks)
                               [prepare](benchmark::State& state) {
                                 const Work work = prepare();
                                 while (state.KeepRunning()) work();
                               })
      ->UseRealTime()
      ->Unit(benchmark::kMillisecond);
  return name;
}

void target(const std::string& what, const std::string& over, const std::string& under, Bound bound,
            double ratio) {
  declared().ratios.push_back({what, over, under, bound, ratio});
}

void memory_target(const std::string& what, const std::string& name, double megabytes) {
  declared().memories.push_back({what, name, megabytes});
}

}  // namespace shapcert::benchmarks

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  if (argc == 3 && std::string(argv[1]) == "--once") {
    shapcert::benchmarks::declared().works.at(argv[2])()();
    return 0;
  }
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  return shapcert::benchmarks::measure(argv[0]) ? 0 : 1;
}
