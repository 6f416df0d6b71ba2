#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace shapcert::tables {

/// A file that is read in place. Errors are InputErrors that name it.
class MappedFile {
 public:
  explicit MappedFile(std::string path);
  ~MappedFile();
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;

  [[nodiscard]] const std::string& path() const { return path_; }
  /// Reading them raises SIGBUS once the file has been truncated.
  [[nodiscard]] std::string_view bytes() const { return bytes_; }
  /// Throws if the file has been written to since it was mapped. A new file of its name is
  /// harmless.
  void check_unchanged() const;

 private:
  using Stamp = std::pair<std::int64_t, std::int64_t>;  // Its size, and when it was last written.
  [[nodiscard]] Stamp stamp() const;

  std::string path_;
  int descriptor_;
  Stamp stamp_;
  std::string_view bytes_;
};

}  // namespace shapcert::tables
