#pragma once

#include "valuation/job.hpp"

namespace shapcert::cli {

/// Runs the job, with its progress on standard error.
valuation::Result run_with_progress(const valuation::Job& job, bool offers_checkpoint);

}  // namespace shapcert::cli
