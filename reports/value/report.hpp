#pragma once

#include <optional>
#include <string>
#include <vector>

#include "algorithms/core/solution.hpp"
#include "reports/common/provenance.hpp"
#include "reports/value/run.hpp"

namespace shapcert::reports {

/// What is said of a valuation, short of each row's value. Numbers in strings are ready to print.
struct ValueReport {
  struct Input {
    std::string file;
    std::size_t rows;
  };
  struct Efficiency {
    std::string gain;
    std::string gap;
    std::string allowed_gap;
  };
  struct Proved {
    std::size_t ranks;
    std::size_t signs;
    std::size_t negative;
  };
  struct ShownRow {
    std::size_t row;  ///< Of the file, from 1.
    std::string about;
    std::string error;
    std::vector<std::string> cells = {};
    std::optional<long double> standard_error = {};
  };
  struct Histogram {
    std::string from;
    std::string to;
    std::vector<std::size_t> counts;
    std::size_t below;
    std::size_t above;
  };
  struct Provider {
    std::string name;
    std::size_t rows;
    algorithms::PrintedValue total;
    /// Of all providers' sum, if that is proved to be positive.
    std::optional<double> share = {};
    std::optional<long double> standard_error = {};
  };
  /// How many rows lie more than two standard errors from 0. It proves nothing.
  struct Clear {
    std::size_t below;
    std::size_t above;
  };

  Provenance provenance;
  Input train;
  Input test;
  std::string target;
  std::vector<std::string> features;
  std::vector<std::string> class_names;
  std::vector<valuation::SettingInForce> settings;
  std::optional<std::size_t> weight_bits = {};  ///< If weights were rounded.
  std::optional<std::string> target_step = {};  ///< If targets were.
  bool has_weight_floor = false;
  std::size_t raised_weights;
  std::vector<std::string> engines;
  std::optional<Efficiency> efficiency = {};
  Proved proved;
  std::vector<std::string> shown_columns = {};
  std::vector<ShownRow> lowest = {};
  std::vector<ShownRow> highest = {};
  Histogram histogram;
  std::vector<Provider> providers = {};
  std::optional<algorithms::PrintedValue> total;  ///< What payouts add up to.
  std::vector<std::string> notes;
  bool has_test_set = true;
  std::string covers = {};  ///< What the errors are about.
  tables::Fallbacks fallbacks = {};
  std::vector<std::size_t> rising = {};  ///< The training rows, by value.
  /// If sampling was allowed. The errors, and so `proved`, then hold only with this probability.
  std::optional<double> confidence = {};
  std::vector<std::string> targets = {};  ///< `target` and any others.
  std::optional<Clear> clear = {};
  std::optional<HoldoutRun> holdout = {};
};

/// The `most` columns to show beside a value: the targets, the id, the provider, and then the first
/// of the others.
std::vector<std::size_t> columns_to_show(const ValueRun& run, std::size_t most);

/// A standard error as files hold it, and as people read it.
std::string in_full(long double standard_error);
std::string in_short(long double standard_error);

ValueReport value_report(const ValueRun& run, const Provenance& provenance);

}  // namespace shapcert::reports
