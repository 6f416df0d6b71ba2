#include "properties/experiments/statistics.hpp"

#include <algorithm>
#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>

namespace shapcert::experiments {
namespace {

/// The products of the two samples' distances from their means, added up.
double comoment(const Sample& a, const Sample& b) {
  const double mean_a = mean(a);
  const double mean_b = mean(b);
  double total = 0;
  for (std::size_t i = 0; i < a.size(); ++i) total += (a[i] - mean_a) * (b[i] - mean_b);
  return total;
}

double standard_error(const Sample& sample) { return deviation(sample) / std::sqrt(sample.size()); }

int sign_of_difference(double a, double b) { return (a > b ? 1 : 0) - (a < b ? 1 : 0); }

}  // namespace

double mean(const Sample& sample) {
  return std::accumulate(sample.begin(), sample.end(), 0.0) / sample.size();
}

double deviation(const Sample& sample) {
  return std::sqrt(comoment(sample, sample) / (sample.size() - 1));
}

double half_width(const Sample& sample) {
  return quantile(boost::math::students_t(sample.size() - 1), 0.975) * standard_error(sample);
}

double growth_exponent(const Sample& x, const Sample& y) {
  const auto logarithms = [](Sample sample) {
    for (double& value : sample) value = std::log(value);
    return sample;
  };
  return comoment(logarithms(x), logarithms(y)) / comoment(logarithms(x), logarithms(x));
}

double wilcoxon_p(const Sample& differences) {
  Sample kept = differences;
  std::erase(kept, 0.0);
  // Ranks are doubled, which makes the mean rank of a tie whole.
  Sample chances(kept.size() * (kept.size() + 1) + 1);
  chances[0] = 1;
  std::size_t positive = 0;
  for (const double difference : kept) {
    std::size_t rank = 1;
    for (const double other : kept) {
      rank += 1 + sign_of_difference(std::abs(difference), std::abs(other));
    }
    if (difference > 0) positive += rank;
    for (std::size_t total = chances.size(); total-- > 0;) {
      chances[total] = (chances[total] + (total >= rank ? chances[total - rank] : 0)) / 2;
    }
  }
  chances.resize(std::min(positive, chances.size() - 1 - positive) + 1);
  return std::min(1.0, 2 * std::accumulate(chances.begin(), chances.end(), 0.0));
}

double tost_p(const Sample& differences, double band) {
  const double room = band - std::abs(mean(differences));
  const double error = standard_error(differences);
  if (error == 0) return room > 0 ? 0 : 1;
  return cdf(boost::math::students_t(differences.size() - 1), -room / error);
}

double clopper_pearson(std::size_t events, std::size_t trials) {
  return boost::math::binomial::find_upper_bound_on_p(trials, events, 0.05);
}

double detection_auc(const Sample& values, const std::vector<bool>& corrupted) {
  double wins = 0;
  double pairs = 0;
  for (std::size_t bad = 0; bad < values.size(); ++bad) {
    for (std::size_t good = 0; corrupted[bad] && good < values.size(); ++good) {
      if (corrupted[good]) continue;
      wins += (1 + sign_of_difference(values[good], values[bad])) / 2.0;
      ++pairs;
    }
  }
  return wins / pairs;
}

double kendall_tau(const Sample& a, const Sample& b) {
  long concordance = 0;
  long untied_a = 0;
  long untied_b = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const long by_a = sign_of_difference(a[i], a[j]);
      const long by_b = sign_of_difference(b[i], b[j]);
      concordance += by_a * by_b;
      untied_a += by_a * by_a;
      untied_b += by_b * by_b;
    }
  }
  return concordance == 0 ? 0 : concordance / std::sqrt(1.0 * untied_a * untied_b);
}

std::vector<std::size_t> top_tenth(const Sample& values) {
  std::vector<std::size_t> rows(values.size());
  std::iota(rows.begin(), rows.end(), 0);
  std::sort(rows.begin(), rows.end(), [&](std::size_t a, std::size_t b) {
    return values[a] != values[b] ? values[a] > values[b] : a < b;
  });
  rows.resize(rows.size() / 10);
  std::sort(rows.begin(), rows.end());
  return rows;
}

std::size_t flips(const std::vector<std::size_t>& a, const std::vector<std::size_t>& b) {
  return std::count_if(a.begin(), a.end(), [&](std::size_t row) {
    return !std::binary_search(b.begin(), b.end(), row);
  });
}

double jaccard(const std::vector<std::size_t>& a, const std::vector<std::size_t>& b) {
  const std::size_t only_a = flips(a, b);
  return static_cast<double>(a.size() - only_a) / (b.size() + only_a);
}

}  // namespace shapcert::experiments
