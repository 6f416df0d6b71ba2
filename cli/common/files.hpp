#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace shapcert::cli {

/// How messages name an input: its path, or "standard input" for "-".
std::string input_name(const std::string& path);
/// The bytes of a file, or of standard input for "-". Refuses one past the limit, and
/// the one that standard output goes to.
std::string read_file(const std::string& path);

/// Writes a file whole or not at all, even if the process is killed. "-" is standard output.
void write_file(const std::string& path, std::string_view text);
void write_pieces(const std::string& path, std::span<const std::string_view> pieces);
/// Fails now, before the work, if write_file could not create `path`, or read_file has read it.
/// An empty path is skipped.
void check_writable(const std::string& path);
/// Refuses an output path that is the same file as `other`, an input or another output.
/// "-" is standard output as `output`, and standard input as `other`.
void check_distinct(const std::string& output, const std::string& other);

/// One result of a command. It is skipped if its path is empty.
struct Output {
  std::string path;
  std::function<void(const std::string& path)> write;
};
/// An output whose text is made when its turn comes.
Output text_output(std::string path, std::function<std::string()> text);
/// Writes each that can be written, and then throws one InputError for all the others.
void write_each(const std::vector<Output>& outputs);

/// Standard output. Both throw InputError when it cannot be written.
void write_output(std::string_view text);
void flush_output();

}  // namespace shapcert::cli
