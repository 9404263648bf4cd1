#include "terminal.hpp"

#include <unistd.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <filesystem>

#include "format.hpp"

namespace cli {
namespace {

using Clock = std::chrono::steady_clock;
constexpr std::chrono::milliseconds kRedrawInterval(100);
constexpr std::string_view kEraseLine = "\r\x1b[K";

std::atomic<bool> progress_is_shown = false;

// Safe in a signal handler.
void erase_progress() {
  if (!progress_is_shown.exchange(false)) return;
  [[maybe_unused]] const ssize_t written =
      write(STDERR_FILENO, kEraseLine.data(), kEraseLine.size());
}

// Dying of the signal, not exiting, tells a shell to stop its script too.
void on_interrupt(int signal) {
  erase_progress();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

void handle_signals() {
  std::signal(SIGINT, on_interrupt);
  std::signal(SIGPIPE, SIG_IGN);
}

int32_t show_progress(void* /*user*/, const char* stage, double fraction) noexcept {
  static const bool is_terminal = isatty(STDERR_FILENO);
  static Clock::time_point last_drawn = Clock::now();
  if (!is_terminal || Clock::now() - last_drawn < kRedrawInterval) return 0;
  last_drawn = Clock::now();
  progress_is_shown = true;
  std::fprintf(stderr, "\r%s: %.0f%%\x1b[K", stage, 100 * fraction);
  return 0;
}

void print_message(const std::string& message) {
  erase_progress();
  std::fprintf(stderr, "causant: %s\n", printable(message).c_str());
}

void write_output(const std::string& path, const std::string& text) {
  erase_progress();
  const bool is_stdout = path == "-";
  std::FILE* file = is_stdout ? stdout : std::fopen(path.c_str(), "w");
  const bool opened = file != nullptr;
  bool written = opened && std::fwrite(text.data(), 1, text.size(), file) == text.size();
  if (opened) written = (is_stdout ? std::fflush(file) : std::fclose(file)) == 0 && written;
  if (written) return;
  const std::string cause = std::strerror(errno);
  std::error_code ignored;
  if (opened && !is_stdout && is_regular_file(std::filesystem::symlink_status(path, ignored))) {
    std::filesystem::remove(path, ignored);
  }
  throw Failure(kBadData, "cannot write " + (is_stdout ? "standard output" : "'" + path + "'") +
                              ": " + cause);
}

}  // namespace cli
