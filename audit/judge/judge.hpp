#pragma once

#include "audit/judge/agreement.hpp"
#include "audit/judge/truth.hpp"
#include "audit/protocol/reply.hpp"

namespace shapcert::audit {

enum class Fault { wrong_value, not_finite, crash, timeout, protocol, false_certificate, biased };
std::string_view name_of(Fault fault);

struct Judgement {
  std::optional<Fault> fault = {};
  bool skipped = false;
  std::string message = {};  ///< The fault, or the reason for a skip.
  std::optional<Truth> truth = {};
  std::vector<std::size_t> wrong_rows = {};
  std::optional<Agreement> agreement = {};

  [[nodiscard]] bool is_right() const { return !fault && !skipped; }
};

/// Holds a reply against the truth, value by value. A randomised valuator's values are left to
/// audit/judge/bias.hpp.
Judgement judge(const Settings& settings, const Case& test, const Reply& reply);

/// The truth for the request as it stands, unless no engine is quick enough.
std::optional<Truth> plain_truth(const Settings& settings, const Case& test);

/// utility_scale, or in the valuator's own game the largest of the utilities that it reports.
Rational scale_of(const Settings& settings, const Case& test, const Reply& reply);

/// What one of a randomised valuator's replies estimates.
struct Estimand {
  Truth truth;
  double range;     ///< Of the utilities.
  double rounding;  ///< The tolerance at the largest value.
};
/// It follows from the reply's `weights`, `order` and `utilities`, and not from its values.
Estimand estimand_of(const Settings& settings, const Case& test, const Reply& reply);

/// The rule by which values are compared, as a sentence.
std::string describe_tolerance(const Settings& settings);

}  // namespace shapcert::audit
