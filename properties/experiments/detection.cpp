#include <fmt/format.h>

#include <array>
#include <nlohmann/json.hpp>

#include "properties/experiments/baselines.hpp"
#include "properties/experiments/experiment.hpp"

namespace shapcert::experiments {
namespace {

/// Registered by the paper (E-B).
constexpr double equivalence_band = 0.02;

struct Valuator {
  const char* field;
  const char* name;
  double printed_auc;
};
constexpr std::array<Valuator, 5> valuators{{{"shapley", "Shapley", 0.964},
                                             {"monte_carlo", "Monte-Carlo", 0.965},
                                             {"data_oob", "Data-OOB", 0.986},
                                             {"loo", "leave-one-out", 0.651},
                                             {"random", "random", 0.512}}};

Json detect_corruption(const Cell& cell) {
  const Trial trial = corrupted_trial(cell);
  const auto auc = [&](const Sample& values) { return detection_auc(values, trial.corrupted); };
  const auto certified = certified_values(trial);
  const auto queries = plain_games(trial);
  Random random(cell.settings.seed, "detection/" + cell.name);
  MonteCarlo sampler(queries, random);
  Json record{{"shapley", auc(certified.values)}};
  record["monte_carlo"] = auc(sampler.estimate(cell.settings.permutations));
  record["data_oob"] = auc(data_oob(trial, cell.settings.bags, random));
  record["loo"] = auc(leave_one_out(queries));
  record["random"] = auc(random_values(trial.corrupted.size(), random));
  record["evaluations"] = sampler.evaluations();
  record["largest_error"] = certified.largest_error;
  return Json::array({record});
}

/// Our AUC less the rival's, in each record.
Sample lead_over(const Json& records, const std::string& rival) {
  Sample differences = column(records, "shapley");
  const Sample theirs = column(records, rival);
  for (std::size_t i = 0; i < theirs.size(); ++i) differences[i] -= theirs[i];
  return differences;
}

Json table_means(const Json& records) {
  Json means = Json::array();
  for (const auto& table : regression_tables()) {
    const Json cells = where(records, "table", table);
    means.push_back({{"table", table}});
    for (const auto& valuator : valuators) {
      means.back()[valuator.field] = mean(column(cells, valuator.field));
    }
  }
  return means;
}

Json summarize_detection(const Settings& settings, const Json& records) {
  Json comparisons = Json::array();
  Json intervals = Json::array();
  for (const auto& valuator : valuators) {
    const Sample aucs = column(records, valuator.field);
    comparisons.push_back(
        comparison(fmt::format("mean AUC: {}", valuator.name), mean(aucs), valuator.printed_auc));
    intervals.push_back({{"valuator", valuator.name},
                         {"auc", mean(aucs)},
                         {"low", mean(aucs) - half_width(aucs)},
                         {"high", mean(aucs) + half_width(aucs)},
                         {"paper", valuator.printed_auc}});
  }
  const Json by_table = table_means(records);
  const Sample table_leads = lead_over(by_table, "monte_carlo");
  const Sample cell_leads = lead_over(records, "monte_carlo");
  const Json tests{
      comparison("Shapley less Monte-Carlo: mean", mean(table_leads), -0.001),
      comparison("Shapley less Monte-Carlo: deviation over draws", deviation(cell_leads), 0.011),
      comparison("Shapley less Monte-Carlo: Wilcoxon p by table", wilcoxon_p(table_leads), 0.74),
      comparison("Shapley less Monte-Carlo: TOST p by table", tost_p(table_leads, equivalence_band),
                 1.6e-5),
      comparison("Shapley less Monte-Carlo: TOST p by draw", tost_p(cell_leads, equivalence_band),
                 1.3e-13),
      comparison("Shapley less Data-OOB: mean", mean(lead_over(by_table, "data_oob")), -0.021),
      comparison("Shapley less Data-OOB: Wilcoxon p by table",
                 wilcoxon_p(lead_over(by_table, "data_oob")), 0.008),
      comparison("Monte-Carlo's utility evaluations", mean(column(records, "evaluations")),
                 85'640)};
  comparisons.insert(comparisons.end(), tests.begin(), tests.end());
  return {{"method",
           fmt::format("{} A corrupted target moves by 1 to 3 deviations, and the loss is squared. "
                       "Shapley values are certified to 1e-9. Monte-Carlo takes {} permutations a "
                       "query; Data-OOB takes {} bootstrap samples of the same model. TOST has a "
                       "band of {}, and intervals are 95% Student-t over the draws.",
                       describe_trials(settings), settings.permutations, settings.bags,
                       equivalence_band)},
          {"comparisons", comparisons},
          {"tables", {{"valuators", intervals}, {"auc_by_table", by_table}}}};
}

}  // namespace

Experiment detection_experiment() {
  return {.id = "e3",
          .title = "Detecting corrupted targets",
          .tables = regression_tables(),
          .units = cell_units<detect_corruption>,
          .summarize = summarize_detection};
}

}  // namespace shapcert::experiments
