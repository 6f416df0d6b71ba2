#pragma once

#include "audit/audit.hpp"

/// The test of a randomised valuator's mean (docs/guide/auditing.md).
namespace shapcert::audit {

struct BiasTest {
  /// With the mean as its reply, unless a single reply failed or skipped.
  Trial trial;
  std::size_t requests = 0;
  bool unsettled = false;     ///< The repeats ran out before a bias was shown or ruled out.
  bool suspect = false;       ///< Unsettled, and the mean is far off.
  bool out_of_bound = false;  ///< A reply broke the bound that the chance of a false alarm needs.
  bool constant = true;       ///< All replies were the same.
};

/// Asks with new seeds until a bias is shown, or one of a tenth of the largest value is ruled out.
/// A run's chance of a false alarm is shared among `all_rows`, those of all its cases. Each
/// `purpose` has its own seeds.
BiasTest test_bias(Session& session, Case test, std::size_t all_rows, std::string_view purpose);

/// What the tests of a randomised valuator's cases add up to.
struct BiasTally {
  std::size_t requests = 0;
  std::size_t settled = 0;
  std::size_t unsettled = 0;
  bool shown = false;
  bool constant = false;
  bool suspect = false;
  bool out_of_bound = false;

  void add(const BiasTest& test);
  /// Adds its notes, and withholds a pass that rests on too little.
  void conclude(Result& result) const;
};

}  // namespace shapcert::audit
