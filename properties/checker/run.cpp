#include "properties/checker/run.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <map>
#include <mutex>
#include <new>
#include <set>

#include "algorithms/core/parallel.hpp"
#include "base/errors.hpp"
#include "properties/checker/random.hpp"
#include "properties/checker/shrink.hpp"

namespace shapcert::checker {
namespace {

using Outcome = Trial::Outcome;

template <class Case>
void call_check(CheckOf<Case> check, const Input& input, Mutant mutant) {
  assume(std::holds_alternative<Case>(input));
  check(std::get<Case>(input), mutant);
}

bool is_well_formed(const Input& input) {
  try {
    validate(input);
    return true;
  } catch (const std::runtime_error&) {
    return false;
  }
}

/// One claim on its way to a verdict. Cases are numbered through all regimes.
class ClaimRun {
 public:
  ClaimRun(const Claim& claim, const RunOptions& options)
      : claim_(claim), options_(options), first_failure_(planned_cases(claim)) {
    for (std::size_t regime = 0; regime < claim.regimes.size(); ++regime) {
      for (std::size_t j = 0; j < claim.regimes[regime].count; ++j) slots_.push_back({regime, j});
    }
    result_.regime_cases.resize(claim.regimes.size());
  }

  ClaimResult finish() {
    algorithms::parallel_for(slots_.size(), [&](std::size_t number) { check_case(number); });
    count_cases();
    if (first_failure_ < slots_.size()) {
      refute(input(first_failure_));
    } else {
      hunt_mutants();
      conclude();
    }
    return std::move(result_);
  }

 private:
  struct Slot {
    std::size_t regime;
    std::size_t index;
    bool checked = false;
    bool in_regime = false;
  };

  [[nodiscard]] Input input(std::size_t number) const {
    return make_case(claim_, slots_[number].regime, slots_[number].index, options_.seed);
  }

  Trial timed_trial(const Input& subject, std::string_view mutant) {
    const auto start = std::chrono::steady_clock::now();
    Trial trial = try_case(claim_, subject, mutant);
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    const std::lock_guard lock(mutex_);
    result_.seconds += time.count();
    return trial;
  }

  void check_case(std::size_t number) {
    if (options_.on_case) options_.on_case();
    if (number > first_failure_) return;
    const Input subject = input(number);
    const Trial trial = timed_trial(subject, options_.planted);
    Slot& slot = slots_[number];
    const auto& includes = claim_.regimes[slot.regime].includes;
    slot.checked = trial.outcome == Outcome::passed || trial.failed();
    slot.in_regime = slot.checked && (!includes || includes(subject));
    const std::lock_guard lock(mutex_);
    if (trial.failed()) first_failure_ = std::min(first_failure_.load(), number);
    if (trial.outcome == Outcome::past_limit) limits_[number] = trial.finding;
    if (trial.outcome != Outcome::passed) return;
    record_mutants(trial.mutants_asked, number);
  }

  void record_mutants(const AskedMutants& asked, std::size_t number) {
    for (const auto name : asked.all) {
      const bool is_printed_form = name == as_printed;
      if (is_printed_form && claim_.note) continue;
      auto& cases = mutant_cases_[name];  // If it stays empty, the mutant survives.
      if (!is_fixed(claim_.regimes[slots_[number].regime], slots_[number].index)) continue;
      cases.push_back(number);
      if (std::ranges::count(asked.real, name) > 0 || (is_printed_form && claim_.erratum))
        real_mutants_.insert(name);
    }
  }

  /// Cases past the first failure are left out, since which of them ran depends on the threads.
  void count_cases() {
    for (std::size_t number = 0; number < slots_.size() && number <= first_failure_; ++number) {
      result_.cases += slots_[number].checked ? 1 : 0;
      result_.regime_cases[slots_[number].regime] += slots_[number].in_regime ? 1 : 0;
    }
  }

  void refute(const Input& failing) {
    const Outcome kind = timed_trial(failing, options_.planted).outcome;
    result_.verdict = Verdict::refuted;
    result_.counterexample = shrink(failing, [&](const Input& smaller) {
      return is_well_formed(smaller) && timed_trial(smaller, options_.planted).outcome == kind;
    });
    result_.finding = timed_trial(*result_.counterexample, options_.planted).finding;
  }

  /// Only a failed requirement kills: a mutant that merely throws says nothing of the check.
  void hunt_mutants() {
    for (auto& entry : mutant_cases_) {
      std::sort(entry.second.begin(), entry.second.end());
      const bool killed = std::any_of(entry.second.begin(), entry.second.end(), [&](auto number) {
        return timed_trial(input(number), entry.first).outcome == Outcome::refuted;
      });
      (killed ? result_.killed : result_.survived).emplace_back(entry.first);
      if (killed && real_mutants_.contains(entry.first)) result_.real.emplace_back(entry.first);
    }
  }

  [[nodiscard]] std::string doubt() const {
    if (!limits_.empty()) return limits_.begin()->second;
    if (result_.cases == 0) return "no case was checked";
    for (std::size_t regime = 0; regime < claim_.regimes.size(); ++regime) {
      const Regime& family = claim_.regimes[regime];
      // A regime that only a lucky seed fills would leave the verdict to chance.
      const auto fills = [&](const Slot& slot) {
        return slot.regime == regime && slot.in_regime &&
               is_fixed(family, slot.index) == is_fixed(family, 0);
      };
      if (std::ranges::any_of(slots_, fills)) continue;
      return fmt::format("the regime \"{}\" received no case{}", family.name,
                         is_fixed(family, 0) ? " that no seed changes" : "");
    }
    if (!result_.survived.empty()) {
      return fmt::format(
          "the check accepts the mutant \"{}\" on every case that no seed changes; list a case "
          "that rejects it",
          result_.survived.front());
    }
    return result_.killed.empty() ? "the check has no mutant, so it may be unable to fail" : "";
  }

  void conclude() {
    result_.finding = doubt();
    if (!result_.finding.empty()) return;
    if (!claim_.erratum) {
      result_.verdict = Verdict::holds;
      return;
    }
    const Input& recorded = claim_.erratum->counterexample;
    const Trial corrected = timed_trial(recorded, options_.planted);
    if (corrected.failed()) return refute(recorded);
    const Trial printed = timed_trial(recorded, as_printed);
    if (corrected.outcome == Outcome::passed && printed.outcome == Outcome::refuted) {
      result_.verdict = Verdict::erratum;
      result_.finding = printed.finding;
    } else {
      result_.finding = "the recorded counterexample does not tell the two statements apart";
    }
  }

  const Claim& claim_;
  const RunOptions& options_;
  std::vector<Slot> slots_;
  std::mutex mutex_;
  std::atomic<std::size_t> first_failure_;
  std::map<std::size_t, std::string> limits_;
  std::map<std::string_view, std::vector<std::size_t>> mutant_cases_;
  std::set<std::string_view> real_mutants_;
  ClaimResult result_;
};

}  // namespace

Trial try_case(const Claim& claim, const Input& input, std::string_view mutant) {
  Trial trial;
  const auto end = [&](Outcome outcome, std::string finding) {
    trial.outcome = outcome;
    trial.finding = std::move(finding);
  };
  try {
    validate(input);
    const Mutant switches(mutant, trial.mutants_asked);
    std::visit([&](auto check) { call_check(check, input, switches); }, claim.check);
  } catch (const Vacuous&) {
    end(Outcome::vacuous, "the case is outside the claim's hypotheses");
  } catch (const Refutation& refutation) {
    end(Outcome::refuted, refutation.what());
  } catch (const LimitError& limit) {
    end(Outcome::past_limit, limit.what());
  } catch (const std::bad_alloc&) {
    end(Outcome::past_limit, "out of memory; use fewer --jobs");
  } catch (const std::exception& error) {
    end(Outcome::threw, fmt::format("the check ended in an error: {}", error.what()));
  }
  return trial;
}

bool is_fixed(const Regime& regime, std::size_t index) {
  constexpr std::size_t most_fixed_draws = 50;
  return regime.is_listed || regime.evidence != Evidence::sampled ||
         index < std::min(regime.count / 2, most_fixed_draws);
}

Input make_case(const Claim& claim, std::size_t regime, std::size_t index, std::uint64_t seed) {
  const auto make = [&] { return claim.regimes[regime].make(index); };
  if (claim.regimes[regime].evidence != Evidence::sampled) return make();
  std::uint64_t name = 0;  // std::hash may differ between standard libraries.
  for (const unsigned char letter : claim.id) name = name * 131 + letter;
  return generate({is_fixed(claim.regimes[regime], index) ? 1 : seed, name, regime, index}, make);
}

ClaimResult run_claim(const Claim& claim, const RunOptions& options) {
  return ClaimRun(claim, options).finish();
}

std::size_t planned_cases(const Claim& claim) {
  std::size_t count = 0;
  for (const auto& regime : claim.regimes) count += regime.count;
  return count;
}

Evidence evidence_of(const Claim& claim) {
  Evidence weakest = claim.regimes.empty() ? Evidence::sampled : Evidence::proved;
  for (const auto& regime : claim.regimes) weakest = std::min(weakest, regime.evidence);
  return weakest;
}

}  // namespace shapcert::checker
