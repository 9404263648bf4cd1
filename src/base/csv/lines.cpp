#include "base/csv/lines.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "base/csv/cells.hpp"
#include "base/error.hpp"

namespace causant::csv {
namespace {

constexpr std::size_t kChunkBytes = 1 << 18;
constexpr int kWaitMilliseconds = 50;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// Without O_NONBLOCK, opening a named pipe would wait for its writer, beyond cancelling.
int open_input(const std::string& path) {
  if (path == "-") return fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
  return open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
}

}  // namespace

void check_at_line(const Limit& limit, std::size_t count, std::int64_t line,
                   std::string_view hint) try {
  limit.check(count);
} catch (const Error& failure) {
  fail(failure.status(), "line ", line, ": ", failure.what(), hint);
}

LineSource::LineSource(const std::string& path)
    : name_(path == "-" ? "standard input" : in_quotes(path)), descriptor_(open_input(path)) {
  if (descriptor_ < 0) fail_reading();
  struct stat status {};
  if (fstat(descriptor_, &status) == 0 && S_ISREG(status.st_mode)) size_ = status.st_size;
}

LineSource::~LineSource() { close(descriptor_); }

void LineSource::fail_reading() const {
  const std::error_code cause(errno, std::generic_category());
  fail(Status::io, "cannot read ", name_, ": ", cause.message());
}

bool LineSource::fill(const Context& context) {
  buffer_.erase(0, std::exchange(begin_, 0));
  const std::size_t kept = buffer_.size();
  while (!ended_ && buffer_.size() == kept) {
    context.report("reading", size_ > 0 ? std::min(1.0, bytes_read_ / size_) : 0);
    pollfd input{descriptor_, POLLIN, 0};
    if (poll(&input, 1, kWaitMilliseconds) <= 0) continue;
    buffer_.resize(kept + kChunkBytes);
    const ssize_t count = read(descriptor_, buffer_.data() + kept, kChunkBytes);
    buffer_.resize(kept + std::max<ssize_t>(count, 0));
    if (count < 0 && errno != EINTR && errno != EAGAIN) fail_reading();
    ended_ = count == 0;
  }
  bytes_read_ += buffer_.size() - kept;
  return buffer_.size() > kept;
}

bool LineSource::next(Line& line, const Context& context) {
  if (begin_ == buffer_.size() && !fill(context)) return false;
  if (std::exchange(after_return_, false) && buffer_[begin_] == '\n') {
    if (++begin_ == buffer_.size() && !fill(context)) return false;
  }
  std::size_t length = 0;
  do {
    const auto start = buffer_.begin() + begin_;
    const auto ends_line = [](char byte) { return byte == '\n' || byte == '\r' || byte == '\0'; };
    length = std::find_if(start + length, buffer_.end(), ends_line) - start;
    check_at_line(limits::kRowBytes, length, lines_read_ + 1);
  } while (begin_ + length == buffer_.size() && fill(context));

  const char ending = begin_ + length < buffer_.size() ? buffer_[begin_ + length] : '\n';
  if (ending == '\0')
    fail_encoding(concat(name_, " holds a zero byte in line ", lines_read_ + 1, ", so it"));
  line.number = ++lines_read_;
  line.text.assign(buffer_, begin_, length);
  if (line.number == 1 && line.text.starts_with(kByteOrderMark)) {
    line.text.erase(0, kByteOrderMark.size());
  }
  after_return_ = ending == '\r';
  begin_ = std::min(begin_ + length + 1, buffer_.size());
  return true;
}

}  // namespace causant::csv
