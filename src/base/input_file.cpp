#include "base/input_file.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "base/error.hpp"

namespace causant {

InputFile::InputFile(std::string path)
    : path_(std::move(path)), file_(std::fopen(path_.c_str(), "rbe"), std::fclose) {
  if (!file_) fail_to_read();
}

void InputFile::fail_to_read() const {
  if (errno == ENOMEM) throw std::bad_alloc();
  const std::string cause = std::generic_category().message(errno);
  fail(Status::io, "cannot read ", in_quotes(path_), ": ", cause);
}

bool InputFile::read_up_to(std::size_t size, std::string& bytes) {
  // Memory follows what has arrived, not what is asked for.
  constexpr std::size_t kBlock = 1 << 16;
  while (bytes.size() < size && !std::feof(file_.get())) {
    const std::size_t held = bytes.size();
    bytes.resize(std::min(size, held + kBlock));
    bytes.resize(held + std::fread(&bytes[held], 1, bytes.size() - held, file_.get()));
    if (!std::ferror(file_.get())) continue;
    if (errno != EINTR) fail_to_read();
    std::clearerr(file_.get());
  }
  return bytes.size() >= size;
}

}  // namespace causant
