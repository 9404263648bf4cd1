// The lines of a file or a pipe, read so that a wait can be cancelled.
#pragma once

#include "base/context.hpp"
#include "base/limits.hpp"

namespace causant::csv {

struct Line {
  std::int64_t number = 0;  // From 1.
  std::string text;         // Without its ending.
};

// Limit::check, for a message that names the line. A `hint` follows it.
void check_at_line(const Limit& limit, std::size_t count, std::int64_t line,
                   std::string_view hint = "");

class LineSource {
 public:
  // "-" is standard input.
  explicit LineSource(const std::string& path);
  LineSource(const LineSource&) = delete;
  LineSource& operator=(const LineSource&) = delete;
  ~LineSource();

  // False at the end. A line ends with LF, CRLF or CR. A cancelled call loses nothing.
  bool next(Line& line, const Context& context);
  const std::string& name() const { return name_; }

 private:
  bool fill(const Context& context);
  [[noreturn]] void fail_reading() const;

  std::string name_;
  int descriptor_;
  double size_ = 0;  // 0 for a pipe.
  double bytes_read_ = 0;
  std::string buffer_;
  std::size_t begin_ = 0;  // Of the next line in the buffer.
  std::int64_t lines_read_ = 0;
  bool after_return_ = false;
  bool ended_ = false;
};

}  // namespace causant::csv
