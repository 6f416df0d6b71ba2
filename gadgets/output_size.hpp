#pragma once

#include "gadgets/family.hpp"

/// Theorem 3(a) of Lyu (arXiv:2607.11956): an exact value can be exponentially long.
namespace shapcert::gadgets {

inline constexpr std::size_t most_output_size_items = 24;

/// Lemma 17's instance: the items 1, 2, ..., 2^(n-1), no dummies, and v = 1.
Gadget powers_of_two_gadget(std::size_t n);

/// The primes in (2^(n-1), 2^n].
std::vector<unsigned long> primes_of_length(std::size_t n);

/// The exponent of each prime in x, or 3 where it is more.
std::vector<std::size_t> capped_valuations(const Integer& x,
                                           const std::vector<unsigned long>& primes);

struct OutputSize {
  std::size_t primes;
  std::size_t squared_primes;  ///< Those that divide the denominator exactly twice.
  std::size_t denominator_bits;
};

/// Throws LimitError past the limit on n.
OutputSize output_size(std::size_t n);

}  // namespace shapcert::gadgets
