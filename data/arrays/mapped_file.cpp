#include "data/arrays/mapped_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "base/errors.hpp"
#include "base/platform.hpp"

namespace shapcert::tables {

MappedFile::MappedFile(std::string path)
    : path_(std::move(path)), descriptor_(open(path_.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  const auto failure = [&] {
    return InputError(path_ + ": cannot map the file: " + std::generic_category().message(errno));
  };
  if (descriptor_ < 0) throw failure();
  try {
    stamp_ = stamp();
    const auto size = static_cast<std::size_t>(stamp_.first);
    if (size == 0) throw InputError(path_ + ": the file is empty, or is no regular file");
    void* const start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor_, 0);
    if (start == MAP_FAILED) throw failure();
    bytes_ = {static_cast<const char*>(start), size};
  } catch (...) {
    close(descriptor_);
    throw;
  }
}

MappedFile::~MappedFile() {
  munmap(const_cast<char*>(bytes_.data()), bytes_.size());
  close(descriptor_);
}

MappedFile::Stamp MappedFile::stamp() const {
  struct stat status {};
  fstat(descriptor_, &status);
  return {status.st_size, platform::written_at(status)};
}

void MappedFile::check_unchanged() const {
  if (stamp() == stamp_) return;
  throw InputError(path_ + " changed during the run; value a copy that nothing writes to");
}

}  // namespace shapcert::tables
