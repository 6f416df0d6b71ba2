#include "cli/audit/data.hpp"

#include <iostream>
#include <span>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace shapcert::cli {

void AuditData::add_options(CLI::App& command) {
  const char* const heading = "Cases from your own table";
  CLI::Option* const data =
      command.add_option("--data", tables_, "Cut the cases from these CSV or .npy files")
          ->expected(2)
          ->allow_extra_args(false)
          ->option_text("TRAIN TEST")
          ->group(heading);
  options_.push_back(data);
  const auto keep = [&](CLI::Option* option, std::string_view placeholder) {
    options_.push_back(option->type_name(std::string(placeholder))->needs(data)->group(heading));
  };
  keep(command.add_option("--target", choices_.encoding.targets, "What is predicted")
           ->expected(1)
           ->allow_extra_args(false),
       "COLUMN");
  keep(command.add_option("--train-targets", train_targets_, "For arrays, as in value"), "FILE");
  keep(command.add_option("--test-targets", test_targets_, "The same for the queries"), "FILE");
  for (const auto& option : valuation::options()) {
    // Providers and bins are drawn, as in every other case.
    const bool is_drawn = option.name == "group" || option.name == "bin";
    if (option.name == "query-weights") continue;  // No request has them.
    if (option.group != valuation::Option::Group::tables || is_drawn) continue;
    const auto read_each = [this, &option](const std::vector<std::string>& texts) {
      for (const auto& text : texts) option.read(choices_, text);
    };
    const std::string flag = as_flag(option.name);
    keep(option.placeholder.empty()
             ? command.add_flag_callback(
                   flag, [read_each] { read_each({"true"}); }, option.help)
             : command.add_option_function<std::vector<std::string>>(flag, read_each, option.help)
                   ->allow_extra_args(false),
         option.placeholder);
  }
}

void AuditData::load(audit::Settings& settings) const {
  if (tables_.empty()) return;
  TableOptions options{tables_[0],        tables_[1],     choices_.reading,
                       choices_.encoding, train_targets_, test_targets_};
  options.encoding.target_kind =
      settings.rules.has_targets() ? tables::TargetKind::numbers : tables::TargetKind::classes;
  const auto loaded = load_tables(options);
  for (const auto& note : loaded.data.notes)
    std::cerr << "note: " << printable(spell(note)) << '\n';
  settings.use_table(audit::table_of(loaded.data));
}

std::vector<std::string> AuditData::files() const {
  auto paths = tables_;
  paths.insert(paths.end(), {train_targets_, test_targets_});
  return paths;
}

std::vector<std::string> AuditData::arguments() const {
  if (tables_.empty()) return {};
  std::vector<std::string> words{"--data", tables_[0], tables_[1]};
  for (const CLI::Option* option : std::span(options_).subspan(1)) {
    for (const auto& text : option->results()) {
      words.push_back(option->get_name());
      if (option->get_expected_min() > 0) words.push_back(text);
    }
  }
  return words;
}

}  // namespace shapcert::cli
