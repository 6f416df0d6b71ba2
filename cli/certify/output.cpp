#include "cli/certify/output.hpp"

#include <nlohmann/json.hpp>

#include "base/errors.hpp"
#include "cli/common/files.hpp"
#include "cli/common/options.hpp"
#include "reports/certify/certification.hpp"

namespace shapcert::cli {

Exit exit_of(checker::Verdict verdict) {
  switch (verdict) {
    case checker::Verdict::holds:
    case checker::Verdict::erratum: return Exit::done;
    case checker::Verdict::refuted: return Exit::failed;
    case checker::Verdict::undecided: break;
  }
  return Exit::undecided;
}

void CertificationOutput::add_options(CLI::App& command) {
  add_json_flag(command, json);
  add_output(command, "--junit", junit, "Also write JUnit XML");
  add_output(command, "--html", html, "Also write one self-contained page");
  command.callback([this] {
    check_distinct(junit, html);
    if (json && (junit == "-" || html == "-")) {
      throw InputError("--json takes standard output; give --junit and --html a file");
    }
  });
}

Exit CertificationOutput::write(const checker::Report& report) const {
  const auto verdict = [&] {
    return json ? json_text(reports::certification_json(report)) + "\n"
                : reports::certification_text(report);
  };
  write_each({text_output(junit != "-" && html != "-" ? "-" : "", verdict),
              text_output(junit, [&] { return reports::certification_junit(report); }),
              text_output(html, [&] { return reports::certification_html(report); })});
  return exit_of(report.verdict());
}

}  // namespace shapcert::cli
