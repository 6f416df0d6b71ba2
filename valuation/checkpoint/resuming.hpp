#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "valuation/job.hpp"

namespace shapcert::valuation {

/// Where a refusal of the checkpoint at this path starts.
std::string cannot_resume_from(const std::string& path);

/// Why the job could not resume from its checkpoint, if it has one and could not. Throws
/// InputError where no other reading of the data would help.
std::optional<std::string> refusal_of_checkpoint(const Job& job);

/// Release 0.1 took every float as its binary number, and its checkpoints go on with those.
inline constexpr std::string_view resumed_as_binary =
    "the checkpoint was begun with floats as binary numbers, so they are read as such, and not as "
    "their shortest decimals";

}  // namespace shapcert::valuation
