#include "cli/common/files.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <optional>
#include <system_error>
#include <utility>
#include <vector>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace shapcert::cli {
namespace {

namespace fs = std::filesystem;

/// The same under every name that a regular file has. Nothing else can be overwritten.
using Identity = std::optional<std::pair<dev_t, ino_t>>;

/// "-" stands for the file behind the descriptor `standard`.
Identity identity_of(const std::string& path, int standard) {
  struct stat status {};
  const int failed = path == "-" ? fstat(standard, &status) : stat(path.c_str(), &status);
  if (failed != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return std::pair(status.st_dev, status.st_ino);
}

std::vector<std::string>& paths_read() {
  static std::vector<std::string> paths;
  return paths;
}

}  // namespace

std::string input_name(const std::string& path) { return path == "-" ? "standard input" : path; }

std::string read_file(const std::string& path) {
  check_distinct("-", path);
  paths_read().push_back(path);
  return path == "-" ? read_rest(stdin, input_name(path), limits::file_bytes)
                     : read_whole(path, limits::file_bytes);
}

void write_file(const std::string& path, std::string_view text) { write_pieces(path, {&text, 1}); }

void write_pieces(const std::string& path, std::span<const std::string_view> pieces) {
  if (path != "-") return write_whole(path, pieces);
  for (const auto piece : pieces) write_output(piece);
}

Output text_output(std::string path, std::function<std::string()> text) {
  return {std::move(path),
          [text = std::move(text)](const std::string& to) { write_file(to, text()); }};
}

void write_each(const std::vector<Output>& outputs) {
  std::string failures;
  // Standard output comes last, since a reader that has gone ends the process.
  for (const bool is_standard : {false, true}) {
    for (const auto& [path, write] : outputs) {
      if (path.empty() || (path == "-") != is_standard) continue;
      try {
        write(path);
        if (is_standard) flush_output();
      } catch (const InputError& error) {
        failures += (failures.empty() ? "" : "; ") + error.text();
      }
    }
  }
  if (!failures.empty()) throw InputError(failures);
}

void check_writable(const std::string& path) {
  if (path.empty() || path == "-" || is_stream(path)) return;
  for (const auto& input : paths_read()) check_distinct(path, input);
  check_creatable(path);
}

void check_distinct(const std::string& output, const std::string& other) {
  if (output.empty() || other.empty()) return;
  const Identity written = identity_of(output, STDOUT_FILENO);
  std::error_code unknown;
  // Two outputs may both be yet to come.
  const bool same =
      written ? written == identity_of(other, STDIN_FILENO)
              : output != "-" && other != "-" && !is_stream(output) &&
                    resolved_path(output) == fs::weakly_canonical(fs::absolute(other), unknown);
  if (!same) return;
  throw InputError(fmt::format("writing {} would overwrite {}; choose another name",
                               output == "-" ? "standard output" : output,
                               other == "-" ? "the file on standard input" : other));
}

void write_output(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) {
    fail_on_file("write", "standard output");
  }
}

void flush_output() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
    fail_on_file("write", "standard output");
}

}  // namespace shapcert::cli
