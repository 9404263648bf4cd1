// Owning the C handles, passing arguments to the C functions, and turning statuses into exceptions.
#pragma once

#include <causant/causant.h>

#include <cstdint>
#include <exception>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace causant {
// Apart from the library's own names, which a static link would bring in.
inline namespace cpp17 {

using Texts = std::vector<std::string>;

class Error : public std::runtime_error {
 public:
  Error(std::int32_t status, const std::string& message)
      : std::runtime_error(message), status_(status) {}
  // One of error.h's, such as CAUSANT_BAD_DATA.
  std::int32_t status() const noexcept { return status_; }
  const char* status_name() const noexcept { return causant_status_name(status_); }

 private:
  std::int32_t status_;
};

namespace detail {

template <class Raw, void (*Free)(Raw*)>
class Handle {
 public:
  using CType = Raw;
  // Takes over a handle of the C interface.
  explicit Handle(Raw* owned) noexcept : raw_(owned) {}
  const Raw* get() const noexcept { return raw_.get(); }
  Raw* get() noexcept { return raw_.get(); }

 private:
  struct Deleter {
    void operator()(Raw* raw) const noexcept { Free(raw); }
  };
  std::unique_ptr<Raw, Deleter> raw_;
};

inline void require(bool holds, const char* message) {
  if (!holds) throw Error(CAUSANT_INVALID_ARGUMENT, message);
}

// An argument as C takes it.
template <class Plain, std::enable_if_t<!std::is_class_v<Plain>, int> = 0>
Plain raw(Plain value) {
  return value;
}

inline const char* raw(const std::string& text) {
  require(text.find('\0') == std::string::npos, "a name, label or option holds a zero byte");
  return text.c_str();
}

// NULL would pass for an argument that was left out.
template <class Raw, void (*Free)(Raw*)>
const Raw* raw(const Handle<Raw, Free>& handle) {
  require(handle.get() != nullptr, "a handle was moved from");
  return handle.get();
}

template <class Owner>
const typename Owner::CType* or_null(const Owner* handle) {
  return handle ? raw(*handle) : nullptr;
}

inline const char* or_null(const std::string& text) { return text.empty() ? nullptr : raw(text); }

inline std::vector<const char*> c_texts(const Texts& texts) {
  std::vector<const char*> pointers;
  pointers.reserve(texts.size());
  for (const std::string& text : texts) pointers.push_back(raw(text));
  return pointers;
}

// Takes what a callback throws during one call, on whose thread it runs. A call made through the C
// interface has none, and only sees that it was cancelled.
struct Catcher {
  Catcher() noexcept : outer(std::exchange(current, this)) {}
  Catcher(const Catcher&) = delete;
  Catcher& operator=(const Catcher&) = delete;
  ~Catcher() { current = outer; }

  static inline thread_local Catcher* current = nullptr;
  Catcher* outer;
  std::exception_ptr thrown;
};

template <class Body>
std::int32_t stop_if_thrown(const Body& body) noexcept {
  try {
    return body();
  } catch (...) {
    if (Catcher::current) Catcher::current->thrown = std::current_exception();
    return 1;
  }
}

template <class Function>
void delete_callback(void* user) {
  delete static_cast<Function*>(user);
}

template <class Function, class... Arguments>
void call(Function function, const Arguments&... arguments) {
  Catcher catcher;
  causant_error* error = nullptr;
  const bool failed = function(raw(arguments)..., &error) != CAUSANT_OK;
  const Handle<causant_error, causant_error_free> owned(error);
  if (catcher.thrown) std::rethrow_exception(catcher.thrown);
  if (failed) throw Error(causant_error_status(error), causant_error_message(error));
}

// Calls a function that writes one value last, and returns that.
template <class Value, class Function, class... Arguments>
Value value_of(Function function, const Arguments&... arguments) {
  Value value{};
  call(function, arguments..., &value);
  return value;
}

template <class Owner, class Function, class... Arguments>
Owner make(Function function, const Arguments&... arguments) {
  return Owner(value_of<typename Owner::CType*>(function, arguments...));
}

template <class Function, class... Arguments>
std::string buffer_of(Function function, const Arguments&... arguments) {
  const auto buffer = make<Handle<causant_buffer, causant_buffer_free>>(function, arguments...);
  return {causant_buffer_data(buffer.get()),
          static_cast<std::size_t>(causant_buffer_size(buffer.get()))};
}

// The texts that `text_at(leading..., i)` gives for each i below `count`.
template <class Function, class... Leading>
Texts texts_of(std::int64_t count, Function text_at, Leading... leading) {
  Texts texts;
  texts.reserve(static_cast<std::size_t>(count));
  for (std::int64_t i = 0; i < count; ++i) texts.emplace_back(text_at(leading..., i));
  return texts;
}

}  // namespace detail

}  // namespace cpp17
}  // namespace causant
