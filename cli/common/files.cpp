#include "cli/common/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <system_error>
#include <utility>
#include <vector>

#include "base/errors.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace shapcert::cli {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

[[noreturn]] void fail_on(std::string_view verb, const std::string& name, int code = errno) {
  throw InputError(
      fmt::format("cannot {} {}: {}", verb, name, std::generic_category().message(code)));
}

/// A pipe or a device, which cannot be replaced.
bool is_stream(const std::string& path) {
  std::error_code unknown;
  return fs::is_other(path, unknown);
}

fs::path resolved(const std::string& path) {
  std::error_code error;
  fs::path target = fs::weakly_canonical(fs::absolute(path), error);
  if (error) fail_on("write", path, error.value());
  return target;
}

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

bool put_all(std::FILE* file, std::span<const std::string_view> pieces) {
  const auto put = [&](std::string_view text) {
    return std::fwrite(text.data(), 1, text.size(), file) == text.size();
  };
  return std::all_of(pieces.begin(), pieces.end(), put) && std::fflush(file) == 0;
}

/// A file beside its target that replaces the target once it is complete.
class Draft {
 public:
  explicit Draft(const std::string& path)
      : path_(path),
        target_(resolved(path)),
        name_(target_.parent_path() / fmt::format(".shapcert-{}.tmp", getpid())) {
    if (fs::is_directory(target_) || !target_.has_filename()) fail_on("write", path, EISDIR);
    if (fs::exists(target_) && access(target_.c_str(), W_OK) != 0) fail_on("write", path);
    // A file without a name vanishes with a killed process. Some file systems have none.
    int descriptor = -1;
    if (fs::exists("/proc/self/fd")) {
      descriptor = open(target_.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    }
    has_name_ = descriptor < 0;
    if (has_name_) descriptor = open(name_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor < 0) fail_on("write", path);
    file_.reset(fdopen(descriptor, "wb"));
  }
  ~Draft() {
    if (has_name_) unlink(name_.c_str());
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  void publish(std::span<const std::string_view> pieces) {
    const int descriptor = fileno(file_.get());
    struct stat before {};
    if (stat(target_.c_str(), &before) == 0) fchmod(descriptor, before.st_mode & 0777U);
    if (!put_all(file_.get(), pieces) || fsync(descriptor) != 0) fail_on("write", path_);
    if (!has_name_) {
      const std::string self = fmt::format("/proc/self/fd/{}", descriptor);
      has_name_ = linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name_.c_str(), AT_SYMLINK_FOLLOW) == 0;
    }
    if (!has_name_ || std::rename(name_.c_str(), target_.c_str()) != 0) fail_on("write", path_);
  }

 private:
  std::string path_;
  fs::path target_;
  fs::path name_;
  bool has_name_ = false;
  File file_;
};

}  // namespace

std::string input_name(const std::string& path) { return path == "-" ? "standard input" : path; }

std::string read_file(const std::string& path, std::size_t most_bytes) {
  const File opened(path == "-" ? nullptr : std::fopen(path.c_str(), "rb"));
  std::FILE* file = path == "-" ? stdin : opened.get();
  if (file == nullptr) fail_on("read", path);
  check_distinct("-", path);
  paths_read().push_back(path);
  std::string text;
  std::array<char, 65536> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file)) {
    if (text.size() + count > most_bytes) {
      throw LimitError(fmt::format("{} is larger than the limit of {} MiB; split it",
                                   input_name(path), most_bytes >> 20U));
    }
    text.append(block.data(), count);
  }
  if (std::ferror(file) != 0) fail_on("read", input_name(path));
  return text;
}

void write_file(const std::string& path, std::string_view text) { write_pieces(path, {&text, 1}); }

void write_pieces(const std::string& path, std::span<const std::string_view> pieces) {
  if (path == "-") {
    for (const auto piece : pieces) write_output(piece);
  } else if (is_stream(path)) {
    const File file(std::fopen(path.c_str(), "wb"));
    if (!file || !put_all(file.get(), pieces)) fail_on("write", path);
  } else {
    Draft(path).publish(pieces);
  }
}

void check_writable(const std::string& path) {
  if (path.empty() || path == "-" || is_stream(path)) return;
  for (const auto& input : paths_read()) check_distinct(path, input);
  const Draft trial(path);
}

void check_distinct(const std::string& output, const std::string& other) {
  if (output.empty() || other.empty()) return;
  const Identity written = identity_of(output, STDOUT_FILENO);
  std::error_code unknown;
  // Two outputs may both be yet to come.
  const bool same =
      written ? written == identity_of(other, STDIN_FILENO)
              : output != "-" && other != "-" && !is_stream(output) &&
                    resolved(output) == fs::weakly_canonical(fs::absolute(other), unknown);
  if (!same) return;
  throw InputError(fmt::format("writing {} would overwrite {}; choose another name",
                               output == "-" ? "standard output" : output,
                               other == "-" ? "the file on standard input" : other));
}

void write_output(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) {
    fail_on("write", "standard output");
  }
}

void flush_output() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) fail_on("write", "standard output");
}

}  // namespace shapcert::cli
