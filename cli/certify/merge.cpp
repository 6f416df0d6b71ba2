#include "base/errors.hpp"
#include "cli/certify/output.hpp"
#include "cli/common/files.hpp"
#include "properties/checker/shards.hpp"
#include "properties/checker/stored_report.hpp"

namespace shapcert::cli {
namespace {

struct MergeOptions {
  std::vector<std::string> paths;
  CertificationOutput output;
};

checker::Report read_stored_report(const std::string& path) {
  const std::string text = read_file(path);
  return at_place(input_name(path), [&] { return checker::read_report(text); });
}

Exit run_merge(const MergeOptions& options) {
  std::vector<checker::Report> shards;
  for (const auto& path : options.paths) {
    check_distinct(options.output.junit, path);
    check_distinct(options.output.html, path);
    shards.push_back(read_stored_report(path));
  }
  return options.output.write(checker::merge_reports(shards));
}

}  // namespace

Command merge_command(CLI::App& program) {
  auto options = std::make_shared<MergeOptions>();
  auto& command = *program.add_subcommand(
      "merge", "Join the JSON reports of certify's shards, or show one stored report");
  command.add_option("REPORT", options->paths, "One report for each shard")->required();
  options->output.add_options(command);
  command.footer("Example:\n  shapcert merge shard-1.json shard-2.json --html report.html");
  return {&command, [options] { return run_merge(*options); }};
}

}  // namespace shapcert::cli
