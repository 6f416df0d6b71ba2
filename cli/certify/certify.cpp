#include <fmt/ranges.h>

#include <atomic>
#include <filesystem>
#include <iostream>
#include <nlohmann/json.hpp>

#include <algorithm>
#include "algorithms/core/parallel.hpp"
#include "cli/certify/output.hpp"
#include "cli/common/files.hpp"
#include "cli/common/options.hpp"
#include "cli/common/progress.hpp"
#include "cli/common/provenance.hpp"
#include "properties/checker/proof_record.hpp"
#include "properties/checker/record.hpp"
#include "properties/checker/saved_case.hpp"
#include "properties/checker/shards.hpp"
#include "properties/claims/registry.hpp"
#include "properties/claims/support/proved.hpp"
#include "reports/certify/certification.hpp"

namespace shapcert::cli {
namespace {

struct CertifyOptions {
  std::string profile = "quick";
  checker::RunOptions run;
  std::string prefix;
  std::string id;
  checker::Shard shard;
  checker::ProofRecord proofs;
  std::string save_to = "counterexamples";
  bool list = false;
  bool timings = false;
  CertificationOutput output;
};

checker::Claims selected_claims(const CertifyOptions& options) {
  auto claims = claims::all_claims(claims::Profile(options.profile));
  std::erase_if(claims, [&](const checker::Claim& claim) {
    return !claim.id.starts_with(options.prefix) || (!options.id.empty() && claim.id != options.id);
  });
  if (claims.empty()) {
    throw InputError(fmt::format("no claim matches {}; `certify --list` shows the ids",
                                 quote(options.id.empty() ? options.prefix : options.id)));
  }
  for (auto& claim : claims) {
    if (claim.proof) options.proofs.mark(*claim.proof);
  }
  return claims;
}

std::vector<checker::NumberedStatement> statements_of(const checker::Claims& selected,
                                                      const checker::ProofRecord& proofs) {
  auto statements = claims::numbered_statements();
  std::erase_if(statements, [&](const checker::NumberedStatement& statement) {
    return std::ranges::find(selected, statement.claim, &checker::Claim::id) == selected.end();
  });
  for (auto& statement : statements) proofs.mark(statement.proof);
  return statements;
}

checker::Report report_heading(const CertifyOptions& options, const checker::Claims& selected) {
  return {.seed = options.run.seed,
          .profile = options.profile,
          .provenance = this_build(),
          .selection = {options.prefix, options.id, options.run.planted},
          .selected = selected.size(),
          .shard = options.shard.count > 1 ? std::optional(options.shard) : std::nullopt,
          .scope = reports::certification_scope(options.proofs.recheck()),
          .recheck = options.proofs.recheck(),
          .statements = statements_of(selected, options.proofs),
          .bounds = claims::unproved_bounds()};
}

/// A counterexample that cannot be saved is still in the report, so the run goes on.
void save_counterexample(const CertifyOptions& options, const checker::Claim& claim,
                         const checker::ClaimResult& result, checker::ClaimRecord& record) {
  const std::string text =
      json_text(checker::saved_case_json({claim.id, *result.counterexample, options.run.planted},
                                         result.finding)) +
      "\n";
  // Named by its contents, so that a later run never replaces another counterexample.
  std::string name = fmt::format("{}-{:08x}.json", claim.id,
                                 static_cast<std::uint32_t>(std::hash<std::string>()(text)));
  std::replace(name.begin(), name.end(), '/', '-');
  const auto path = std::filesystem::path(options.save_to) / name;
  try {
    std::filesystem::create_directories(options.save_to);
    write_file(path, text);
    record.saved = path.string();
  } catch (const std::runtime_error& error) {
    std::cerr << "shapcert: a counterexample was not saved: " << printable(error.what()) << '\n';
  }
}

std::vector<checker::ClaimResult> run_claims(const checker::Claims& claims,
                                             const checker::RunOptions& shared) {
  std::size_t planned = 0;
  for (const auto& claim : claims) planned += checker::planned_cases(claim);
  std::vector<checker::ClaimResult> results(claims.size());
  std::atomic<std::size_t> started = 0;
  Progress progress;
  algorithms::parallel_for(claims.size(), [&](std::size_t j) {
    checker::RunOptions options = shared;
    options.on_case = [&] { progress.show(started++, planned, claims[j].id); };
    results[j] = checker::run_claim(claims[j], options);
  });
  return results;
}

Exit list_claims(const checker::Claims& claims, bool as_json) {
  std::vector<checker::Listing> listing;
  for (const auto& claim : claims) listing.push_back(checker::listing_of(claim));
  write_output(as_json ? json_text(reports::listing_json(listing)) + "\n"
                       : reports::listing_text(listing));
  return Exit::done;
}

Exit run_certify(const CertifyOptions& options) {
  auto selected = selected_claims(options);
  checker::Report report = report_heading(options, selected);
  const auto claims = checker::claims_of_shard(std::move(selected), options.shard);
  if (options.list) return list_claims(claims, options.output.json);
  const auto results = run_claims(claims, options.run);
  const std::string& planted = options.run.planted;
  for (std::size_t j = 0; j < claims.size(); ++j) {
    const auto& result = results[j];
    if (!planted.empty() && !result.counterexample && result.survived.empty()) {
      throw InputError(fmt::format("--mutant: {} has no mutant {}; it has: {}", claims[j].id,
                                   quote(planted), fmt::join(result.killed, "; ")));
    }
    auto& record = report.claims.emplace_back(checker::record_of(claims[j], result));
    if (options.timings) record.seconds = result.seconds;
    if (result.counterexample) save_counterexample(options, claims[j], result, record);
  }
  return options.output.write(report);
}

void read_shard(const std::string& text, CertifyOptions& options) {
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos) throw InputError(quote(text) + " is not of the form I/N, as 1/4");
  options.shard.count = parse_count(text.substr(slash + 1), 1, 100'000);
  options.shard.index = parse_count(text.substr(0, slash), 1, options.shard.count);
}

}  // namespace

Command certify_command(CLI::App& program) {
  auto options = std::make_shared<CertifyOptions>();
  auto& command =
      *program.add_subcommand("certify", "Check every claim of the papers and the engines");
  add_parsed(command, "--profile", "P", "quick (the default), paper or deep",
             [options](const std::string& name) {
               static_cast<void>(claims::Profile(name));
               options->profile = name;
             });
  add_seed(command, options->run.seed);
  command.add_option("--only", options->prefix, "Only the claims whose ids start so")
      ->type_name("PREFIX");
  auto* claim = command.add_option("--claim", options->id, "Only this claim")->type_name("ID");
  command
      .add_option("--mutant", options->run.planted,
                  "Plant one of that claim's mutants, to see it refuted")
      ->type_name("NAME")
      ->needs(claim);
  add_parsed(command, "--shard", "I/N", "Part I of N, from 1; `merge` joins the parts' reports",
             [options](const std::string& text) { read_shard(text, *options); });
  add_parsed(command, "--proofs", "FILE",
             "The record of scripts/prove, to report what it has checked",
             [options](const std::string& path) {
               std::string text = read_file(path);
               options->proofs = at_place(input_name(path), [&] {
                 return checker::ProofRecord(std::move(text), proof_digest());
               });
             });
  add_jobs(command);
  command.add_flag("--list", options->list, "Show the claims, and check nothing");
  command.add_flag("--timings", options->timings,
                   "Report each claim's seconds, summed over threads");
  command
      .add_option("--save", options->save_to, "The folder for counterexamples (counterexamples)")
      ->type_name("DIR");
  options->output.add_options(command);
  command.footer("Example:\n  shapcert certify --only lyu/theorem-3 --html report.html");
  return {&command, [options] { return run_certify(*options); }};
}

}  // namespace shapcert::cli
