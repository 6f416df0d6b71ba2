#include "properties/experiments/experiment.hpp"

#include <atomic>

#include "algorithms/core/parallel.hpp"
#include "base/errors.hpp"
#include "base/text.hpp"
#include "data/tables/encode.hpp"

namespace shapcert::experiments {

const std::vector<Experiment>& all_experiments() {
  static const std::vector<Experiment> all{scaling_experiment(), certificate_experiment(),
                                           detection_experiment(), price_experiment(),
                                           soft_label_experiment()};
  return all;
}

tables::Dataset read_table(const std::string& path, std::string_view text, bool classifies) {
  constexpr std::size_t least_rows = 100;
  const auto kind = classifies ? tables::TargetKind::classes : tables::TargetKind::numbers;
  // The reader's messages offer options that only `value` has.
  tables::Dataset data =
      at_place("reproduce has no options for reading tables, so mend the file", [&] {
        const tables::Table table(path, text, {.known_column = "target"});
        return tables::encode(table, table, {.targets = {"target"}, .target_kind = kind});
      });
  if (data.train.size() < least_rows) {
    throw InputError(fmt::format("{} has {} rows, and the experiments need at least {}", path,
                                 data.train.size(), least_rows));
  }
  if (classifies && data.class_names.size() < 2) throw InputError(path + " has only one class");
  return data;
}

Findings run_experiment(const Experiment& experiment, const Settings& settings,
                        const Tables& tables, const UnitRunner& runner) {
  const auto units = experiment.units(settings, tables);
  std::vector<Rows> parts(units.size());
  std::atomic<std::size_t> done = 0;
  const auto run_unit = [&](std::size_t u) {
    parts[u] = runner(units[u], done, units.size());
    ++done;
  };
  if (experiment.timed) {
    for (std::size_t u = 0; u < units.size(); ++u) run_unit(u);
  } else {
    algorithms::parallel_for(units.size(), run_unit);
  }
  Rows records;
  for (const Rows& part : parts) records.insert(records.end(), part.begin(), part.end());
  return {experiment.id, experiment.title, experiment.summarize(settings, records), records};
}

std::vector<std::string> regression_tables() {
  return {"abalone", "airfoil", "concrete", "cpu_small",
          "energy",  "kin8nm",  "space_ga", "wine_quality_red"};
}

Trial corrupted_trial(const Cell& cell) {
  const Settings& settings = cell.settings;
  Random random(settings.seed, "trial/" + cell.name);
  Trial trial = draw_trial(cell.table, settings.train_rows, settings.queries, settings.k, random);
  corrupt(trial, random);
  return trial;
}

std::string describe_trials(const Settings& settings) {
  return fmt::format(
      "Each table is drawn {} times: up to {} training rows, a tenth of them corrupted, and up to "
      "{} clean queries. K = {}, with standardised features and a Gaussian kernel whose bandwidth "
      "is the median squared distance.",
      settings.seeds, settings.train_rows, settings.queries, settings.k);
}

std::vector<Unit> for_each_cell(const Settings& settings, const Tables& tables,
                                Rows (*measure)(const Cell&)) {
  std::vector<Unit> units;
  for (const auto& table : tables) {
    for (std::size_t draw = 1; draw <= settings.seeds; ++draw) {
      const Cell cell{settings, table.data, fmt::format("{}/{}", table.name, draw), table.name,
                      draw};
      units.push_back({cell.name, [cell, measure] {
                         return at_place(cell.name, [&] { return measure(cell); });
                       }});
    }
  }
  return units;
}

}  // namespace shapcert::experiments
