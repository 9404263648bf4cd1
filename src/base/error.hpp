// The one exception that the core throws.
#pragma once

#include <cstdint>
#include <stdexcept>

#include "base/text.hpp"

namespace causant {

// The C ABI's status codes. Append only.
enum class Status : std::int32_t {
  ok = 0,
  invalid_argument = 1,
  bad_data = 2,
  out_of_memory = 3,
  memory_limit = 4,
  cancelled = 5,
  io = 6,
  numerical = 7,
  internal = 8,
};

class Error : public std::runtime_error {
 public:
  Error(Status status, const std::string& message) : std::runtime_error(message), status_(status) {}
  Status status() const { return status_; }

 private:
  Status status_;
};

template <class... Parts>
[[noreturn]] void fail(Status status, const Parts&... message) {
  throw Error(status, concat(message...));
}

}  // namespace causant
