// Reading a file of which only so much is wanted: a pipe or a device may never end.
#pragma once

#include <cstdio>
#include <memory>
#include <string>

namespace causant {

class InputFile {
 public:
  // Errors name the path.
  explicit InputFile(std::string path);

  // Appends to `bytes` until it holds `size` of them. False if the file ends first.
  bool read_up_to(std::size_t size, std::string& bytes);

 private:
  [[noreturn]] void fail_to_read() const;

  std::string path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

}  // namespace causant
