#include "cli/value/work.hpp"

#include <filesystem>
#include <iostream>

#include "base/text.hpp"
#include "cli/common/files.hpp"
#include "cli/common/progress.hpp"
#include "valuation/checkpoint/checkpoint.hpp"
#include "valuation/results/order.hpp"

namespace shapcert::cli {
namespace {

valuation::Partial resume(const valuation::Checkpoint& checkpoint, const std::string& path) {
  std::error_code unknown;
  if (path == "-" || std::filesystem::is_other(path, unknown)) {
    throw InputError("--checkpoint must be a regular file");
  }
  const std::string file = std::filesystem::exists(path, unknown) ? read_file(path, SIZE_MAX) : "";
  auto partial =
      at_place(fmt::format("cannot resume from {} (move it, or name another --checkpoint)", path),
               [&] { return checkpoint.read(file); });
  if (partial.totals.queries != 0) {
    std::cerr << fmt::format("resumed:    {} of {} queries were done\n", partial.totals.queries,
                             partial.done.size());
  }
  return partial;
}

}  // namespace

valuation::Totals value_all_queries(const valuation::Valuation& valuation,
                                    const std::string& checkpoint) {
  std::optional<valuation::Checkpoint> format;
  valuation::Collector::Save save;
  if (!checkpoint.empty()) {
    save = [&checkpoint, &file = format.emplace(valuation)](const valuation::Partial& partial) {
      write_file(checkpoint, file.write(partial));
    };
  }
  auto partial = format ? resume(*format, checkpoint) : valuation.start();
  if (const auto estimate = valuation.estimate(partial.queries_left()); estimate.is_long()) {
    const bool advises = !format && estimate.seconds() > 600;
    std::cerr << fmt::format("expected:   {}{}\n", estimate.text(),
                             advises ? "; with --checkpoint FILE a stopped run can resume" : "");
  }
  Countdown countdown("queries", partial.done.size(), partial.totals.queries);
  valuation.complete(
      partial, [&] { countdown.count_one(); }, save);
  return std::move(partial.totals);
}

valuation::Removal measure_removal(const valuation::Holdout& holdout,
                                   const valuation::Valuation& valuation,
                                   const valuation::Result& result) {
  Countdown countdown("rows of the holdout", holdout.queries());
  return holdout.removal(valuation::order_of(result.values, valuation.games().scale()).rising,
                         [&] { countdown.count_one(); });
}

}  // namespace shapcert::cli
