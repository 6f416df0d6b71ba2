#include "audit/explain/causes.hpp"

#include <algorithm>
#include <cctype>
#include <iterator>

#include "audit/cases/tags.hpp"
#include "audit/explain/explanation.hpp"
#include "audit/explain/shrink.hpp"
#include "audit/explain/simpler.hpp"

namespace shapcert::audit {
namespace {

/// Past either, the failures that are left are reported by their kind, unshrunk.
constexpr std::size_t most_shrunk_causes = 12;
constexpr double most_seconds_on_causes = 45;
constexpr std::size_t signature_letters = 80;
/// Fewer wrong replies could fit a convention by chance.
constexpr long fewest_explained = 5;

/// Failed trials that one fault accounts for, as far as their cases tell.
struct Cause {
  Trial shrunk;
  std::vector<const Trial*> members = {};
  std::optional<Explanation> conventions = {};
  /// What every small case has by accident, and so counts only where the failures gather in it.
  const TagRecord* corner = nullptr;
  bool is_shrunk = true;

  [[nodiscard]] bool covers(const Trial& trial) const {
    if (conventions) return conventions->clears(trial);
    if (!is_shrunk) return trial.judgement.fault == shrunk.judgement.fault;
    return signature_of(trial) == signature_of(shrunk) &&
           includes(trial.features.hazards, shrunk.features.hazards) &&
           trial.test.queries.size() >= shrunk.test.queries.size() &&
           (corner == nullptr || corner->shows_in(trial.test));
  }
};

class CauseFinder {
 public:
  CauseFinder(Session& session, const std::vector<Trial>& trials, TagSet known)
      : session_(session), settings_(session.settings()), trials_(trials), known_(known) {
    for (const auto& trial : trials) {
      if (trial.judgement.fault) pending_.push_back(&trial);
    }
  }

  std::vector<Failure> run() {
    find_conventions();
    while (!pending_.empty()) add(cause_of(*pending_.front()));
    std::ranges::stable_sort(causes_, {}, [](const Cause& cause) { return cause.members.front(); });
    std::vector<Failure> failures;
    failures.reserve(causes_.size());
    for (const auto& cause : causes_) failures.push_back(failure_of(cause));
    return failures;
  }

 private:
  /// A threshold on noise is crossed by chance, so a smaller case would show nothing.
  [[nodiscard]] bool is_statistical(const Trial& trial) const {
    const auto fault = trial.judgement.fault;
    return fault == Fault::biased || (settings_.approximate && fault == Fault::wrong_value);
  }

  /// Those that explain all short replies or, beside another fault, those to the plainest cases.
  [[nodiscard]] std::optional<Explanation> general_conventions() const {
    const auto is_wrong = [&](const Trial* trial) {
      return may_be_a_convention(settings_, *trial);
    };
    const auto first = std::ranges::find_if(pending_, is_wrong);
    if (first == pending_.end()) return std::nullopt;
    const Evidence evidence = evidence_from(**first, trials_);
    if (auto found = explain(session_, evidence)) return found;
    Hazards everywhere = Hazards().set();
    for (const Trial* trial : evidence) everywhere &= trial->features.hazards;
    // Another metric shows only in several dimensions.
    for (const Hazards allowed :
         {everywhere, everywhere | hazards({Hazard::dimensions, Hazard::several_queries})}) {
      Evidence plainest = evidence;
      std::erase_if(plainest, [&](const Trial* trial) {
        return !includes(allowed, trial->features.hazards);
      });
      if (std::ranges::count_if(plainest, is_wrong) < fewest_explained) continue;
      if (auto found = explain(session_, plainest)) return found;
    }
    return std::nullopt;
  }

  void find_conventions() {
    auto found = general_conventions();
    if (!found) return;
    const auto is_mended = [&](const Trial& trial) { return found->puts_right(trial); };
    const Trial& first =
        **std::ranges::find_if(pending_, [&](auto trial) { return is_mended(*trial); });
    Trial shrunk = is_statistical(first) ? first : shrink(session_, first, is_mended);
    add({.shrunk = std::move(shrunk), .conventions = std::move(found)});
  }

  /// The corner that holds the most failures of this kind, among those in which most cases fail
  /// and outside which far fewer do.
  [[nodiscard]] const TagRecord* corner_of(const Trial& failed, const Trial& shrunk) const {
    const TagRecord* best = nullptr;
    std::size_t most = 0;
    for (const auto id : {TagId::one_point, TagId::two_points, TagId::n_equals_k,
                          TagId::n_just_above_k, TagId::one_class, TagId::absent_class}) {
      const TagRecord& tag = record_of(id);
      if (!tag.shows_in(failed.test) || !tag.shows_in(shrunk.test)) continue;
      std::size_t inside = 0;
      std::size_t failed_inside = 0;
      std::size_t failed_outside = 0;
      for (const auto& trial : trials_) {
        const bool is_inside = tag.shows_in(trial.test);
        inside += is_inside;
        (is_inside ? failed_inside : failed_outside) +=
            trial.judgement.fault == failed.judgement.fault;
      }
      const std::size_t outside = trials_.size() - inside;
      const bool gathers =
          2 * failed_inside >= inside && failed_inside * outside >= 2 * failed_outside * inside;
      if (!gathers || failed_inside <= most) continue;
      best = &tag;
      most = failed_inside;
    }
    return best;
  }

  Cause cause_of(const Trial& failed) {
    const bool is_late =
        shrinks_ >= most_shrunk_causes || watch_.seconds() > most_seconds_on_causes;
    if (is_statistical(failed) || is_late) return {.shrunk = failed, .is_shrunk = false};
    ++shrinks_;
    Cause cause{shrink(session_, failed, [&](const Trial& trial) {
      // Shrinking into a corner where the baseline fails would show the old fault again.
      return signature_of(trial) == signature_of(failed) &&
             (trial.features.tags & ~failed.features.tags & known_).none() &&
             std::ranges::none_of(causes_, [&](const Cause& known) { return known.covers(trial); });
    })};
    // Waiting for each kind of hang in turn would take too long.
    cause.is_shrunk = failed.judgement.fault != Fault::timeout;
    if (cause.shrunk.features.hazards.none()) cause.corner = corner_of(failed, cause.shrunk);
    return cause;
  }

  /// An earlier cause that this one covers was the same fault, shrunk less far or in a corner.
  void add(Cause cause) {
    std::erase_if(pending_, [&](const Trial* trial) {
      const bool covered = cause.covers(*trial);
      if (covered) cause.members.push_back(trial);
      return covered;
    });
    const auto stays = [&](const Cause& known) {
      return known.conventions || !cause.is_shrunk || !cause.covers(known.shrunk);
    };
    const auto merged = std::stable_partition(causes_.begin(), causes_.end(), stays);
    for (auto known = merged; known != causes_.end(); ++known) {
      std::ranges::copy(known->members, std::back_inserter(cause.members));
      const bool same_hazards = known->shrunk.features.hazards == cause.shrunk.features.hazards;
      if (same_hazards && is_simpler(known->shrunk.test, cause.shrunk.test))
        cause.shrunk = known->shrunk;
    }
    causes_.erase(merged, causes_.end());
    std::ranges::sort(cause.members);
    causes_.push_back(std::move(cause));
  }

  [[nodiscard]] const char* reach_of_conventions(const Cause& cause) const {
    if (!cause.conventions || causes_.size() > 1) return "That does not explain every failure.";
    const Settings& guessed = cause.conventions->settings;
    const bool some_untested = std::ranges::any_of(cause.members, [&](const Trial* trial) {
      return guessed.moves_rows_of(trial->test) && guessed.exclusion(trial->test);
    });
    return some_untested ? "That explains every failure whose rows then have a clear order; run it "
                           "again to test the rest."
                         : "That explains every failure.";
  }

  Failure failure_of(const Cause& cause) {
    Failure failure{cause.shrunk, cause.members.size()};
    Trial& shrunk = failure.shrunk;
    if (!shrunk.judgement.truth) shrunk.judgement.truth = plain_truth(settings_, shrunk.test);
    std::vector<Trial> its_own;
    std::ranges::copy_if(trials_, std::back_inserter(its_own), [&](const Trial& trial) {
      return !trial.judgement.fault || std::ranges::binary_search(cause.members, &trial);
    });
    failure.diagnosis =
        diagnose(session_, shrunk, its_own, cause.conventions ? &*cause.conventions : nullptr);
    auto& sentences = failure.diagnosis.sentences;
    if (cause.conventions || !failure.diagnosis.options.empty()) {
      sentences.insert(sentences.begin() + 1, reach_of_conventions(cause));
    }
    if (is_statistical(shrunk) || shrunk.judgement.fault == Fault::timeout) return failure;
    if (session_.ask_afresh(shrunk.test).judgement.is_right()) {
      sentences.emplace_back(
          "Asked again on its own, this request is answered rightly: the fault is random, or "
          "comes from an earlier request.");
    }
    return failure;
  }

  Session& session_;
  const Settings& settings_;
  const std::vector<Trial>& trials_;
  const TagSet known_;
  std::vector<const Trial*> pending_;
  std::vector<Cause> causes_;
  std::size_t shrinks_ = 0;
  Stopwatch watch_;
};

}  // namespace

std::string signature_of(const Trial& trial) {
  std::string signature(trial.judgement.fault ? name_of(*trial.judgement.fault) : "");
  if (trial.reply.kind != Reply::Kind::error) return signature;
  std::ranges::copy_if(trial.reply.message, std::back_inserter(signature),
                       [](unsigned char c) { return std::isalpha(c) != 0; });
  return signature.substr(0, signature_letters);
}

std::vector<Failure> find_causes(Session& session, const std::vector<Trial>& trials, TagSet known) {
  return CauseFinder(session, trials, known).run();
}

}  // namespace shapcert::audit
