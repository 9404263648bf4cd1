// The boundary of every C function: argument checks, and the one place that catches.
#pragma once

#include <cfenv>

#include "handles.hpp"

namespace causant::capi {

// The host may trap on NaN, round upwards or flush to zero; the mathematics assumes none of these.
class DefaultFloatingPoint {
 public:
  DefaultFloatingPoint() {
    std::fegetenv(&hosts_);
    std::fesetenv(FE_DFL_ENV);
  }
  DefaultFloatingPoint(const DefaultFloatingPoint&) = delete;
  DefaultFloatingPoint& operator=(const DefaultFloatingPoint&) = delete;
  ~DefaultFloatingPoint() { std::fesetenv(&hosts_); }

 private:
  std::fenv_t hosts_{};
};

// Turns the exception in flight into a status and, if one is wanted, an error.
std::int32_t report_current_exception(causant_error** error) noexcept;

template <class Body>
std::int32_t guard(causant_error** error, const Body& body) noexcept {
  const DefaultFloatingPoint environment;
  if (error) *error = nullptr;
  try {
    body();
    return 0;
  } catch (...) {
    return report_current_exception(error);
  }
}

template <class T>
T* non_null(T* pointer, std::string_view argument) {
  if (!pointer) fail(Status::invalid_argument, argument, " is NULL");
  return pointer;
}

// Guards a call that returns a handle. make() returns what the handle holds.
template <class Handle, class Make>
std::int32_t guard_new(Handle** out, causant_error** error, const Make& make) noexcept {
  return guard(error, [&] {
    *non_null(out, "the pointer that receives the handle") = nullptr;
    *out = new Handle{make()};
  });
}

// The same for a result; make() returns a Result.
template <class Make>
std::int32_t guard_result(causant_result** out, causant_error** error, const Make& make) noexcept {
  return guard_new(out, error, [&] { return std::make_shared<const Result>(make()); });
}

inline std::size_t checked_count(std::int64_t count, std::string_view argument) {
  if (count < 0) fail(Status::invalid_argument, argument, " must not be negative, but is ", count);
  return count;
}

template <class T>
std::span<const T> checked_list(const T* values, std::int64_t count, std::string_view argument) {
  if (count == 0) return {};
  return {non_null(values, argument), checked_count(count, concat("the count of ", argument))};
}

inline bool is_index(std::int64_t index, std::size_t size) {
  return static_cast<std::uint64_t>(index) < size;
}

inline std::size_t checked_index(std::int64_t index, std::size_t size, std::string_view argument) {
  if (!is_index(index, size)) {
    fail(Status::invalid_argument, argument, " is ", index, ", but there are only ", size,
         ", counted from 0");
  }
  return index;
}

inline std::vector<std::string> checked_texts(const char* const* texts, std::int64_t count,
                                              std::string_view argument) {
  std::vector<std::string> copies;
  for (const char* text : checked_list(texts, count, argument)) {
    copies.emplace_back(non_null(text, concat(argument, "[", copies.size(), "]")));
  }
  return copies;
}

// NULL means the defaults.
inline Options options_of(const causant_options* options) {
  return options ? options->options : Options();
}

// NULL, the default method, is empty.
inline std::string_view method_of(const char* method) { return method ? method : ""; }

}  // namespace causant::capi
