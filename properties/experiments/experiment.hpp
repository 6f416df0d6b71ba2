#pragma once

#include <functional>
#include <string>
#include <vector>

#include "data/dataset.hpp"
#include "properties/experiments/report.hpp"
#include "properties/experiments/settings.hpp"
#include "properties/experiments/trial.hpp"

/// Section V of Lyu (arXiv:2607.11956), rerun. docs/theory/experiments.md has the method.
namespace shapcert::experiments {

struct NamedTable {
  std::string name;
  tables::Dataset data;  ///< All rows are in `train`.
};
using Tables = std::vector<NamedTable>;

/// The piece of work that an interruption can lose. It gives its records, and refers to the
/// settings and tables that it was made from.
struct Unit {
  std::string name;
  std::function<Rows()> run;
};

struct Experiment {
  std::string id;
  std::string title;
  std::vector<std::string> tables;
  bool classifies = false;  ///< Whether the tables' targets are classes.
  bool timed = false;       ///< Whether the units must run one at a time.
  std::vector<Unit> (*units)(const Settings&, const Tables&);
  Summary (*summarize)(const Settings&, const Rows& records);
};

Experiment scaling_experiment();
Experiment certificate_experiment();
Experiment detection_experiment();
Experiment price_experiment();
Experiment soft_label_experiment();

/// E1 to E5.
const std::vector<Experiment>& all_experiments();
/// Reads the text of a table whose target column is `target`. Errors name `path`.
tables::Dataset read_table(const std::string& path, std::string_view text, bool classifies);

/// Gives a unit's records, by running it or from a checkpoint. It is called on any thread, and
/// told how many of all units are done.
using UnitRunner = std::function<Rows(const Unit& unit, std::size_t done, std::size_t all)>;
Findings run_experiment(const Experiment& experiment, const Settings& settings,
                        const Tables& tables, const UnitRunner& runner);

// What the experiments share.

std::vector<std::string> regression_tables();

/// One table and one of its seeds.
struct Cell {
  const Settings& settings;
  const tables::Dataset& table;
  std::string name;
  std::string table_name;
  std::size_t draw;
};
/// The cell's draw with a tenth of its training rows spoiled, which E3, E4 and E5 share.
Trial corrupted_trial(const Cell& cell);
/// How that is drawn and valued, for a `method`.
std::string describe_trials(const Settings& settings);

std::vector<Unit> for_each_cell(const Settings& settings, const Tables& tables,
                                Rows (*measure)(const Cell&));
/// A unit for each cell. `measure` gives records of any type that has `fields`.
template <auto measure>
std::vector<Unit> cell_units(const Settings& settings, const Tables& tables) {
  return for_each_cell(settings, tables, [](const Cell& cell) { return to_rows(measure(cell)); });
}

}  // namespace shapcert::experiments
