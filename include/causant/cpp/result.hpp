// What a call returns (result.h).
#pragma once

#include "causant/cpp/handle.hpp"

namespace causant {
inline namespace cpp17 {

enum class Type : std::int32_t {
  integer = CAUSANT_TYPE_INTEGER,
  real = CAUSANT_TYPE_REAL,
  text = CAUSANT_TYPE_TEXT,
  integers = CAUSANT_TYPE_INTEGERS,
  reals = CAUSANT_TYPE_REALS,
  texts = CAUSANT_TYPE_TEXTS,
  result = CAUSANT_TYPE_RESULT,
  records = CAUSANT_TYPE_RECORDS,
  handle = CAUSANT_TYPE_HANDLE,
};

// A list has 0 columns.
struct Shape {
  std::int64_t rows = 0, columns = 0;
};

class Result : public detail::Handle<causant_result, causant_result_free> {
 public:
  using Handle::Handle;

  Texts keys() const {
    return detail::texts_of(causant_result_key_count(get()), causant_result_key, get());
  }
  bool has(const std::string& key) const {
    std::int32_t type = 0;
    return causant_result_type(get(), detail::raw(key), &type, nullptr) == CAUSANT_OK;
  }
  Type type(const std::string& key) const {
    return Type{detail::value_of<std::int32_t>(causant_result_type, *this, key)};
  }
  Shape shape(const std::string& key) const {
    Shape shape;
    detail::call(causant_result_shape, *this, key, &shape.rows, &shape.columns);
    return shape;
  }

  std::int64_t integer(const std::string& key) const {
    return detail::value_of<std::int64_t>(causant_result_integer, *this, key);
  }
  double real(const std::string& key) const {
    return detail::value_of<double>(causant_result_real, *this, key);
  }
  std::string text(const std::string& key) const {
    return detail::value_of<const char*>(causant_result_text, *this, key);
  }
  // A list, or a matrix row by row.
  std::vector<std::int64_t> integers(const std::string& key) const {
    return cells<std::int64_t>(causant_result_integers, key);
  }
  // Integers too.
  std::vector<double> reals(const std::string& key) const {
    if (type(key) != Type::integers) return cells<double>(causant_result_reals, key);
    const std::vector<std::int64_t> whole = integers(key);
    return {whole.begin(), whole.end()};
  }
  Texts texts(const std::string& key) const {
    const auto [rows, columns] = shape(key);
    return detail::texts_of(columns ? rows * columns : rows, [&](std::int64_t i) {
      return detail::value_of<const char*>(causant_result_text_at, *this, key, i);
    });
  }
  // Also a table, whose keys are its columns.
  Result inner(const std::string& key) const {
    return detail::make<Result>(causant_result_inner, *this, key);
  }

  Texts warnings() const {
    return detail::texts_of(causant_result_warning_count(get()), causant_result_warning, get());
  }
  std::string to_json() const { return detail::buffer_of(causant_result_to_json, *this); }

 private:
  template <class Number, class Function>
  std::vector<Number> cells(Function point_to, const std::string& key) const {
    const Number* values = nullptr;
    std::int64_t count = 0;
    detail::call(point_to, *this, key, &values, &count);
    return {values, values + count};
  }
};

inline std::string version() { return causant_library_version(); }
inline Result build_info() { return detail::make<Result>(causant_library_describe); }
inline Result methods() { return detail::make<Result>(causant_library_methods); }

}  // namespace cpp17
}  // namespace causant
