// Everything that the command writes: output, messages, progress, and its end on Ctrl-C.
#pragma once

#include <cstdint>
#include <string>

namespace cli {

// Makes Ctrl-C end the process at once with a clean line, and a closed pipe a failed write.
void handle_signals();

// A causant_progress that draws on standard error, if that is a terminal.
int32_t show_progress(void* user, const char* stage, double fraction) noexcept;

// To standard error, as one line.
void print_message(const std::string& message);
// "-" is standard output. A failure throws, and leaves no half-written file.
void write_output(const std::string& path, const std::string& text);

}  // namespace cli
