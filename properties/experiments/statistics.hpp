#pragma once

#include <vector>

namespace shapcert::experiments {

using Sample = std::vector<double>;

double mean(const Sample& sample);
/// With n - 1 in the denominator.
double deviation(const Sample& sample);
/// Half the width of the 95% Student-t interval of the mean.
double half_width(const Sample& sample);
/// The least-squares slope of log y on log x.
double growth_exponent(const Sample& x, const Sample& y);

/// The two-sided p of Wilcoxon's signed-rank test, from its exact distribution. Zeros are dropped
/// and ties share their mean rank.
double wilcoxon_p(const Sample& differences);
/// The larger p of two one-sided t tests that the mean difference lies within `band` of zero.
double tost_p(const Sample& differences, double band);
/// The one-sided 95% Clopper-Pearson upper bound on a rate.
double clopper_pearson(std::size_t events, std::size_t trials);

/// The chance that a corrupted row has a lower value than a clean one, with ties as a half.
double detection_auc(const Sample& values, const std::vector<bool>& corrupted);
/// Kendall's tau-b; 0 if either sample is constant.
double kendall_tau(const Sample& a, const Sample& b);

/// The rows with the highest tenth of the values, in row order. Ties go to the earlier row.
std::vector<std::size_t> top_tenth(const Sample& values);
/// How many rows of one such selection another lacks.
std::size_t flips(const std::vector<std::size_t>& a, const std::vector<std::size_t>& b);
double jaccard(const std::vector<std::size_t>& a, const std::vector<std::size_t>& b);

}  // namespace shapcert::experiments
