#pragma once

#include <string>
#include <vector>

#include "data/tables/table.hpp"
#include "reports/common/provenance.hpp"
#include "valuation/verify/judge.hpp"
#include "valuation/verify/recorded.hpp"

/// The report of `shapcert verify` (docs/guide/verifying.md).
namespace shapcert::reports {

struct VerifyReport {
  Provenance provenance;
  const tables::Table& train;  ///< For an array, its targets.
  std::vector<std::string> targets;
  valuation::GivenOptions reading;  ///< The options that the tables were read with.
  valuation::FileDigests inputs;
  const valuation::Recorded* result;  ///< If the claims came with their settings.
  const valuation::Valuation& game;   ///< The one that was judged.
  const valuation::Judgement& judgement;
};

std::string verify_summary(const VerifyReport& report);
Json verify_json(const VerifyReport& report);

}  // namespace shapcert::reports
