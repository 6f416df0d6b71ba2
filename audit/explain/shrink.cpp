#include "audit/explain/shrink.hpp"

#include "audit/explain/simpler.hpp"

namespace shapcert::audit {
namespace {

constexpr std::size_t most_shrink_requests = 1000;
constexpr double most_shrink_seconds = 15;
constexpr std::size_t most_shrink_timeouts = 2;
/// Past this many, rows or queries are only cut from the end.
constexpr std::size_t most_sifted = 40;
/// Past this many rows, each request takes so long that only the size is searched for.
constexpr std::size_t most_edited_rows = 5000;

using Removal = Case (*)(Case, std::size_t, std::size_t);

class Shrinker {
 public:
  Shrinker(Session& session, Trial failed, std::function<bool(const Trial&)> is_same_fault)
      : session_(session),
        is_same_fault_(std::move(is_same_fault)),
        best_(std::move(failed)),
        earlier_timeouts_(session.timeouts()) {}

  Trial run() {
    if (best_.test.earlier && !attempt(on_its_own(best_.test))) return std::move(best_);
    do {
      improved_ = false;
      remove(&Case::queries, without_queries);
      remove(&Case::rows, without_rows);
      if (best_.test.size() > most_edited_rows) break;
      remove_a_row_and_lower_k();
      edit();
    } while (improved_ && has_effort_left());
    return std::move(best_);
  }

 private:
  [[nodiscard]] bool has_effort_left() const {
    // A hang is shrunk only if the whole of another wait fits.
    const double wait = best_.judgement.fault == Fault::timeout ? session_.settings().timeout : 0;
    return requests_ < most_shrink_requests && watch_.seconds() + wait < most_shrink_seconds &&
           session_.timeouts() - earlier_timeouts_ < most_shrink_timeouts;
  }

  /// Whether the audit could have drawn such a case.
  [[nodiscard]] bool is_fair(const Case& test) const {
    const Settings& settings = session_.settings();
    if (!traits_of(settings.game).allows_k(test.rules.k)) return false;
    if (settings.k && test.rules.k != settings.k) return false;
    if (settings.kernel && test.kernel != settings.kernel) return false;
    return is_clear_cut(test, settings.ties ? Ties::any : Ties::equal_rows) &&
           !left_out_by(settings, test);
  }

  bool attempt(Case test) {
    if (!has_effort_left() || test.rows.empty() || test.queries.empty()) return false;
    session_.settings().conventions.impose(test);
    if (!is_simpler(test, best_.test) || !is_fair(test)) return false;
    if (!includes(best_.features.hazards, hazards_of(test))) return false;
    if (best_.judgement.fault != Fault::timeout && session_.has_hung_at_size_of(test)) return false;
    ++requests_;
    Trial trial = session_.ask(test);
    if (trial.judgement.fault != best_.judgement.fault) return false;
    if (is_same_fault_ && !is_same_fault_(trial)) return false;
    best_ = std::move(trial);
    improved_ = true;
    return true;
  }

  /// Bisection finds the size at which a fault sets in; sifting then finds the points it needs.
  void remove(std::vector<Point> Case::*side, Removal without) {
    const auto size = [&] { return (best_.test.*side).size(); };
    for (std::size_t passing = 0; passing + 1 < size();) {
      // Once the size is known, one request confirms it.
      const std::size_t kept = bisected_ ? size() - 1 : (passing + size()) / 2;
      if (!attempt(without(best_.test, kept, size()))) passing = kept;
    }
    if (side == &Case::rows) bisected_ = size() > most_sifted;
    for (std::size_t run = size() / 2; run > 0 && size() / run <= most_sifted; run /= 2) {
      if (size() > most_sifted && run < size() / 2) return;
      for (std::size_t first = 0; first < size();) {
        if (!attempt(without(best_.test, first, run))) first += run;
      }
    }
  }

  /// For faults that need N = K or N = K + 1. An odd K falls by two.
  void remove_a_row_and_lower_k() {
    const std::size_t step = traits_of(session_.settings().game).has_odd_k ? 2 : 1;
    for (std::size_t row = 0; row < best_.test.size() && best_.test.size() <= most_sifted; ++row) {
      if (!best_.test.has_k() || best_.test.rules.k <= step) return;
      Case smaller = without_rows(best_.test, row, step);
      smaller.rules.k -= step;
      attempt(std::move(smaller));
    }
  }

  void edit() {
    auto edits = simplifying_edits(best_.test);
    for (std::size_t next = 0; next < edits.size() && has_effort_left(); ++next) {
      Case edited = best_.test;
      edits[next](edited);
      if (attempt(std::move(edited))) edits = simplifying_edits(best_.test);
    }
  }

  Session& session_;
  std::function<bool(const Trial&)> is_same_fault_;
  Trial best_;
  std::size_t earlier_timeouts_;
  std::size_t requests_ = 0;
  bool improved_ = false;
  bool bisected_ = false;
  Stopwatch watch_;
};

}  // namespace

Trial shrink(Session& session, Trial failed,
             const std::function<bool(const Trial&)>& is_same_fault) {
  return Shrinker(session, std::move(failed), is_same_fault).run();
}

}  // namespace shapcert::audit
