#pragma once

#include "valuation/results/result.hpp"

/// A result's numbers as they are written out. Read exactly, each is within its error of the truth.
namespace shapcert::valuation {

algorithms::PrintedValue printed_row(const Result& result, std::size_t row);
algorithms::PrintedValue printed_provider(const Result& result, std::size_t group);
/// For a result that pays.
algorithms::PrintedValue printed_total(const Result& result);

}  // namespace shapcert::valuation
