#pragma once

#include <cstdint>
#include <string>

#include "valuation/queries/pool.hpp"

/// Hashes of the numbers that games are made from, and of no name or layout. They guard against
/// accidents only.
namespace shapcert::valuation {

class DataFingerprint {
 public:
  /// The games must outlive it.
  explicit DataFingerprint(const QueryGames& games);

  /// Of the data set, and of any given ranks and weights of these queries.
  [[nodiscard]] std::string of(QueryRange queries) const;

 private:
  const QueryGames* games_;
  std::uint64_t of_data_;
};

std::string fingerprint_of(const tables::Samples& samples);
std::string fingerprint_of(std::string_view bytes);

}  // namespace shapcert::valuation
