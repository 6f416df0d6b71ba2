#pragma once

#include <functional>
#include <mutex>
#include <nlohmann/json.hpp>
#include <string>

#include "games/game_json.hpp"
#include "properties/experiments/rows.hpp"

namespace shapcert::cli {

/// The finished units of `reproduce`, in a file that is rewritten whole after each.
class Checkpoint {
 public:
  /// Loads the file if there is one. Throws InputError if it is anything but a checkpoint.
  explicit Checkpoint(std::string path);

  /// The unit's saved records, if they are intact and came from these inputs; else it runs.
  /// Thread-safe.
  experiments::Rows records(const std::string& unit, std::size_t inputs,
                            const std::function<experiments::Rows()>& run);
  [[nodiscard]] std::size_t resumed() const { return resumed_; }

 private:
  std::string path_;
  Json file_;  // Whole, so that the units of other runs and builds are kept as they are.
  std::size_t resumed_ = 0;
  std::mutex mutex_;
};

}  // namespace shapcert::cli
