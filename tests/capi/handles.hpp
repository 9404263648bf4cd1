// Owners and shorthands for the tests of the C ABI.
#pragma once

#include <causant/causant.h>
#include <gtest/gtest.h>

#include <cmath>
#include <memory>
#include <string>
#include <vector>

// Frees its handle. A call writes one to out().
template <class Handle, void (*Free)(Handle*)>
class Owner {
 public:
  Owner() = default;
  Owner(Owner&& other) noexcept { std::swap(handle_, other.handle_); }
  ~Owner() { Free(handle_); }

  Handle** out() {
    reset();
    return &handle_;
  }
  void reset() {
    Free(handle_);
    handle_ = nullptr;
  }
  operator Handle*() const { return handle_; }

 private:
  Handle* handle_ = nullptr;
};

using Buffer = Owner<causant_buffer, causant_buffer_free>;
using Cancel = Owner<causant_cancel, causant_cancel_free>;
using Data = Owner<causant_data, causant_data_free>;
using Error = Owner<causant_error, causant_error_free>;
using Graph = Owner<causant_graph, causant_graph_free>;
using Options = Owner<causant_options, causant_options_free>;
using Reader = Owner<causant_reader, causant_reader_free>;
using Result = Owner<causant_result, causant_result_free>;
using Values = std::vector<double>;

// Whether `function(arguments..., &error)` gives this status, with `part` in its message.
template <class Function, class... Arguments>
testing::AssertionResult gives(int32_t expected, const std::string& part, Function function,
                               const Arguments&... arguments) {
  Error error;
  const int32_t status = function(arguments..., error.out());
  const std::string message = causant_error_message(error);
  if (status == expected && causant_error_status(error) == status &&
      message.find(part) != std::string::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << causant_status_name(status) << ": " << message;
}

template <class... Call>
testing::AssertionResult succeeds(const Call&... call) {
  return gives(CAUSANT_OK, "", call...);
}

template <class... Call>
testing::AssertionResult is_invalid(const std::string& part, const Call&... call) {
  return gives(CAUSANT_INVALID_ARGUMENT, part, call...);
}

inline Data data_of(const std::vector<Values>& columns) {
  Data data;
  EXPECT_TRUE(succeeds(causant_data_create, data.out()));
  for (const Values& values : columns) {
    EXPECT_TRUE(succeeds(causant_data_append_f64, data, nullptr, values.data(), values.size(), 1, 1,
                         0, CAUSANT_KIND_CONTINUOUS));
  }
  return data;
}

inline Options options_of(const char* text) {
  Options options;
  EXPECT_TRUE(succeeds(causant_options_create, options.out()));
  EXPECT_TRUE(succeeds(causant_options_parse, options, text));
  return options;
}

inline Values values_in(const causant_data* data, int64_t column) {
  Values values(causant_data_row_count(data));
  EXPECT_TRUE(succeeds(causant_data_values, data, column, values.data(), 1));
  return values;
}

inline std::string json_of(const causant_result* result) {
  Buffer json;
  EXPECT_TRUE(succeeds(causant_result_to_json, result, json.out()));
  return causant_buffer_data(json);
}

// Irregular values in [0, 1); columns of different `step` are close to independent.
inline Values scattered(std::size_t rows, double step) {
  Values values(rows);
  for (std::size_t i = 0; i < rows; ++i)
    values[i] = std::fmod(step * step * i + std::sqrt(step) * i * i, 1);
  return values;
}

// The whole result of a test, so that equal texts mean equal bits.
inline std::string tested(const causant_data* x, const causant_data* y,
                          const causant_options* options, const char* method = "hsic") {
  Result result;
  EXPECT_TRUE(succeeds(causant_dependence_test, x, y, nullptr, method, options, result.out()));
  return json_of(result);
}
