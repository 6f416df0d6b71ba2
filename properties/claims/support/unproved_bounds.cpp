#include "properties/claims/support/proved.hpp"

namespace shapcert::claims {

std::vector<checker::UnprovedBound> unproved_bounds() {
  return {
      {"The quadrature for 1/W^2, at the engine's own steps and with its merged node",
       {"engine/exp-sum/bound", "engine/exp-sum/balls/certificate",
        "valuation/verified-enclosures"}},
      {"The quadrature for the logarithm, in log loss",
       {"engine/log-loss/bound", "engine/log-loss"}},
      {"Rounding in doubles in exp-sum, where a few of the counts are only argued",
       {"engine/doubles-input", "engine/mean-coefficients", "engine/rounding-bound",
        "engine/exp-sum/rounding-count", "engine/exp-sum/decay-count", "engine/exp-sum",
        "engine/exp-sum/simd", "engine/exp-sum/decays", "valuation/verified-enclosures"}},
      {"Ball arithmetic in exp-sum, which trusts Arb",
       {"engine/exp-sum/balls", "valuation/verified-enclosures"}},
      {"The truncation and the rounding of blocks",
       {"engine/exp-sum/blocks/series", "engine/exp-sum/blocks/shapes",
        "engine/exp-sum/blocks/rounding-count", "engine/exp-sum/blocks",
        "valuation/verified-enclosures"}},
      {"Rounding in the pass for all rival classes",
       {"engine/exp-sum/many-classes/rounding-bound", "engine/exp-sum/many-classes/rounding-count",
        "engine/exp-sum/many-classes"}},
      {"Rounding in the passes over tied levels",
       {"engine/levels/rounding-count", "engine/levels/certified", "engine/levels/large",
        "valuation/verified-enclosures"}},
      {"Rounding in the passes for the Owen value",
       {"engine/owen/rounding-count", "engine/owen/certified"}},
      {"Rounding in doubles in windows",
       {"engine/windows/certificate", "engine/windows/certified", "large/enclosures"}},
      {"Rounding in doubles in Jia's recursion",
       {"game/match/doubles", "engine/levels/large", "valuation/verified-enclosures"}},
      {"The grids of sweep, windows and the closed forms, and the inner engine of lattice",
       {"engine/coefficient-grid", "engine/sweep/certified", "large/threshold", "large/owen",
        "engine/lattice/certified"}},
      {"The errors of distances, which decide ranks, ties and radii",
       {"valuation/ranks", "valuation/radius", "valuation/verified-enclosures"}},
      {"The errors of weights, their stand-ins at distance 0, and close votes",
       {"valuation/true-weights", "valuation/pole", "valuation/close-calls"}},
      {"The far rows that Banzhaf values leave out", {"valuation/needed-rows"}},
      {"The grid of the totals over queries, and payouts",
       {"valuation/totals", "valuation/aggregate", "valuation/payouts"}},
      {"Rounding in the products with query weights", {"valuation/query-weights"}},
      {"Printing, and which ranks and signs the errors settle",
       {"engine/printing", "valuation/order"}},
      {"The bound of sampling, which holds only with a probability",
       {"engine/sampling/coverage", "engine/sampling/unbiased", "engine/sampling/range",
        "engine/sampling/close-votes", "engine/sampling/adaptive"}},
  };
}

}  // namespace shapcert::claims
