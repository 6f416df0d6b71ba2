#include "valuation/checkpoint/resuming.hpp"

#include <cstdint>
#include <filesystem>
#include <string>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "valuation/checkpoint/checkpoint.hpp"

namespace shapcert::valuation {

std::string cannot_resume_from(const std::string& path) {
  return "cannot resume from " + path + " (move it, or name another " + mention("checkpoint") + ")";
}

std::optional<std::string> refusal_of_checkpoint(const Job& job) {
  std::error_code unknown;
  if (!job.checkpoint || !std::filesystem::is_regular_file(*job.checkpoint, unknown)) return {};
  const std::string file = read_whole(*job.checkpoint, SIZE_MAX);
  if (file.empty()) return {};
  Settings settings = job.settings;
  settings.share_is_out_of_reach = says_share_is_out_of_reach(file);
  const Valuation valuation(job.data, settings, job.source);
  try {
    static_cast<void>(Checkpoint(valuation).read(file, {0, valuation.games().queries()}));
  } catch (const OlderTiesError& error) {
    throw InputError(cannot_resume_from(*job.checkpoint) + ": " + error.text());
  } catch (const InputError& error) {
    return cannot_resume_from(*job.checkpoint) + ": " + error.text();
  }
  return {};
}

}  // namespace shapcert::valuation
