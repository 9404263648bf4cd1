// Reading one key of a result handle as a given type.
#pragma once

#include <array>

#include "guard.hpp"

namespace causant::capi {

inline const Result::Value& value_at(const causant_result* result, const char* key) {
  return non_null(result, "result")->result->at(non_null(key, "key"));
}

[[noreturn]] inline void fail_type(const Result::Value& value, const char* key,
                                   std::string_view wanted) {
  constexpr std::array kTypes = {"an integer", "a real number", "a text",
                                 "integers",   "real numbers",  "texts",
                                 "a result",   "a table",       "a handle"};
  fail(Status::invalid_argument, "key ", in_quotes(key), " holds ", kTypes[value.index()], ", not ",
       wanted);
}

template <class T>
const T& typed_value(const causant_result* result, const char* key, std::string_view wanted) {
  const Result::Value& value = value_at(result, key);
  if (!std::holds_alternative<T>(value)) fail_type(value, key, wanted);
  return std::get<T>(value);
}

}  // namespace causant::capi
