// The C ABI's handles and errors, as C++ owners and exceptions.
#pragma once

#include <causant/causant.h>

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

// What Owned calls. A handle that one file alone uses has its overload there.
inline void release(causant_buffer* handle) { causant_buffer_free(handle); }
inline void release(causant_classifier* handle) { causant_classifier_free(handle); }
inline void release(causant_data* handle) { causant_data_free(handle); }
inline void release(causant_density* handle) { causant_density_free(handle); }
inline void release(causant_error* handle) { causant_error_free(handle); }
inline void release(causant_graph* handle) { causant_graph_free(handle); }
inline void release(causant_kernel* handle) { causant_kernel_free(handle); }
inline void release(causant_model* handle) { causant_model_free(handle); }
inline void release(causant_options* handle) { causant_options_free(handle); }
inline void release(causant_reader* handle) { causant_reader_free(handle); }
inline void release(causant_result* handle) { causant_result_free(handle); }

namespace cli {

inline constexpr int kBadData = 1;
inline constexpr int kBadUsage = 2;

struct Failure : std::runtime_error {
  Failure(int exit_code, const std::string& message)
      : std::runtime_error(message), exit_code(exit_code) {}
  int exit_code;
};

struct Free {
  template <class Handle>
  void operator()(Handle* handle) const {
    release(handle);
  }
};

template <class Handle>
using Owned = std::unique_ptr<Handle, Free>;

// Calls a fallible function, whose last argument is its error.
template <class Function, class... Arguments>
void call(Function function, Arguments... arguments) {
  causant_error* error = nullptr;
  const int32_t status = function(arguments..., &error);
  if (status == CAUSANT_OK) return;
  const Owned<causant_error> owned(error);
  throw Failure(status == CAUSANT_INVALID_ARGUMENT ? kBadUsage : kBadData,
                causant_error_message(error));
}

// Calls a function that writes one value, and returns that.
template <class Value, class Function, class... Arguments>
Value get(Function function, Arguments... arguments) {
  Value value{};
  call(function, arguments..., &value);
  return value;
}

template <class Handle, class Function, class... Arguments>
Owned<Handle> make(Function function, Arguments... arguments) {
  return Owned<Handle>(get<Handle*>(function, arguments...));
}

// As the array that the C functions take.
template <class Handle>
std::vector<const Handle*> borrowed(const std::vector<Owned<Handle>>& owned) {
  std::vector<const Handle*> handles;
  handles.reserve(owned.size());
  for (const Owned<Handle>& each : owned) handles.push_back(each.get());
  return handles;
}

template <class Function, class... Arguments>
std::string buffer_text(Function function, Arguments... arguments) {
  const auto buffer = make<causant_buffer>(function, arguments...);
  return {causant_buffer_data(buffer.get()),
          static_cast<size_t>(causant_buffer_size(buffer.get()))};
}

using Texts = std::vector<std::string>;

inline std::vector<const char*> c_texts(const Texts& texts) {
  std::vector<const char*> pointers;
  pointers.reserve(texts.size());
  for (const std::string& text : texts) pointers.push_back(text.c_str());
  return pointers;
}

// A result, or one of its tables.
class Result {
 public:
  template <class Function, class... Arguments>
  static Result of(Function function, Arguments... arguments) {
    return Result(make<causant_result>(function, arguments...));
  }

  const causant_result* handle() const { return handle_.get(); }
  Texts keys() const;
  bool has(const std::string& key) const;
  int32_t type(const std::string& key) const;
  std::size_t rows(const std::string& key) const;
  int64_t integer(const std::string& key) const;
  double real(const std::string& key) const;
  std::string text(const std::string& key) const;
  // Integers too.
  std::vector<double> reals(const std::string& key) const;
  Texts texts(const std::string& key) const;
  Result inner(const std::string& key) const;
  Texts warnings() const;
  std::string json() const;

 private:
  explicit Result(Owned<causant_result> handle) : handle_(std::move(handle)) {}
  Owned<causant_result> handle_;
};

}  // namespace cli
