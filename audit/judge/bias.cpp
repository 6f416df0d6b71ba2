#include "audit/judge/bias.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/random.hpp"
#include "base/text.hpp"

namespace shapcert::audit {
namespace {

constexpr double false_alarm_chance = 1e-3;
/// Of the largest value. It is below a tenth, so that a bias of exactly that is not let through.
constexpr double negligible_share = 0.09;
constexpr double ruling_out_deviations = 3;
constexpr double suspect_deviations = 4.5;
/// Smaller values, as a share of the utilities' range, would need too many repeats.
constexpr double least_testable_share = 1.0 / 16;
constexpr std::size_t first_look = 32;
constexpr std::size_t first_forecast = 256;
constexpr std::size_t seeds = std::size_t{1} << 31U;

/// Gamblers who each stake a fixed part of their wealth on the sign of every error. If errors have
/// mean 0 and lie within the bound, the gamblers' mean wealth is a non-negative martingale that
/// starts at 1, so by Ville's inequality it ever reaches W with a chance of at most 1/W.
class Gamblers {
 public:
  static constexpr double boldest_stake = 0.9;

  Gamblers() { wealth_.fill(1); }

  /// Both are in units of the bound. A mean within `rounding` wins nobody anything.
  void bet(double error, double rounding) {
    double stake = boldest_stake / (1 + rounding);
    for (std::size_t pair = 0; pair < wealth_.size(); pair += 2, stake /= 2) {
      wealth_[pair] *= 1 + stake * (error - rounding);
      wealth_[pair + 1] *= 1 + stake * (-error - rounding);
    }
  }

  [[nodiscard]] double wealth() const {
    return std::accumulate(wealth_.begin(), wealth_.end(), 0.0) / count;
  }

  /// About how many errors of this mean and variance, in units of the bound, win this wealth.
  static double bets_to_win(double wealth, double mean, double variance) {
    const double square = variance + mean * mean;
    const double stake = std::min(boldest_stake, std::abs(mean) / square);
    return std::log(count * wealth) / (stake * std::abs(mean) - stake * stake * square / 2);
  }

 private:
  static constexpr std::size_t count = 12;
  std::array<double, count> wealth_{};
};

/// One row's errors, with Welford's running moments.
struct RowErrors {
  double mean = 0;
  double squares = 0;
  Gamblers gamblers;

  void add(double error, std::size_t count) {
    const double step = error - mean;
    mean += step / count;
    squares += step * (error - mean);
  }
  [[nodiscard]] double variance(std::size_t count) const { return squares / (count - 1); }
  [[nodiscard]] double standard_error(std::size_t count) const {
    return std::sqrt(variance(count) / count);
  }
};

bool reports_the_same_game(const Reply& a, const Reply& b) {
  return a.weights == b.weights && a.order == b.order &&
         std::ranges::equal(a.utilities, b.utilities, {}, &Figure::value, &Figure::value);
}

class BiasTester {
 public:
  BiasTester(Session& session, std::size_t all_rows)
      : session_(session),
        repeats_(session.settings().repeats),
        winning_wealth_(all_rows / false_alarm_chance) {}

  BiasTest run(Case test, std::string_view purpose) {
    Random random(session_.settings().seed, purpose);
    rows_.resize(test.size());
    for (std::size_t look = first_look;;) {
      test.seed = random.below(seeds);
      if (!take(session_.ask(test))) return std::move(result_);
      if (is_shown_biased()) break;
      if (result_.requests < std::min(look, repeats_)) continue;
      if (is_finished()) break;
      look += look / 4;
    }
    put_mean_in_reply();
    return std::move(result_);
  }

 private:
  /// Whether the reply was one more estimate.
  bool take(Trial trial) {
    const Trial last = std::exchange(result_.trial, std::move(trial));
    const Trial& now = result_.trial;
    if (!now.judgement.is_right()) return false;
    if (result_.requests == 0 || !reports_the_same_game(last.reply, now.reply)) {
      estimand_ = estimand_of(session_.settings(), now.test, now.reply);
      largest_ = to_double(largest_magnitude(estimand_.truth.values));
    }
    if (result_.requests == 0 && !(largest_ > least_testable_share * estimand_.range)) {
      result_.trial.judgement =
          Judgement::skip("its exact values are too near 0 to show a bias", Excuse::options);
      return false;
    }
    result_.constant = result_.requests == 0 ||
                       (result_.constant && std::ranges::equal(last.reply.values, now.reply.values,
                                                               {}, &Figure::value, &Figure::value));
    ++result_.requests;
    add_errors(now.reply);
    return true;
  }

  void add_errors(const Reply& reply) {
    std::vector<double> errors;
    double worst = 0;
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      const Rational error = reply.values[row].value - estimand_.truth.values[row];
      errors.push_back(std::clamp(to_double(error), -1e150, 1e150));
      worst = std::max(worst, std::abs(errors.back()));
    }
    bound_ = std::max(bound_, 2 * estimand_.range + estimand_.rounding);
    const bool breaks_bound = worst > bound_;
    if (breaks_bound) bound_ = 2 * worst;
    result_.out_of_bound = result_.out_of_bound || breaks_bound;
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      rows_[row].add(errors[row], result_.requests);
      if (breaks_bound) {
        rows_[row].gamblers = {};  // Their winnings came from stakes that they could not cover.
      } else {
        rows_[row].gamblers.bet(errors[row] / bound_, estimand_.rounding / bound_);
      }
    }
  }

  bool is_shown_biased() {
    Judgement& judgement = result_.trial.judgement;
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      if (rows_[row].gamblers.wealth() >= winning_wealth_) judgement.wrong_rows.push_back(row);
    }
    if (judgement.wrong_rows.empty()) return false;
    const std::size_t row = judgement.wrong_rows[0];
    const double exact = to_double(estimand_.truth.values[row]);
    judgement.fault = Fault::biased;
    judgement.message = fmt::format(
        "over {} seeds, row {} averages {:.4g} with a standard error of {:.2g}, and should be "
        "{:.4g}",
        result_.requests, row, exact + rows_[row].mean, rows_[row].standard_error(result_.requests),
        exact);
    return true;
  }

  /// Only the accusation is rigorous. When to stop asking rests on the normal approximation.
  bool is_finished() {
    const std::size_t count = result_.requests;
    const double negligible = negligible_share * largest_;
    bool ruled_out = true;
    bool too_noisy = false;
    bool suspect = false;
    bool showable = false;
    for (const auto& row : rows_) {
      const double bias = std::max(0.0, std::abs(row.mean) - estimand_.rounding);
      ruled_out =
          ruled_out && bias + ruling_out_deviations * row.standard_error(count) < negligible;
      too_noisy = too_noisy ||
                  ruling_out_deviations * std::sqrt(row.variance(count) / repeats_) > negligible;
      if (!(bias > suspect_deviations * row.standard_error(count))) continue;
      suspect = true;
      showable =
          showable || Gamblers::bets_to_win(winning_wealth_, bias / bound_,
                                            row.variance(count) / bound_ / bound_) < repeats_;
    }
    const bool gives_up = too_noisy && count >= first_forecast;
    if (count < repeats_ && (showable || !(ruled_out || gives_up))) return false;
    result_.unsettled = !ruled_out;
    result_.suspect = suspect && !ruled_out;
    if (result_.unsettled) {
      result_.trial.judgement = Judgement::skip(
          suspect ? "its mean is far off, but the repeats ran out before that was shown"
                  : "its replies are too noisy to rule out a bias of 10% within the repeats");
    }
    return true;
  }

  void put_mean_in_reply() {
    Trial& trial = result_.trial;
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      const Rational mean = estimand_.truth.values[row] + rows_[row].mean;
      trial.reply.values[row] = {mean, mean};
    }
    trial.judgement.truth = estimand_.truth;
  }

  Session& session_;
  const std::size_t repeats_;
  const double winning_wealth_;
  BiasTest result_;
  std::vector<RowErrors> rows_;
  Estimand estimand_{};
  double largest_ = 0;
  double bound_ = 0;
};

}  // namespace

BiasTest test_bias(Session& session, Case test, std::size_t all_rows, std::string_view purpose) {
  return BiasTester(session, all_rows).run(std::move(test), purpose);
}

void BiasTally::add(const BiasTest& test) {
  requests += test.requests;
  settled += test.trial.judgement.is_right();
  unsettled += test.unsettled;
  suspect = suspect || test.suspect;
  out_of_bound = out_of_bound || test.out_of_bound;
  if (test.trial.judgement.fault != Fault::biased) return;
  shown = true;
  constant = test.constant;
}

void BiasTally::conclude(Result& result) const {
  result.notes.push_back(fmt::format(
      "{} replies were averaged. A case passes once a bias of 10% of its largest value is ruled "
      "out, by the normal approximation.",
      requests));
  if (out_of_bound) {
    result.notes.emplace_back(
        "A reply was off by more than twice the range of the utilities, so the chance of a false "
        "alarm is not guaranteed.");
  }
  for (auto& failure : result.failures) {
    if (!constant || failure.shrunk.judgement.fault != Fault::biased) continue;
    failure.diagnosis.sentences.emplace_back(
        "Every seed gave the same values. If this case leaves anything to chance, does the "
        "valuator use the request's seed?");
  }
  if (result.verdict == Verdict::fail || !(suspect || unsettled > settled)) return;
  result.verdict = Verdict::undecided;
  result.notes.emplace_back(
      "A bias was neither shown nor ruled out: raise --repeats, or let the valuator sample more.");
}

}  // namespace shapcert::audit
