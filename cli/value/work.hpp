#pragma once

#include <string>

#include "valuation/results/removal.hpp"
#include "valuation/valuation.hpp"

/// The long parts of `shapcert value`, with their progress on standard error.
namespace shapcert::cli {

/// Resumes from `checkpoint` and saves to it, unless that path is empty.
valuation::Totals value_all_queries(const valuation::Valuation& valuation,
                                    const std::string& checkpoint);

valuation::Removal measure_removal(const valuation::Holdout& holdout,
                                   const valuation::Valuation& valuation,
                                   const valuation::Result& result);

}  // namespace shapcert::cli
