#include "terminal.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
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
std::atomic<const char*> unfinished_file = nullptr;

// Safe in a signal handler.
void erase_progress() {
  if (!progress_is_shown.exchange(false)) return;
  [[maybe_unused]] const ssize_t written =
      write(STDERR_FILENO, kEraseLine.data(), kEraseLine.size());
}

// Dying of the signal, not exiting, tells a shell to stop its script too.
void on_interrupt(int signal) {
  erase_progress();
  if (const char* path = unfinished_file) unlink(path);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

void handle_signals() {
  std::signal(SIGINT, on_interrupt);
  for (const int signal : {SIGTERM, SIGHUP}) {
    // nohup has the second ignored.
    if (std::signal(signal, on_interrupt) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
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
  print_aside("causant: " + printable(message) + "\n");
}

void print_aside(const std::string& lines) {
  erase_progress();
  std::fputs(lines.c_str(), stderr);
}

Output::Output(std::string path) : path_(std::move(path)) {
  struct stat old {};
  const bool exists = (path_ == "-" ? fstat(STDOUT_FILENO, &old) : stat(path_.c_str(), &old)) == 0;
  if (!exists && errno != ENOENT) fail_to_write(path_, errno);
  old_size_ = old.st_size;
  if (path_ == "-") {
    descriptor_ = dup(STDOUT_FILENO);
  } else if (exists && (!S_ISREG(old.st_mode) || path_.starts_with("/dev/std") ||
                        path_.starts_with("/dev/fd/"))) {
    descriptor_ = open(path_.c_str(), O_WRONLY | O_APPEND);
  } else {
    std::filesystem::path end = path_;
    for (std::error_code unread; is_symlink(end, unread);)
      end = end.parent_path() / read_symlink(end);
    target_ = end;
    partial_ = target_ + "." + std::to_string(getpid()) + ".part";
    unlink(partial_.c_str());
    descriptor_ = open(partial_.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0666);
  }
  if (descriptor_ < 0) fail_to_write(path_, errno);
  if (partial_.empty()) return;
  unfinished_file = partial_.c_str();
  if (exists) fchmod(descriptor_, old.st_mode & 0777);
}

Output::~Output() {
  struct stat now {};
  if (!partial_.empty()) {
    unlink(partial_.c_str());
    unfinished_file = nullptr;
  } else if (written_ > 0 && fstat(descriptor_, &now) == 0 && S_ISREG(now.st_mode)) {
    // Unless another has written there too.
    if (now.st_size == old_size_ + written_ && ftruncate(descriptor_, old_size_) == 0)
      lseek(descriptor_, old_size_, SEEK_SET);
  }
  close(descriptor_);
}

void Output::write(std::string_view text) {
  erase_progress();
  while (!text.empty()) {
    const ssize_t count = ::write(descriptor_, text.data(), text.size());
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) fail_to_write(path_, errno);
    text.remove_prefix(count);
    written_ += count;
  }
}

void Output::finish() {
  written_ = 0;
  if (partial_.empty()) return;
  if (fsync(descriptor_) != 0 || std::rename(partial_.c_str(), target_.c_str()) != 0)
    fail_to_write(path_, errno);
}

void write_output(const std::string& path, const std::string& text) {
  Output output(path);
  output.write(text);
  output.finish();
}

void fail_to_write(const std::string& path, int code) {
  throw Failure(kBadData, "cannot write " + (path == "-" ? "standard output" : "'" + path + "'") +
                              ": " + std::strerror(code));
}

}  // namespace cli
