#include "base/whole_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <system_error>

#include "base/error.hpp"

namespace causant {
namespace {

// Writing to a closed pipe, or past the limit on a file's size, raises a signal that would end the
// host. While this lives such a write only fails, and the host's handlers are untouched.
class HeldSignals {
 public:
  HeldSignals() {
    sigset_t pending;
    sigpending(&pending);
    sigemptyset(&held_);
    for (const int signal : {SIGPIPE, SIGXFSZ}) {
      if (sigismember(&pending, signal) == 0) sigaddset(&held_, signal);
    }
    pthread_sigmask(SIG_BLOCK, &held_, &hosts_);
  }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals() {
    const timespec no_wait{};
    sigtimedwait(&held_, nullptr, &no_wait);
    pthread_sigmask(SIG_SETMASK, &hosts_, nullptr);
  }

 private:
  sigset_t held_{};
  sigset_t hosts_{};
};

class Descriptor {
 public:
  Descriptor(const std::string& path, int flags)
      : number_(open(path.c_str(), flags | O_CLOEXEC, 0666)) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (is_open()) close(number_);
  }
  bool is_open() const { return number_ >= 0; }
  int number() const { return number_; }

  bool write_all(std::string_view bytes) const {
    while (!bytes.empty()) {
      const ssize_t written = write(number_, bytes.data(), bytes.size());
      if (written < 0 && errno != EINTR) return false;
      if (written > 0) bytes.remove_prefix(written);
    }
    return true;
  }

 private:
  int number_;
};

[[noreturn]] void fail_to(std::string_view verb, const std::string& path, int code) {
  fail(Status::io, "cannot ", verb, " ", in_quotes(path), ": ",
       std::generic_category().message(code));
}

// Unlike `canonical`, it follows a link to a file that is yet to be made.
std::string end_of_links(std::filesystem::path path) {
  std::error_code no_link;
  for (;;) {
    const std::filesystem::path next = std::filesystem::read_symlink(path, no_link);
    if (no_link) return path;
    path = path.parent_path() / next;
  }
}

}  // namespace

void replace_whole_file(const std::string& path, std::string_view bytes) {
  const HeldSignals held;
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  // A link that the system refuses to follow is not followed by hand either.
  if (!exists && errno != ENOENT) fail_to("write", path, errno);
  // Such a name may lead to a file that the caller has open, and that is not ours to replace.
  const bool is_stream = path.starts_with("/dev/std") || path.starts_with("/dev/fd/");
  if (exists && (is_stream || !S_ISREG(old.st_mode))) {
    const Descriptor file(path, O_WRONLY | O_APPEND);
    if (!file.is_open() || !file.write_all(bytes)) fail_to("write", path, errno);
    return;
  }
  if (exists && access(path.c_str(), W_OK) != 0) fail_to("write", path, errno);
  const std::string target = end_of_links(path);
  for (int attempt = 0;; ++attempt) {
    const std::string partial = concat(target, ".", getpid(), ".", attempt, ".part");
    const Descriptor file(partial, O_WRONLY | O_CREAT | O_EXCL);
    if (!file.is_open() && errno == EEXIST) continue;
    if (!file.is_open()) fail_to("write", path, errno);
    // Some file systems have no permissions, which is no reason to fail.
    if (exists) fchmod(file.number(), old.st_mode & 0777);
    if (file.write_all(bytes) && fsync(file.number()) == 0 &&
        std::rename(partial.c_str(), target.c_str()) == 0) {
      return;
    }
    const int code = errno;
    unlink(partial.c_str());
    fail_to("write", path, code);
  }
}

}  // namespace causant
