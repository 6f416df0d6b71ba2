#pragma once

#include "base/text.hpp"

namespace shapcert::claims {

/// How far each claim goes. Every profile has the same claims and the same mutants.
class Profile {
 public:
  /// "quick", "paper" or "deep". Throws InputError for any other.
  explicit Profile(std::string_view name) : level_(choose(name, {"quick", "paper", "deep"})) {}

  [[nodiscard]] std::size_t pick(std::size_t quick, std::size_t paper, std::size_t deep) const {
    return level_ == 0 ? quick : level_ == 1 ? paper : deep;
  }
  /// A count of cases that grows tenfold from each profile to the next.
  [[nodiscard]] std::size_t cases(std::size_t quick) const {
    return pick(quick, 10 * quick, 100 * quick);
  }

 private:
  std::size_t level_;
};

}  // namespace shapcert::claims
