#include "base/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <memory>
#include <random>
#include <system_error>

#include "base/errors.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"

namespace shapcert {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

bool put_all(std::FILE* file, std::span<const std::string_view> pieces) {
  const auto put = [&](std::string_view text) {
    return std::fwrite(text.data(), 1, text.size(), file) == text.size();
  };
  return std::all_of(pieces.begin(), pieces.end(), put) && std::fflush(file) == 0;
}

/// A killed run may leave its draft, and in a container the next run has the same process id.
std::string draft_name() {
  std::random_device random;
  return fmt::format(".shapcert-{:08x}{:08x}.tmp", random(), random());
}

/// A file beside its target that replaces the target once it is complete.
class Draft {
 public:
  explicit Draft(const std::string& path)
      : path_(path), target_(resolved_path(path)), name_(target_.parent_path() / draft_name()) {
    if (fs::is_directory(target_) || !target_.has_filename()) fail_on_file("write", path, EISDIR);
    if (fs::exists(target_) && access(target_.c_str(), W_OK) != 0) fail_on_file("write", path);
    int descriptor = platform::open_unnamed(target_.parent_path());
    has_name_ = descriptor < 0;
    if (has_name_) descriptor = open(name_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor < 0) fail_on_file("write", path);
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
    if (!put_all(file_.get(), pieces) || fsync(descriptor) != 0) fail_on_file("write", path_);
    has_name_ = has_name_ || platform::give_name(descriptor, name_);
    if (!has_name_ || std::rename(name_.c_str(), target_.c_str()) != 0)
      fail_on_file("write", path_);
  }

 private:
  std::string path_;
  fs::path target_;
  fs::path name_;
  bool has_name_ = false;
  File file_;
};

}  // namespace

void fail_on_file(std::string_view verb, const std::string& name, int code) {
  throw InputError(
      fmt::format("cannot {} {}: {}", verb, name, std::generic_category().message(code)));
}

bool is_stream(const std::string& path) {
  std::error_code unknown;
  return fs::is_other(path, unknown);
}

std::string resolved_path(const std::string& path) {
  std::error_code error;
  const fs::path target = fs::weakly_canonical(fs::absolute(path), error);
  if (error) fail_on_file("write", path, error.value());
  return target;
}

std::string read_rest(std::FILE* file, const std::string& name, std::size_t most_bytes) {
  std::string text;
  std::array<char, 65536> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file)) {
    if (text.size() + count > most_bytes) {
      throw LimitError(
          fmt::format("{} is larger than the limit of {} MiB; split it", name, most_bytes >> 20U));
    }
    text.append(block.data(), count);
  }
  if (std::ferror(file) != 0) fail_on_file("read", name);
  return text;
}

std::string read_whole(const std::string& path, std::size_t most_bytes) {
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) fail_on_file("read", path);
  return read_rest(file.get(), path, most_bytes);
}

void write_whole(const std::string& path, std::span<const std::string_view> pieces) {
  if (!is_stream(path)) return Draft(path).publish(pieces);
  const File file(std::fopen(path.c_str(), "wb"));
  if (!file || !put_all(file.get(), pieces)) fail_on_file("write", path);
}

void check_creatable(const std::string& path) { const Draft trial(path); }

}  // namespace shapcert
