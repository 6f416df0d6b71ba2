#pragma once

#include <tsl/robin_map.h>

#include <cstdint>
#include <optional>
#include <vector>

#include "base/number.hpp"

namespace shapcert::algorithms {

struct KeyHash {
  std::size_t operator()(unsigned long key) const {
    const unsigned long mixed = (key ^ (key >> 32U)) * 0x9E3779B97F4A7C15UL;
    return mixed >> 32U;
  }
  std::size_t operator()(const Integer& key) const {
    return (*this)(mpz_fdiv_ui(key.get_mpz_t(), 0xFFFFFFFFFFFFFFC5UL));
  }
};

/// Numbers the reachable states of one size, in the order in which they first appear.
template <class Key>
class StateIndex {
 public:
  [[nodiscard]] std::size_t size() const { return keys_.size(); }
  [[nodiscard]] const Key& key(std::size_t number) const { return keys_[number]; }

  [[nodiscard]] std::optional<std::size_t> find(const Key& key) const {
    const auto known = numbers_.find(key);
    return known == numbers_.end() ? std::nullopt : std::optional<std::size_t>(known->second);
  }

  /// The number of the state a + b, which is new if it equals the size before the call.
  std::size_t reach(const Key& a, const Key& b) {
    sum_ = a + b;
    const auto known = numbers_.find(sum_);
    if (known != numbers_.end()) return known->second;
    numbers_.emplace(sum_, keys_.size());
    keys_.push_back(sum_);
    return keys_.size() - 1;
  }

 private:
  tsl::robin_map<Key, std::uint32_t, KeyHash> numbers_;
  std::vector<Key> keys_;
  Key sum_{};  // Kept, so that an Integer key allocates once.
};

/// One integer for each reachable state.
template <class Key>
struct StateCounts {
  StateIndex<Key> states;
  std::vector<Integer> counts;

  Integer& at_sum(const Key& a, const Key& b) {
    const std::size_t number = states.reach(a, b);
    return number == counts.size() ? counts.emplace_back() : counts[number];
  }
};

}  // namespace shapcert::algorithms
