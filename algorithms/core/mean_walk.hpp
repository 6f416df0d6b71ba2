#pragma once

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

#include "algorithms/core/coefficients.hpp"

namespace shapcert::algorithms {

/// The walk of window_coefficients with the binomial factors folded in, on any kind of number.
/// `means` has the fields of MeanCoefficients, at their sizes. A `Product` starts at 1.
template <class Number, class Product, class Means>
void fill_mean_coefficients(Means& means, const games::ValueKind& value,
                            Number (*rounded)(const Rational&)) {
  const std::size_t n = means.both_full.size() - 1;
  const std::size_t k = means.both_short.size();
  const Urn urn = urn_of(value);
  const Integer unit = urn.growth == 0 ? Integer(1) : urn.growth;
  const Number growth = urn.growth == 0 ? 0 : 1;
  const auto real = [](std::size_t count) { return Number(static_cast<double>(count)); };
  const auto in = [&, start = rounded(fraction(urn.in, unit))](std::size_t a) {
    return start + growth * real(a);
  };
  const auto out = [&, start = rounded(fraction(urn.out, unit))](std::size_t b) {
    return start + growth * real(b);
  };

  Product m;
  for (std::size_t a = 0; a + 1 < k; ++a) m *= in(a) / (in(a) + out(0));
  means.both_full[k] = m.times(1);
  for (std::size_t h = k + 1; h <= n; ++h) {
    const Number odds = in(k - 1) + out(h - k - 1);
    m *= real(h) / real(h - k);
    means.both_full[h] = m.times(1);
    means.out_full[h] = m.times(in(k - 1) / odds);
    m *= out(h - k - 1) / odds;
  }
  m *= real(k) / real(n - k + 1);
  for (std::size_t s = k - 1; s > 0; --s) {
    const Number ratio = out(n - s - 1) / in(s - 1);
    means.out_short[s] = m.times(1);
    means.both_short[s] = m.times(1 + ratio);
    m *= ratio * (real(s) / real(n - s + 1));
  }
  means.out_short[0] = m.times(1);
}

/// MeanCoefficients::shared_by on any kind of number. A horizon's windows have the mass K/h times
/// its mean coefficient, and each t gets the share of those that hold t - 1 earlier points of the
/// level.
template <class Number, class Means>
std::vector<LevelCoefficient<Number>> level_masses(const Means& means,
                                                   const games::TiedLevels& ties) {
  const std::size_t k = means.both_short.size();
  const auto real = [](std::size_t count) {
    return Number(static_cast<double>(static_cast<long>(count)));
  };
  std::vector<LevelCoefficient<Number>> masses(ties.empty() ? 0 : means.both_full.size() - 1);
  std::vector<LevelCoefficient<Number>> recent(k);
  std::vector<Number> shares(k + 1);  // By t.
  for (const auto [a, b] : ties) {
    const std::size_t deepest = std::min(b, k);
    const std::size_t least = k - std::min(k - 1, a);
    if (least > deepest) continue;
    std::fill_n(shares.begin(), deepest + 1, Number(0));
    shares[least] = 1;
    for (std::size_t p = least; p <= b; ++p) {
      const Number inverse = Number(1) / real(a + p);
      const Number both = means.both_full[a + p] * (real(k) * inverse);
      const Number out = means.out_full[a + p] * (real(k) * inverse);
      const std::size_t top = std::min(p, k);
      for (std::size_t t = least; t <= top; ++t) {
        auto& sums = recent[t - 1];
        sums.both += both * shares[t];
        sums.own_out += out * shares[t] * real(p - t);
        sums.late += out * shares[t] * real(t == b ? 1 : b - p);
      }
      // The next point takes the place of one of the K - 1, at random.
      for (std::size_t t = std::min(p + 1, deepest); t >= least && p < b; --t) {
        shares[t] = (shares[t] * real(a + p + t - k) + shares[t - 1] * real(k + 1 - t)) * inverse;
      }
      // Adding by octaves keeps a term's additions below its place.
      if (p < b && (p < 8 || !std::has_single_bit(p))) continue;
      for (std::size_t t = least; t <= top; ++t) {
        const auto sums = std::exchange(recent[t - 1], {});
        masses[a + t - 1].both += sums.both;
        masses[a + t - 1].own_out += sums.own_out;
        masses[a + t - 1].late += sums.late;
      }
    }
    for (std::size_t t = least; t <= deepest; ++t) {
      auto& mass = masses[a + t - 1];
      const Number others = Number(1) / real(std::max<std::size_t>(b - t, 1));
      mass.own_out = mass.own_out * others;
      mass.late = mass.late * others;
      mass.own_both = mass.both - mass.late;
    }
  }
  return masses;
}

}  // namespace shapcert::algorithms
