#include "algorithms/core/additive_game.hpp"

#include <algorithm>
#include <cmath>

#include "algorithms/core/coefficients.hpp"

namespace shapcert::algorithms {
namespace {

/// For each s in 0..k, how many values a sum of s of these steps can take.
std::vector<double> sum_ranges(const std::vector<Integer>& steps, std::size_t k) {
  const Integer& least = *std::min_element(steps.begin(), steps.end());
  Integer spacing;
  for (const auto& step : steps) {
    if (spacing != 1) spacing = gcd(spacing, step - least);
  }
  std::vector<double> ranges(k + 1, 1);
  if (spacing == 0) return ranges;
  std::vector<double> sorted;
  sorted.reserve(steps.size());
  for (const auto& step : steps) {
    sorted.push_back(std::min(1e300, to_double(Integer((step - least) / spacing))));
  }
  std::sort(sorted.begin(), sorted.end());
  for (std::size_t s = 1; s <= k; ++s) {
    // The s largest against the s smallest. Past the middle, the bound at the middle serves.
    ranges[s] = ranges[s - 1] + std::max(0.0, sorted[sorted.size() - s] - sorted[s - 1]);
    if (sorted.back() >= 1e300) ranges[s] = 1e300;
  }
  return ranges;
}

double distinct_steps(const AdditiveGame& game) {
  std::vector<unsigned long> digests(game.n);
  for (const auto& coordinate : game.steps) {
    for (std::size_t r = 0; r < game.n; ++r) {
      digests[r] = digests[r] * 0x9E3779B97F4A7C15UL +
                   mpz_fdiv_ui(coordinate[r].get_mpz_t(), 0xFFFFFFFFFFFFFFC5UL);
    }
  }
  std::sort(digests.begin(), digests.end());
  return static_cast<double>(std::unique(digests.begin(), digests.end()) - digests.begin());
}

Integer radix_of(const std::vector<Integer>& steps, std::size_t k) {
  const auto extremes = std::minmax_element(steps.begin(), steps.end());
  return (*extremes.second - *extremes.first) * k + 1;
}

}  // namespace

AdditiveGame with_utilities_on_grid(AdditiveGame game, const Integer& grid) {
  game.utility = [exact = std::move(game.utility), grid](std::size_t size, const State& state) {
    return on_grid(exact(size, state), grid);
  };
  game.empty_utility = on_grid(game.empty_utility, grid);
  game.utility_bound += fraction(1, grid);
  game.common_bits = static_cast<double>(bit_length(round_up(game.utility_bound * grid)));
  game.utility_bits = std::max(game.utility_bits, game.common_bits);
  return game;
}

std::vector<double> layer_sizes(const AdditiveGame& game) {
  std::vector<double> sizes(game.k + 1, 1);
  for (const auto& coordinate : game.steps) {
    const auto ranges = sum_ranges(coordinate, game.k);
    for (std::size_t s = 1; s <= game.k; ++s) sizes[s] *= ranges[s];
  }
  const double kinds = distinct_steps(game);
  double subsets = 1;
  double multisets = 1;
  for (std::size_t s = 1; s <= game.k; ++s) {
    const auto size = static_cast<double>(s);
    subsets *= static_cast<double>(game.n + 1 - s) / size;
    multisets *= (kinds + size - 1) / size;
    sizes[s] = std::min({sizes[s], subsets, multisets, 1e150});
  }
  return sizes;
}

std::vector<double> level_sizes(const AdditiveGame& game, games::Level level, std::size_t most) {
  AdditiveGame own{level.size, std::min(level.size, most)};
  for (const auto& steps : game.steps) {
    own.steps.emplace_back(steps.begin() + static_cast<long>(level.first),
                           steps.begin() + static_cast<long>(level.end()));
  }
  return layer_sizes(own);
}

double window_count(std::size_t n, std::size_t k) {
  double total = 1;
  double subsets = 1;
  for (std::size_t s = 1; s <= k && total < 1e150; ++s) {
    subsets *= static_cast<double>(n + 1 - s) / static_cast<double>(s);
    total += subsets;
  }
  return total;
}

Cost key_cost(const AdditiveGame& game) {
  double bits = 0;
  for (const auto& coordinate : game.steps) {
    bits += static_cast<double>(bit_length(radix_of(coordinate, game.k)));
  }
  return bits < 64 ? Cost{5, 70} : Cost{40 + bits / 16, 80 + 2 * integer_bytes(bits)};
}

StateCode::StateCode(const AdditiveGame& game) : keys_(game.n) {
  Integer place = 1;
  for (const auto& coordinate : game.steps) {
    least_.push_back(*std::min_element(coordinate.begin(), coordinate.end()));
    radix_.push_back(radix_of(coordinate, game.k));
    for (std::size_t r = 0; r < game.n; ++r) keys_[r] += (coordinate[r] - least_.back()) * place;
    place *= radix_.back();
  }
  fits_word_ = place.fits_ulong_p();
}

State StateCode::decode(std::size_t size, Integer key) const {
  State state(radix_.size());
  for (std::size_t c = 0; c < state.size(); ++c) {
    mpz_fdiv_qr(key.get_mpz_t(), state[c].get_mpz_t(), key.get_mpz_t(), radix_[c].get_mpz_t());
    mpz_addmul_ui(state[c].get_mpz_t(), least_[c].get_mpz_t(), size);
  }
  return state;
}

}  // namespace shapcert::algorithms
