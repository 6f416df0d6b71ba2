#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "valuation/job.hpp"
#include "valuation/verify/claimed.hpp"

/// Claimed values, held against certified ones of our own (docs/guide/verifying.md).
namespace shapcert::valuation {

/// From the best to the worst.
enum class Finding { confirmed, undecided, refuted };

std::string_view name_of(Finding finding);

/// Confirmed if all of `ours` lies within the claim, and refuted if none of it does.
Finding finding_for(const Amount& claim, const Amount& ours);

struct JudgedRow {
  Amount claim;                     ///< Its error includes the tolerance.
  std::optional<Amount> ours = {};  ///< What decided it, or else the narrowest that was reached.
  Finding finding = Finding::undecided;
};

struct Judgement {
  std::vector<JudgedRow> rows;  ///< By training row.
  Rational tolerance;
  Settings game;               ///< With the rule for tied rows that the valuation chose.
  std::size_t valuations = 0;  ///< Those that gave certified values.
  std::set<std::string> engines = {};
  /// If so, no row is confirmed. This counts those that would be.
  std::optional<std::size_t> sampled_and_right = {};
  std::optional<std::string> refusal = {};  ///< Of the valuation that might have decided the rest.
  std::optional<std::string> fault = {};  ///< A failed self-check, after which nothing is decided.

  [[nodiscard]] std::size_t count(Finding finding) const;
  [[nodiscard]] Finding verdict() const;
  /// Of the rows that we have a value for: the refuted first, and then by how far they are off.
  [[nodiscard]] std::vector<std::size_t> worst(std::size_t most) const;
};

/// Without what changes only the way to the values, or their precision.
Settings only_the_game(Settings settings);

using RunJob = std::function<Result(const Job&)>;

/// Values the data as the settings say, and then more and more precisely while rows are undecided.
/// A refusal of that work leaves them so. `usual` is made from only_the_game(settings).
Judgement judge(const Claimed& claimed, const std::optional<Rational>& tolerance,
                const Valuation& usual, const Settings& settings, const RunJob& run);

}  // namespace shapcert::valuation
