#include "causant/arrays.h"

#include "array_call.hpp"
#include "causal/direction/calls.hpp"
#include "dependence/relate.hpp"
#include "dependence/two_sample/compare.hpp"

using namespace causant;
using namespace causant::capi;

int32_t causant_arrays_measure(const double* x, int64_t x_columns, const double* y,
                               int64_t y_columns, const double* given, int64_t given_columns,
                               int64_t rows, const char* method, const char* options, double* value,
                               char* message, int64_t message_size) {
  return guard_array_call(options, {{"value", value}}, message, message_size, [&](const auto& set) {
    return measure(array_table(x, rows, x_columns, "x"), array_table(y, rows, y_columns, "y"),
                   array_table(given, rows, given_columns, "given"), method_of(method), set);
  });
}

int32_t causant_arrays_test(const double* x, int64_t x_columns, const double* y, int64_t y_columns,
                            const double* given, int64_t given_columns, int64_t rows,
                            const char* method, const char* options, double* statistic,
                            double* p_value, char* message, int64_t message_size) {
  return guard_array_call(
      options, {{"statistic", statistic}, {"p_value", p_value}}, message, message_size,
      [&](const auto& set) {
        return test(array_table(x, rows, x_columns, "x"), array_table(y, rows, y_columns, "y"),
                    array_table(given, rows, given_columns, "given"), method_of(method), set);
      });
}

int32_t causant_arrays_two_sample(const double* x, int64_t x_rows, const double* y, int64_t y_rows,
                                  int64_t columns, const char* method, const char* options,
                                  double* statistic, double* p_value, char* message,
                                  int64_t message_size) {
  return guard_array_call(options, {{"statistic", statistic}, {"p_value", p_value}}, message,
                          message_size, [&](const auto& set) {
                            const Table samples[] = {array_table(x, x_rows, columns, "x"),
                                                     array_table(y, y_rows, columns, "y")};
                            return two_sample(samples, method_of(method), set);
                          });
}

int32_t causant_arrays_direction(const double* x, const double* y, int64_t rows, const char* method,
                                 const char* options, double* score, double* probability,
                                 char* message, int64_t message_size) {
  return guard_array_call(options, {{"score", score}, {"probability", probability}}, message,
                          message_size, [&](const auto& set) {
                            Result result = direction::of_pair(array_table(x, rows, 1, "x"),
                                                               array_table(y, rows, 1, "y"),
                                                               method_of(method), set);
                            const std::string reason = result.get<std::string>("reason");
                            if (!reason.empty()) result.warn("undecided: " + reason);
                            return result;
                          });
}
