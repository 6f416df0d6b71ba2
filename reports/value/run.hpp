#pragma once

#include <optional>
#include <string>
#include <vector>

#include "data/dataset.hpp"
#include "data/tables/table.hpp"
#include "valuation/options/setting_in_force.hpp"
#include "valuation/results/removal.hpp"
#include "valuation/results/statement.hpp"

namespace shapcert::reports {

struct HoldoutRun {
  std::string file;
  valuation::Removal removal;
  std::vector<std::string> notes;
};

/// A finished valuation of a table, and what it was made from.
struct ValueRun {
  const tables::Table& train;
  std::string test_name;
  std::vector<std::size_t> target_columns;
  std::optional<std::size_t> id_column;
  const tables::Dataset& data;
  const valuation::Valuation& valuation;
  std::vector<valuation::SettingInForce> settings;
  const valuation::Result& result;
  const valuation::Statement& statement;
  std::string train_name = train.name();  ///< That of the array, if the table has only targets.
  std::optional<std::size_t> group_column = {};
  std::optional<HoldoutRun> holdout = {};
};

}  // namespace shapcert::reports
