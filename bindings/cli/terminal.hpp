// Everything that the command writes: output, messages, progress, and its end on Ctrl-C.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace cli {

// Makes Ctrl-C end the process at once with a clean line, and a closed pipe or a limit on a file's
// size a failed write.
void handle_signals();

// A causant_progress that draws on standard error, if that is a terminal.
int32_t show_progress(void* user, const char* stage, double fraction) noexcept;

// To standard error, as one line.
void print_message(const std::string& message);
// The same for a text of whole lines, as it is.
void print_aside(const std::string& lines);

// An output that is written in pieces, and is whole or absent. A file takes its name when it is
// finished, so an older one survives a failure or Ctrl-C. A pipe keeps what has reached it.
class Output {
 public:
  // "-" is standard output.
  explicit Output(std::string path);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  void write(std::string_view text);
  void finish();

 private:
  std::string path_;
  std::string target_;   // The file to replace, past any links.
  std::string partial_;  // Empty if `path_` is written directly.
  int descriptor_ = -1;
  // For taking back what was written directly to a file, as after the shell's >.
  int64_t old_size_ = 0;
  int64_t written_ = 0;
};

// In one piece.
void write_output(const std::string& path, const std::string& text);
// `code` is an errno.
[[noreturn]] void fail_to_write(const std::string& path, int code);

}  // namespace cli
