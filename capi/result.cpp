#include "causant/result.h"

#include "result_access.hpp"

using namespace causant;
using namespace causant::capi;

namespace {

struct Shape {
  std::size_t rows = 0;
  std::size_t columns = 0;
};

struct ShapeOf {
  template <class Scalar>
  std::optional<Shape> operator()(const Scalar& /*scalar*/) const {
    return std::nullopt;
  }
  template <class T>
  std::optional<Shape> operator()(const Grid<T>& grid) const {
    return Shape{grid.rows(), grid.columns};
  }
  std::optional<Shape> operator()(const Records& records) const {
    const auto& fields = records.fields->entries();
    if (fields.empty()) return Shape();
    return Shape{std::visit(*this, fields.front().second).value_or(Shape()).rows, fields.size()};
  }
};

template <class T>
int32_t point_to_cells(const causant_result* result, const char* key, std::string_view wanted,
                       const T** values, int64_t* count, causant_error** error) {
  return guard(error, [&] {
    const std::vector<T>& cells = typed_value<Grid<T>>(result, key, wanted).cells;
    *non_null(values, "values") = cells.data();
    if (count) *count = cells.size();
  });
}

}  // namespace

int64_t causant_result_key_count(const causant_result* result) {
  return result ? result->result->entries().size() : 0;
}

const char* causant_result_key(const causant_result* result, int64_t index) {
  if (!is_index(index, causant_result_key_count(result))) return nullptr;
  return result->result->entries()[index].first.c_str();
}

int32_t causant_result_type(const causant_result* result, const char* key, int32_t* type,
                            causant_error** error) {
  return guard(error, [&] { *non_null(type, "type") = value_at(result, key).index(); });
}

int32_t causant_result_shape(const causant_result* result, const char* key, int64_t* rows,
                             int64_t* columns, causant_error** error) {
  return guard(error, [&] {
    const Result::Value& value = value_at(result, key);
    const std::optional<Shape> shape = std::visit(ShapeOf(), value);
    if (!shape) fail_type(value, key, "a list, matrix or table");
    if (rows) *rows = shape->rows;
    if (columns) *columns = shape->columns;
  });
}

int32_t causant_result_integer(const causant_result* result, const char* key, int64_t* value,
                               causant_error** error) {
  return guard(
      error, [&] { *non_null(value, "value") = typed_value<int64_t>(result, key, "an integer"); });
}

int32_t causant_result_real(const causant_result* result, const char* key, double* value,
                            causant_error** error) {
  return guard(error, [&] {
    const auto* integer = std::get_if<int64_t>(&value_at(result, key));
    *non_null(value, "value") = integer ? *integer : typed_value<double>(result, key, "a number");
  });
}

int32_t causant_result_text(const causant_result* result, const char* key, const char** value,
                            causant_error** error) {
  return guard(error, [&] {
    const auto* handle = std::get_if<Handle>(&value_at(result, key));
    *non_null(value, "value") =
        (handle ? handle->kind : typed_value<std::string>(result, key, "a text")).c_str();
  });
}

int32_t causant_result_integers(const causant_result* result, const char* key,
                                const int64_t** values, int64_t* count, causant_error** error) {
  return point_to_cells(result, key, "integers", values, count, error);
}

int32_t causant_result_reals(const causant_result* result, const char* key, const double** values,
                             int64_t* count, causant_error** error) {
  return point_to_cells(result, key, "real numbers", values, count, error);
}

int32_t causant_result_text_at(const causant_result* result, const char* key, int64_t index,
                               const char** value, causant_error** error) {
  return guard(error, [&] {
    const auto& texts = typed_value<Grid<std::string>>(result, key, "texts").cells;
    *non_null(value, "value") = texts[checked_index(index, texts.size(), "index")].c_str();
  });
}

int32_t causant_result_inner(const causant_result* result, const char* key, causant_result** inner,
                             causant_error** error) {
  return guard_new(inner, error, [&] {
    const auto* records = std::get_if<Records>(&value_at(result, key));
    return records ? records->fields : typed_value<ResultPtr>(result, key, "a result or a table");
  });
}

int64_t causant_result_warning_count(const causant_result* result) {
  return result ? result->result->warnings().size() : 0;
}

const char* causant_result_warning(const causant_result* result, int64_t index) {
  if (!is_index(index, causant_result_warning_count(result))) return nullptr;
  return result->result->warnings()[index].c_str();
}

int32_t causant_result_to_json(const causant_result* result, causant_buffer** json,
                               causant_error** error) {
  return guard_new(json, error, [&] { return to_json(*non_null(result, "result")->result); });
}

void causant_result_free(causant_result* result) { delete result; }
