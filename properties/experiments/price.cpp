#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "properties/experiments/baselines.hpp"
#include "properties/experiments/experiment.hpp"

namespace shapcert::experiments {
namespace {

// The fidelity that the paper registered (RQ5): both of these, in nine runs out of ten.
constexpr double wanted_tau = 0.95;
constexpr double wanted_jaccard = 0.9;

/// The independent estimates of one budget, held against the certified values.
Json fidelity(const std::vector<Sample>& estimates, const Sample& truth) {
  const auto true_top = top_tenth(truth);
  Sample taus;
  Sample overlaps;
  Sample changes;
  std::vector<std::vector<std::size_t>> tops;
  std::size_t reaching_tau = 0;
  std::size_t reaching_both = 0;
  for (const Sample& estimate : estimates) {
    auto top = top_tenth(estimate);
    taus.push_back(kendall_tau(estimate, truth));
    overlaps.push_back(jaccard(top, true_top));
    if (taus.back() >= wanted_tau) ++reaching_tau;
    if (taus.back() >= wanted_tau && overlaps.back() >= wanted_jaccard) ++reaching_both;
    for (const auto& earlier : tops) changes.push_back(flips(top, earlier));
    tops.push_back(std::move(top));
  }
  return {{"tau", mean(taus)},
          {"jaccard", mean(overlaps)},
          {"flips", mean(changes)},
          {"runs", estimates.size()},
          {"runs_reaching_tau", reaching_tau},
          {"matched", 10 * reaching_both >= 9 * estimates.size() ? 1 : 0}};
}

/// Each replicate is one run, read off as it passes each budget.
Json price_monte_carlo(const Cell& cell) {
  const auto& budgets = cell.settings.budgets;
  const Trial trial = corrupted_trial(cell);
  const auto queries = plain_games(trial);
  Random random(cell.settings.seed, "price/" + cell.name);
  std::vector<std::vector<Sample>> estimates(budgets.size());
  std::vector<Sample> evaluations(budgets.size());
  for (std::size_t replicate = 0; replicate < cell.settings.replicates; ++replicate) {
    MonteCarlo sampler(queries, random);
    for (std::size_t b = 0; b < budgets.size(); ++b) {
      estimates[b].push_back(sampler.estimate(budgets[b]));
      evaluations[b].push_back(sampler.evaluations());
    }
  }
  const Sample truth = certified_values(trial).values;
  Json records = Json::array();
  for (std::size_t b = 0; b < budgets.size(); ++b) {
    records.push_back({{"permutations", budgets[b]}, {"evaluations", mean(evaluations[b])}});
    records.back().update(fidelity(estimates[b], truth));
  }
  return records;
}

Json summarize_price(const Settings& settings, const Json& records) {
  Json curve = Json::array();
  for (const std::size_t budget : settings.budgets) {
    const Json cells = where(records, "permutations", budget);
    curve.push_back({{"permutations", budget},
                     {"evaluations", mean(column(cells, "evaluations"))},
                     {"tau", mean(column(cells, "tau"))},
                     {"tau_half_width", half_width(column(cells, "tau"))},
                     {"jaccard", mean(column(cells, "jaccard"))},
                     {"flips", mean(column(cells, "flips"))},
                     {"runs_reaching_tau", total(cells, "runs_reaching_tau")},
                     {"draws_matched", total(cells, "matched")}});
  }
  const Json& first = curve.front();
  const Json& last = curve.back();
  const std::size_t runs = total(where(records, "permutations", settings.budgets.back()), "runs");
  return {
      {"method",
       fmt::format("The draws of E3. {} Monte-Carlo runs {} times on each, with {} to {} "
                   "permutations a query (the paper: up to 3,000). Tau is Kendall's, and Jaccard "
                   "is of the top tenth, both against the certified values. Flips are the rows of "
                   "one run's top tenth that another's lacks. A draw is matched when nine runs in "
                   "ten have tau >= {} and Jaccard >= {}.",
                   describe_trials(settings), settings.replicates, settings.budgets.front(),
                   settings.budgets.back(), wanted_tau, wanted_jaccard)},
      {"comparisons",
       {comparison("smallest budget: mean tau", first.at("tau"), 0.50),
        comparison("smallest budget: flips", first.at("flips"), 22),
        comparison("largest budget: mean tau", last.at("tau"), 0.85),
        comparison("largest budget: flips", last.at("flips"), 2.8),
        comparison("largest budget: utility evaluations", last.at("evaluations"), 1'280'000),
        comparison("largest budget: runs", runs, 800),
        comparison("largest budget: runs with tau >= 0.95", last.at("runs_reaching_tau"), 0),
        comparison("largest budget: 95% Clopper-Pearson bound on their rate",
                   clopper_pearson(last.at("runs_reaching_tau").get<std::size_t>(), runs), 0.0037),
        comparison("largest budget: draws matched", last.at("draws_matched"), 0)}},
      {"tables", {{"curve", curve}}}};
}

}  // namespace

Experiment price_experiment() {
  return {.id = "e4",
          .title = "What Monte-Carlo pays for the ranking",
          .tables = regression_tables(),
          .units = cell_units<price_monte_carlo>,
          .summarize = summarize_price};
}

}  // namespace shapcert::experiments
