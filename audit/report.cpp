#include "audit/report.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "algorithms/core/solution.hpp"
#include "audit/cases/tags.hpp"
#include "base/text.hpp"

namespace shapcert::audit {
namespace {

/// Longer exact values are given as decimals with an error.
constexpr std::size_t most_expected_bits = 12'000;

void write_expected(Finding& finding, const Truth& truth) {
  std::size_t bits = 0;
  for (const auto& value : truth.values) bits = std::max(bits, bit_size(value));
  if (truth.is_exact() && (bits <= most_expected_bits || truth.values.size() <= 10)) {
    for (const auto& value : truth.values) finding.expected.push_back(value.get_str());
    return;
  }
  const Rational least_error = largest_magnitude(truth.values) * signed_power(10, -30);
  for (std::size_t row = 0; row < truth.values.size(); ++row) {
    const auto printed =
        algorithms::print_decimal(truth.values[row], std::max(truth.errors[row], least_error));
    finding.expected.push_back(printed.value);
    finding.expected_errors.push_back(printed.error);
  }
}

std::vector<Finding::Got> as_written(const std::vector<Figure>& figures) {
  std::vector<Finding::Got> list;
  for (const auto& figure : figures) {
    if (figure.finite && !figure.exact) {
      list.emplace_back(to_double(figure.value));
    } else {
      list.emplace_back(figure.text);
    }
  }
  return list;
}

std::vector<TagTally> tally_tags(const std::vector<Outcome>& outcomes) {
  std::vector<TagTally> tallies;
  for (const auto& tag : tag_records()) {
    TagTally tally{tag.name, tag.fault};
    for (const auto& outcome : outcomes) {
      if (outcome.tag != tag.name) continue;
      ++(outcome.skipped ? tally.skipped : outcome.fault ? tally.failed : tally.passed);
    }
    if (tally.passed + tally.failed + tally.skipped > 0) tallies.push_back(tally);
  }
  return tallies;
}

std::vector<SkipTally> tally_skips(const std::vector<Outcome>& outcomes) {
  std::map<std::string, std::size_t> counts;
  for (const auto& outcome : outcomes) {
    if (outcome.skipped) ++counts[*outcome.skipped];
  }
  std::vector<SkipTally> tallies;
  tallies.reserve(counts.size());
  for (const auto& [reason, cases] : counts) tallies.push_back({reason, cases});
  return tallies;
}

std::vector<WorstAgreement> worst_agreements(const std::vector<Outcome>& outcomes) {
  std::map<std::size_t, std::vector<Agreement>> by_rows;
  for (const auto& outcome : outcomes) {
    if (outcome.agreement) by_rows[outcome.extent.rows].push_back(*outcome.agreement);
  }
  const auto lower = [](std::optional<double>& least, const std::optional<double>& measure) {
    if (measure && (!least || *measure < *least)) least = measure;
  };
  std::vector<WorstAgreement> sizes;
  for (const auto& [rows, agreements] : by_rows) {
    Agreement worst;
    for (const auto& agreement : agreements) {
      worst.max_error = std::max(worst.max_error, agreement.max_error);
      worst.rms_error = std::max(worst.rms_error, agreement.rms_error);
      lower(worst.tau, agreement.tau);
      lower(worst.overlap, agreement.overlap);
    }
    sizes.push_back({rows, agreements.size(), worst});
  }
  return sizes;
}

void add_certificates(Report& report, const std::vector<Outcome>& outcomes) {
  std::size_t vacuous = 0;
  for (const auto& outcome : outcomes) {
    if (!outcome.tightness) continue;
    Tightness& worst = report.certificates ? *report.certificates : report.certificates.emplace();
    worst.worst_ratio = std::max(worst.worst_ratio, outcome.tightness->worst_ratio);
    worst.widest_bound = std::max(worst.widest_bound, outcome.tightness->widest_bound);
    vacuous += outcome.tightness->is_vacuous;
  }
  if (vacuous == 0) return;
  report.notes.push_back(
      fmt::format("In {} of the cases every bound is as wide as the utilities are large, and says "
                  "next to nothing. Limit the bounds with --max-error.",
                  vacuous));
}

}  // namespace

std::string_view name_of(Verdict verdict) {
  switch (verdict) {
    case Verdict::pass: return "pass";
    case Verdict::fail: return "fail";
    case Verdict::undecided: return "undecided";
  }
  return {};
}

std::vector<std::string> Report::arguments() const {
  auto words = as_arguments(options);
  words.insert(words.end(), data.begin(), data.end());
  return words;
}

Finding finding_of(const Failure& failure) {
  const Trial& trial = failure.shrunk;
  Finding finding{.kind = *trial.judgement.fault,
                  .cases = failure.cases,
                  .at_start = failure.at_start,
                  .message = trial.judgement.message,
                  .test = trial.test,
                  .id = trial.id,
                  .wrong_rows = trial.judgement.wrong_rows,
                  .got = as_written(trial.reply.values),
                  .own_weights = trial.reply.weights,
                  .utilities = as_written(trial.reply.utilities),
                  .cause = failure.diagnosis.cause,
                  .flags = as_arguments(failure.diagnosis.options)};
  if (trial.judgement.truth) write_expected(finding, *trial.judgement.truth);
  if (const auto& sentences = failure.diagnosis.sentences; !sentences.empty()) {
    finding.diagnosis = fmt::format("{}", fmt::join(sentences, " "));
  }
  if (!trial.answer.log.empty()) finding.log = printable(trial.answer.log);
  return finding;
}

Report report_of(const Settings& settings, const Result& result) {
  Report report{.verdict = result.verdict,
                .seed = settings.seed,
                .options = settings.options,
                .tolerance = describe_tolerance(settings),
                .cases = result.outcomes.size(),
                .skips = tally_skips(result.outcomes),
                .tags = tally_tags(result.outcomes),
                .failed_cases = result.failed_cases,
                .notes = result.notes};
  for (const auto& outcome : result.outcomes) {
    if (outcome.own_weights) ++report.own_weights;
    if (outcome.skipped) ++report.skipped;
    if (!outcome.skipped) report.largest_checked.cover(outcome.extent);
    if (outcome.excuse == Excuse::out_of_reach &&
        std::ranges::count(report.out_of_reach, outcome.tag, &Unreached::tag) == 0) {
      report.out_of_reach.push_back({outcome.tag, *outcome.skipped});
    }
  }
  for (const auto& failure : result.failures) {
    report.failed += failure.cases;
    report.failures.push_back(finding_of(failure));
  }
  if (settings.approximate) report.approximation = worst_agreements(result.outcomes);
  add_certificates(report, result.outcomes);
  if (settings.baseline) {
    report.baseline = Changes{.mended = result.mended_cases};
    for (const auto& id : result.failed_cases)
      report.baseline->known += settings.baseline->count(id);
  }
  return report;
}

}  // namespace shapcert::audit
