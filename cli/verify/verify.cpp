#include <nlohmann/json.hpp>

#include "base/pick.hpp"
#include "base/text.hpp"
#include "cli/common/commands.hpp"
#include "cli/common/files.hpp"
#include "cli/common/options.hpp"
#include "cli/common/provenance.hpp"
#include "cli/value/options.hpp"
#include "cli/value/running.hpp"
#include "data/arrays/npy.hpp"
#include "data/tables/csv/file_format.hpp"
#include "reports/value/report.hpp"
#include "reports/verify/witness.hpp"

namespace shapcert::cli {
namespace {

struct VerifyOptions : GameOptions {
  std::string values;
  std::optional<Rational> tolerance;
  std::string witness;
  bool json = false;
};

/// The file VALUES, in any of its three forms.
class ValuesFile {
 public:
  ValuesFile(const std::string& path, const valuation::GivenOptions& given)
      : name_(input_name(path)) {
    if (tables::is_npy(path)) {
      array_ = map_array(path);
      return;
    }
    const std::string bytes = read_file(path);
    here([&] {
      std::string unpacked;
      text_ = tables::text_in(bytes, unpacked);
      const std::size_t start = text_.find_first_not_of(" \t\r\n");
      if (start == std::string::npos || text_[start] != '{') return;
      result_.emplace(json_.emplace(std::move(text_)).root(), given);
    });
  }

  /// Null unless it is the JSON of `value`.
  [[nodiscard]] const valuation::Recorded* result() const { return result_ ? &*result_ : nullptr; }
  void here(const std::function<void()>& action) const { at_place(name_, action); }

  [[nodiscard]] valuation::Claimed claimed(const tables::Samples& train) const {
    if (array_) return valuation::claimed_in_array(array_, train);
    if (!json_) return valuation::claimed_in_table(name_, text_, train);
    const JsonNode root = json_->root();
    return at_place(name_, [&] { return valuation::claimed_in_result(root, train); });
  }

 private:
  std::string name_;
  std::shared_ptr<const tables::MappedFile> array_;
  std::string text_;
  std::optional<JsonDocument> json_;
  std::optional<valuation::Recorded> result_;
};

void check_verify_paths(const VerifyOptions& options) {
  const TableOptions& tables = options.tables;
  if (options.witness == "-")
    throw InputError("--witness: standard output has the verdict; name a file");
  if (options.values == "-" && (tables.train == "-" || tables.test == "-"))
    throw InputError("VALUES and a table cannot both come from standard input");
  for (const auto& input :
       {options.values, tables.train, tables.test, tables.train_targets, tables.test_targets}) {
    check_distinct("-", input);
    check_distinct(options.witness, input);
  }
  check_distinct("-", options.witness);
}

/// Reads them as the result, if there is one, says that they were read.
LoadedTables load_to_verify(VerifyOptions& options, const ValuesFile& file) {
  const valuation::Recorded* const result = file.result();
  TableOptions& tables = options.tables;
  if (result != nullptr) {
    file.here([&] {
      result->apply(options.choices, tables::is_npy(tables.train));
      result->check_test_set(!tables.test.empty());
      if (!result->has_options()) tables.features = result->features();
    });
    // Other files may well be unreadable in that way, which would hide the cause.
    tables.on_digest = [&file, result](const std::string& role, const std::string& digest) {
      file.here([&] { result->check_file(role, digest); });
    };
  }
  tables.takes_digests = options.json || (result != nullptr && result->has_digests());
  options.settle();
  LoadedTables loaded = load_tables(tables);
  if (result == nullptr) return loaded;
  file.here([&] {
    if (!result->has_options() && !loaded.resuming_advice.empty())
      throw InputError("release 0.1 read these tables in another way" + loaded.resuming_advice);
    result->check_columns(pick(loaded.train.columns(), loaded.target_columns),
                          reports::feature_names_of(loaded.data));
  });
  return loaded;
}

Exit exit_for(valuation::Finding verdict) {
  switch (verdict) {
    case valuation::Finding::confirmed: return Exit::done;
    case valuation::Finding::refuted: return Exit::failed;
    case valuation::Finding::undecided: break;
  }
  return Exit::undecided;
}

Exit run_verify(VerifyOptions options) {
  check_verify_paths(options);
  const ValuesFile file(options.values, options.given);
  const LoadedTables tables = load_to_verify(options, file);
  const tables::Dataset& data = tables.data;
  valuation::Settings& settings = options.choices.settings;
  if (!options.witness.empty()) reports::check_witness_size(data, settings);
  const valuation::Claimed claimed = file.claimed(data.train);
  const valuation::Recorded* const result = file.result();
  // Making one takes a pass over the features, so it is made anew only if the game changes.
  auto game = std::make_unique<const valuation::Valuation>(data, only_the_game(settings));
  if (result != nullptr) {
    file.here([&] {
      if (const auto other = result->other_default(*game)) {
        settings.default_target = other;
        game = std::make_unique<const valuation::Valuation>(data, only_the_game(settings));
      }
      result->check_game(*game);
    });
  }
  const auto judgement =
      valuation::judge(claimed, options.tolerance, *game, settings,
                       [](const valuation::Job& job) { return run_with_progress(job, false); });
  if (judgement.game.tied_rows_in_force() != settings.tied_rows_in_force())
    game = std::make_unique<const valuation::Valuation>(data, judgement.game);

  const reports::VerifyReport report{
      .provenance = this_build(),
      .train = tables.train,
      .targets = pick(tables.train.columns(), tables.target_columns),
      .reading = valuation::options_of_reading(result != nullptr ? result->options_in_force()
                                                                 : options.given),
      .inputs = tables.digests,
      .result = result,
      .game = *game,
      .judgement = judgement};
  std::string witness = options.witness.empty() ? "" : reports::witness_text(report);
  tables.check_unchanged();
  write_each(
      {text_output(options.witness, [&] { return std::move(witness); }), text_output("-", [&] {
         return options.json ? json_text(reports::verify_json(report)) + "\n"
                             : reports::verify_summary(report);
       })});
  return exit_for(judgement.verdict());
}

}  // namespace

Command verify_command(CLI::App& program) {
  auto options = std::make_shared<VerifyOptions>();
  auto& command =
      *program.add_subcommand("verify", "Judge values from any source against their tables");
  add_input(command, "VALUES", options->values,
            "A CSV with the column value, and perhaps row and error; a .npy; or the JSON of value")
      ->required();
  add_game_options(command, *options);
  add_parsed(command, "--tolerance", "X",
             "Added to each claimed error (0; without errors, the default epsilon)",
             [options = options.get()](const std::string& text) {
               options->tolerance = parse_number(text);
               if (*options->tolerance < 0) throw InputError("it must be at least 0");
             });
  add_output(command, "--witness", options->witness,
             "Write the exact table, the game and the claims here, for scripts/verify");
  add_json_flag(command, options->json);
  add_jobs(command);
  command.footer(
      "Example:\n  shapcert verify values.csv examples/flats-train.csv examples/flats-test.csv "
      "--target rent\nExit codes: 0 confirmed, 1 refuted, 2 bad input, 3 undecided.");
  return {&command, [options] { return run_verify(*options); }};
}

}  // namespace shapcert::cli
