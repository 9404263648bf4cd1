// The boundary of the one-call forms, which write into the caller's memory.
#pragma once

#include <initializer_list>
#include <limits>

#include "blocks.hpp"
#include "causant/error.h"

namespace causant::capi {

// Column after column. The columns are named by their numbers.
inline Table array_table(const double* values, std::int64_t rows, std::int64_t columns,
                         std::string_view argument) {
  std::vector<ColumnPtr> made;
  for (std::size_t j = 0; j < checked_count(columns, concat(argument, "_columns")); ++j) {
    made.push_back(strided_column(to_text(j), non_null(values, argument) + j * checked_rows(rows),
                                  rows, 1, Kind::continuous));
  }
  return Table(std::move(made));
}

inline void write_message(std::string_view text, char* message, std::int64_t size) {
  if (message && size > 0) message[text.copy(message, size - 1)] = '\0';
}

// The key of a result, and where its number goes.
using Output = std::pair<const char*, double*>;

// make() gets the options and returns a Result.
template <class Make>
std::int32_t guard_array_call(const char* options, std::initializer_list<Output> outputs,
                              char* message, std::int64_t message_size, const Make& make) noexcept {
  for (const auto& [key, place] : outputs) {
    if (place) *place = std::numeric_limits<double>::quiet_NaN();
  }
  causant_error* error = nullptr;
  const std::int32_t status = guard(&error, [&] {
    const Result result = make(Options::from_text(options ? options : ""));
    write_message(join(result.warnings(), "\n"), message, message_size);
    for (const auto& [key, place] : outputs) {
      if (place) *place = result.get<double>(key);
    }
  });
  if (error) write_message(error->message, message, message_size);
  causant_error_free(error);
  return status;
}

}  // namespace causant::capi
