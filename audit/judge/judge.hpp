#pragma once

#include "audit/judge/agreement.hpp"
#include "audit/judge/truth.hpp"
#include "audit/protocol/reply.hpp"

namespace shapcert::audit {

enum class Fault {
  wrong_value,
  not_finite,
  crash,
  timeout,
  protocol,
  false_certificate,
  biased,
  wide_certificate,
  changed_input
};
std::string_view name_of(Fault fault);

/// Why a skip does not count against the share of checked cases.
enum class Excuse { none, options, out_of_reach };

struct Judgement {
  std::optional<Fault> fault = {};
  bool skipped = false;
  std::string message = {};  ///< The fault, or the reason for a skip.
  std::optional<Truth> truth = {};
  std::vector<std::size_t> wrong_rows = {};
  std::optional<Agreement> agreement = {};
  std::optional<Tightness> tightness = {};
  Excuse excuse = Excuse::none;

  static Judgement skip(std::string reason, Excuse excuse = Excuse::none) {
    return {.skipped = true, .message = std::move(reason), .excuse = excuse};
  }
  [[nodiscard]] bool is_right() const { return !fault && !skipped; }
};

/// Holds a reply against the truth, value by value. A randomised valuator's values are left to
/// audit/judge/bias.hpp.
Judgement judge(const Settings& settings, const Case& test, const Reply& reply);

/// The option that leaves this case out, if one does: Settings::exclusion, and what takes a truth.
std::optional<std::string> left_out_by(const Settings& settings, const Case& test);

/// The truth for the request as it stands, unless no engine is quick enough.
std::optional<Truth> plain_truth(const Settings& settings, const Case& test);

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
