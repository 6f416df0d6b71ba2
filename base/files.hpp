#pragma once

#include <cerrno>
#include <cstdio>
#include <span>
#include <string>
#include <string_view>

/// Whole files. Every function throws InputError, naming the file and the cause.
namespace shapcert {

[[noreturn]] void fail_on_file(std::string_view verb, const std::string& name, int code = errno);

/// A pipe or a device, which cannot be replaced.
bool is_stream(const std::string& path);
/// The absolute path without links, of a file that may be yet to come.
std::string resolved_path(const std::string& path);

/// Both throw LimitError past `most_bytes`.
std::string read_rest(std::FILE* file, const std::string& name, std::size_t most_bytes);
std::string read_whole(const std::string& path, std::size_t most_bytes);

/// Writes a file whole or not at all, even if the process is killed.
void write_whole(const std::string& path, std::span<const std::string_view> pieces);
/// Fails now, before the work, if write_whole could not create the file.
void check_creatable(const std::string& path);

}  // namespace shapcert
