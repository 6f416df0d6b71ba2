#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <tbb/global_control.h>
#include <unistd.h>

#include <filesystem>
#include <memory>
#include <nlohmann/json.hpp>
#include <random>

#include "benchmarks/targets.hpp"
#include "cli/common/files.hpp"
#include "cli/value/tables.hpp"
#include "reports/value/csv.hpp"
#include "reports/value/pages.hpp"
#include "valuation/job.hpp"

namespace shapcert::benchmarks {
namespace {

/// Eight normal features and a noisy target, each with all the digits of a double.
std::string regression_csv(std::size_t rows) {
  std::mt19937_64 random(rows);
  std::normal_distribution<double> normal;
  std::string text = "a,b,c,d,e,f,g,h,y\n";
  for (std::size_t row = 0; row < rows; ++row) {
    double target = normal(random);
    for (int column = 0; column < 8; ++column) {
      const double x = normal(random);
      target += x;
      text += fmt::format("{},", x);
    }
    text += fmt::format("{}\n", target);
  }
  return text;
}

/// 100,000 training rows and 100 queries, on disk while it lives.
class TableFiles {
 public:
  TableFiles() {
    std::filesystem::create_directory(folder_);
    cli::write_file(options.train, regression_csv(100'000));
    cli::write_file(options.test, regression_csv(100));
  }
  ~TableFiles() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }
  TableFiles(const TableFiles&) = delete;
  TableFiles& operator=(const TableFiles&) = delete;

 private:
  std::filesystem::path folder_ =
      std::filesystem::temp_directory_path() / fmt::format("shapcert-tables-{}", getpid());

 public:
  const cli::TableOptions options{folder_ / "train.csv", folder_ / "test.csv", {}, {{"y"}}};
};

/// All that `shapcert value` does, from the files to the text of its results.
void value_files(const cli::TableOptions& options) {
  const auto tables = cli::load_tables(options);
  const auto result = valuation::run_job({tables.data, {}});
  const reports::ValueReport report{
      {},          {},    {}, {}, {{{&tables.train, tables.target_columns[0]}}, &tables.train},
      tables.data, result};
  benchmark::DoNotOptimize(reports::value_summary(report));
  benchmark::DoNotOptimize(reports::values_csv(report));
}

std::string valuing(std::size_t threads) {
  return timing(fmt::format("value/N=100000/queries=100/threads={}", threads), [threads]() -> Work {
    return [threads, files = std::make_shared<TableFiles>()] {
      const tbb::global_control cap(tbb::global_control::max_allowed_parallelism, threads);
      value_files(files->options);
    };
  });
}

void declare_tables() {
  const auto one = valuing(1);
  const auto two = valuing(2);
  const auto reading = timing("value/N=100000/queries=100/reading", []() -> Work {
    return [files = std::make_shared<TableFiles>()] {
      benchmark::DoNotOptimize(cli::load_tables(files->options));
    };
  });
  target("value: two threads against one", one, two, Bound::at_least, 1.7);
  target("value: reading's share of the time, on two threads", reading, two, Bound::at_most, 0.1);
}

const Declaration table_targets(declare_tables);

}  // namespace
}  // namespace shapcert::benchmarks
