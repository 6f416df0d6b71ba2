#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "data/neighbours/ranking.hpp"

namespace shapcert::tables {

/// How a distance d becomes a weight.
struct Kernel {
  enum class Name { gaussian, inverse_distance, uniform };
  Name name = Name::gaussian;
  std::optional<double> bandwidth = {};  ///< h of exp(-d^2/h).
  std::optional<double> offset = {};     ///< Of 1/(d + offset).
  std::optional<double> cap = {};        ///< The most that 1/(d + offset) may be.
  double floor = 1e-30;                  ///< The least weight, as a share of the nearest row's.

  /// Fills in what is left to the data: h is the square of `median_distance`, and the offset is a
  /// hundredth of it. Throws InputError for a parameter that is out of range or of another kernel.
  [[nodiscard]] Kernel fitted(double median_distance) const;
};

Kernel::Name parse_kernel(std::string_view name);
std::string_view name_of(Kernel::Name name);

struct Weights {
  /// The nearest row has 1, since no game depends on the weights' scale. Rows of infinite weight
  /// come before it, with one that outweighs all the others.
  std::vector<double> by_rank;
  std::size_t raised = 0;  ///< How many were below the floor.
  double error = 0;        ///< Each is within a factor 1 +- this of the truth. It may be infinite.
  std::size_t infinite = 0;  ///< How many rows are at distance 0, where 1/d has no offset or cap.
  std::size_t capped = 0;    ///< So many of the first are surely at the cap,
  std::size_t floored = 0;   ///< and so many of the last surely at the floor.
  Values precise = {};       ///< In place of `by_rank`, where doubles are too short.
};

/// Whether a row at distance 0 would have an infinite weight.
bool has_pole(const Kernel& kernel);

/// For a fitted kernel, whose parameters stand for the decimals that they print as. The first
/// `infinite` rows are those at a pole.
Weights weigh(const Kernel& kernel, const Ranking& ranking, std::size_t infinite);

/// The ranks whose distances' errors could move a weight by more than `tolerance`, relatively.
std::vector<std::size_t> blurred_ranks(const Kernel& kernel, const Ranking& ranking,
                                       std::size_t infinite, double tolerance);

}  // namespace shapcert::tables
