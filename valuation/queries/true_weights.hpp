#pragma once

#include <optional>
#include <vector>

#include "data/neighbours/neighbours.hpp"

namespace shapcert::valuation {

/// One query's weights from its exact distances, for when doubles do not suffice. The first finite
/// weight is 1, and ranks count from the first player, but none may be one of infinite weight.
class TrueWeights {
 public:
  /// For players whose weights came from this kernel.
  TrueWeights(tables::Players& players, const tables::Kernel& kernel);

  /// Within a relative 2^-bits.
  Rational at(std::size_t rank, std::size_t bits);
  /// The quotient of two weights, if it is rational.
  std::optional<Rational> ratio(std::size_t rank, std::size_t other);
  /// Puts all of them, within a relative 2^-bits, in place of the players' weights.
  void replace(std::size_t bits);

 private:
  struct Known {
    tables::Surd distance;  ///< For 1/d, what the weight divides by.
    bool capped;
    bool floored;
  };

  const Known& known(std::size_t rank);
  [[nodiscard]] Rational gaussian(const tables::Surd& distance, std::size_t bits) const;

  tables::Players& players_;
  tables::Kernel kernel_;
  Rational floor_;
  std::size_t first_;
  tables::Surd nearest_;
  std::vector<std::optional<Known>> known_;
  std::vector<std::size_t> first_tied_;  // Tied rows share one entry of known_.
};

/// Makes every weight's relative error at most `tolerance`.
void refine_weights(tables::Players& players, const tables::Kernel& kernel,
                    const Rational& tolerance);

/// Makes the finite stand-in for infinite weights heavier by at least `factor`.
void raise_infinite_weights(tables::Weights& weights, const Rational& factor);

/// Rounds each true weight to round(2^bits w / max w), and to at least `least`.
void round_weights(tables::Players& players, const tables::Kernel& kernel, std::size_t bits,
                   double least);

}  // namespace shapcert::valuation
