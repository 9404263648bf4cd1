// The C ABI's handles and errors, as C++ owners and exceptions.
#pragma once

#include <causant/causant.h>

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace cli {

inline constexpr int kBadData = 1;
inline constexpr int kBadUsage = 2;

struct Failure : std::runtime_error {
  Failure(int exit_code, const std::string& message)
      : std::runtime_error(message), exit_code(exit_code) {}
  int exit_code;
};

struct Free {
  void operator()(causant_buffer* handle) const { causant_buffer_free(handle); }
  void operator()(causant_classifier* handle) const { causant_classifier_free(handle); }
  void operator()(causant_data* handle) const { causant_data_free(handle); }
  void operator()(causant_density* handle) const { causant_density_free(handle); }
  void operator()(causant_error* handle) const { causant_error_free(handle); }
  void operator()(causant_graph* handle) const { causant_graph_free(handle); }
  void operator()(causant_kernel* handle) const { causant_kernel_free(handle); }
  void operator()(causant_model* handle) const { causant_model_free(handle); }
  void operator()(causant_options* handle) const { causant_options_free(handle); }
  void operator()(causant_result* handle) const { causant_result_free(handle); }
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

template <class Function, class... Arguments>
std::string buffer_text(Function function, Arguments... arguments) {
  const auto buffer = make<causant_buffer>(function, arguments...);
  return {causant_buffer_data(buffer.get()),
          static_cast<size_t>(causant_buffer_size(buffer.get()))};
}

using Texts = std::vector<std::string>;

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
